#include "app/window/lab/lab_page.hpp"

#include <QBuffer>
#include <QDate>
#include <QFileInfo>
#include <QPdfWriter>
#include <QTextDocument>

#include <QAbstractTextDocumentLayout>
#include "app/lab/fit/residuals.hpp"
#include "app/window/controls/option_dialog.hpp"
#include "app/window/export/paper.hpp"
#include "app/window/export/stepwise_task.hpp"
#include "app/window/export/tables.hpp"
#include "app/window/lab/data_chart.hpp"
#include "app/window/lab/fit_html.hpp"
#include "app/window/lab/plane_chart.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

// Lengths on the page are in pixels, at 96 to the inch.
constexpr int page_resolution = 96;
constexpr int data_chart_height = 330;
constexpr QSize plane_size(270, 190);

QFont page_font(int pixels) {
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setBold(false);
    return font;
}

QString section(const QString& title, const QString& html) {
    return html.isEmpty() ? html
                          : "<p style='margin-top:9px; margin-bottom:3px'><b><big>" + title + "</big></b></p>" + html;
}

/// Shrinks the text if it would not fit. Returns the height that it took.
int draw_text(QPainter& painter, const QString& html, const QRect& room) {
    QTextDocument text;
    text.setDocumentMargin(0);
    text.setDefaultFont(page_font(13));
    text.setHtml(html);
    double zoom = 1;
    for (text.setTextWidth(room.width()); text.size().height() * zoom > room.height() && zoom > 0.1;
         text.setTextWidth(room.width() / zoom))
        zoom *= 0.95;
    painter.save();
    painter.translate(room.topLeft());
    painter.scale(zoom, zoom);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette = OnPaper::palette();
    text.documentLayout()->draw(&painter, context);
    painter.restore();
    return static_cast<int>(text.size().height() * zoom);
}

void draw_chart(QCPPainter& painter, QCustomPlot& chart, const QRect& room) {
    painter.save();
    painter.translate(room.topLeft());
    chart.toPainter(&painter, room.width(), room.height());
    painter.restore();
}

void draw_page(QCPPainter& painter, QRect room, Session& session, const FitResult& result, const QString& heading) {
    const auto take = [&room](int height) { room.setTop(room.top() + height); };
    take(draw_text(painter, heading, {room.topLeft(), QSize(room.width(), 110)}) + 10);

    DataChart chart(session, DataChart::Use::on_paper);
    chart.setFont(page_font(12));
    chart.refresh();
    chart.settle();
    draw_chart(painter, chart, {room.topLeft(), QSize(room.width(), data_chart_height)});
    take(data_chart_height + 4);
    take(draw_text(painter,
                   "<small>" +
                       ui("Dots are measured, and the line is the model. Grey dots and crosses do not count. A "
                          "residual is the measurement less the model.") +
                       "</small>",
                   room) +
         8);

    QRect beside(room.topLeft(), QSize(room.width(), room.height() / 2));
    const bool has_plane = PlaneChart::plane_of(result.recording).has_value();
    if (has_plane) {
        PlaneChart plane(session);
        plane.setPalette(OnPaper::palette());
        plane.setFont(page_font(11));
        plane.refresh();
        draw_chart(painter, plane, {QPoint(room.right() - plane_size.width(), room.top()), plane_size});
        beside.setWidth(room.width() - plane_size.width() - 12);
    }
    const QString values = section(ui("Result"), estimates_html(result.estimates, true)) +
                           section(ui("Also found"), estimates_html(result.further, false));
    take(std::max(draw_text(painter, values, beside), has_plane ? plane_size.height() : 0) + 9);
    draw_text(
        painter,
        section(ui("Warnings and notes"), remarks_html(result)) + section(ui("Fixed settings"), fixed_html(result)) +
            section(ui("Data"),
                    data_html(result) + "<p style='margin-top:0'>" + ui("Each ± is one standard error.") + "</p>"),
        room);
}

QString name_for_export(const Recording& recording, const QString& ending) {
    return QFileInfo(qt(recording.name)).completeBaseName() + "-" + ending;
}

}  // namespace

void export_lab_page(QWidget* parent, Session& session, const FitResult& result) {
    OptionDialog dialog(parent, ui("Save a page to hand in"), ui("Save…"));
    const auto* title = dialog.add("title", ui("Title"), new QLineEdit(qt(result.settings.topic().title)));
    const auto* author = dialog.add("author", ui("Your name"), new QLineEdit);
    if (!dialog.ask()) return;
    const QString path = ask_save_path(parent, dialog.windowTitle(), name_for_export(result.recording, ui("report")),
                                       {ui("Documents (*.pdf)")});
    if (path.isEmpty() || !wait_for_runs(parent, session)) return;
    QStringList facts{author->text().trimmed(), QLocale().toString(QDate::currentDate(), QLocale::LongFormat),
                      ui("fitted with Spinlab's model “%1”", {result.settings.topic().title})};
    facts.removeAll(QString());
    const QString heading =
        "<h2 style='margin-bottom:2px'>" + title->text().toHtmlEscaped() + "</h2>" + facts.join(" · ").toHtmlEscaped();
    attempt(parent, [&] {
        const OnPaper light;
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        QPdfWriter writer(&bytes);
        set_up_paper(writer, title->text());
        writer.setResolution(page_resolution);
        writer.setPageMargins({18, 15, 18, 15}, QPageLayout::Millimeter);
        QCPPainter painter;
        if (!painter.begin(&writer)) throw std::runtime_error(i18n("The plots could not be drawn."));
        painter.setMode(QCPPainter::pmVectorized);
        draw_page(painter, {0, 0, writer.width(), writer.height()}, session, result, heading);
        painter.end();
        write_whole_file(path.toStdString(), bytes.data().toStdString());
    });
}

void export_residuals(QWidget* parent, const Session& session) {
    const SharedMeasured measured = session.document.measured();
    if (!measured) return;
    export_table(
        parent, ui("Export the residuals"), name_for_export(measured->recording, ui("residuals")),
        [measured, settings = session.document.settings()](Dialect dialect, OutputFile& file, const Progress&) {
            write_residuals(settings, measured->recording, dialect, file);
        });
}

}  // namespace spinlab::window
