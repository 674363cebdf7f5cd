#include "app/window/lesson/worksheets.hpp"

#include <QBuffer>
#include <QGuiApplication>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

#include "app/presenter/homework/exercise.hpp"
#include "app/presenter/homework/variants.hpp"
#include "app/window/export/paper.hpp"
#include "app/window/lesson/sheet_figures.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// A paragraph that is indented belongs to the one before. Qt cannot be told so, but only where to break a page.
void keep_groups_whole(QTextDocument& document) {
    const auto page_at = [&](double y) { return static_cast<int>(y / document.pageSize().height()); };
    const auto box_of = [&](const QTextBlock& block) { return document.documentLayout()->blockBoundingRect(block); };
    QTextBlock first;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().leftMargin() == 0) first = block;
        if (block == first || page_at(box_of(first).top()) == page_at(box_of(block).bottom())) continue;
        QTextBlockFormat on_new_page;
        on_new_page.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
        QTextCursor(first).mergeBlockFormat(on_new_page);
    }
}

/// Sets documents one after the other, each with its own numbers of pages. Lengths are at 96 to the inch.
class Booklet {
public:
    explicit Booklet(const QString& title) {
        bytes_.open(QIODevice::WriteOnly);
        set_up_paper(writer_, title);
        writer_.setResolution(96);
        writer_.setPageMargins({18, 15, 15, 12}, QPageLayout::Millimeter);
        painter_.begin(&writer_);
        font_.setPixelSize(14);
        font_.setHintingPreference(QFont::PreferNoHinting);
    }

    void add(const QString& html, const QString& name, SheetFigures* figures = nullptr) {
        constexpr int foot = 24;
        const QSizeF page(writer_.width(), writer_.height() - foot);
        QTextDocument document;
        if (figures) document.documentLayout()->registerHandler(QTextFormat::ImageObject, figures);
        document.setDefaultFont(font_);
        document.setUseDesignMetrics(true);
        document.setPageSize(page);
        document.setHtml(html);
        keep_groups_whole(document);
        const int count = document.pageCount();
        for (int i = 0; i < count; ++i) {
            if (std::exchange(has_pages_, true)) writer_.newPage();
            QAbstractTextDocumentLayout::PaintContext context;
            context.clip = {{0, i * page.height()}, page};
            context.palette.setColor(QPalette::Text, Qt::black);
            painter_.save();
            painter_.translate(-context.clip.topLeft());
            painter_.setClipRect(context.clip);
            document.documentLayout()->draw(&painter_, context);
            painter_.restore();
            painter_.setFont(font_);
            painter_.drawText(QRectF(0, page.height(), page.width(), foot), Qt::AlignRight | Qt::AlignBottom,
                              QString("%1    %2/%3").arg(name, QString::number(i + 1), QString::number(count)));
        }
    }

    [[nodiscard]] std::string finished() {
        painter_.end();
        return bytes_.data().toStdString();
    }

private:
    QBuffer bytes_;
    QPdfWriter writer_{&bytes_};
    QPainter painter_;
    QFont font_ = QGuiApplication::font();
    bool has_pages_ = false;
};

QString html_lines(const std::vector<std::string>& lines) {
    QStringList html;
    for (const std::string& line : lines) html += with_subscripts(line);
    return html.join("<br>");
}

QString heading_html(const std::string& title, const QString& name) {
    return "<table width='100%'><tr><td style='font-size:20px'><b>" + with_subscripts(title) +
           "</b></td><td align='right' style='font-size:20px; white-space:nowrap'>" + name.toHtmlEscaped() +
           "</td></tr></table>";
}

/// Two problems share a page, and the room to work in lies under the figure.
QString problem_html(const Step& step, const presenter::Exercise& exercise, std::size_t index) {
    const QString number = QString::number(index);
    QString html = QString("<p style='white-space:pre-wrap; page-break-before:") +
                   (index > 0 && index % 2 == 0 ? "always" : "auto") + "'><b>" + QString::number(index + 1) + ".</b> " +
                   with_subscripts(exercise.question) + "</p>";
    html += "<table width='100%'><tr><td width='" + QString::number(SheetFigures::size.width() + 12) +
            "'><img src='figure" + number + "'></td><td style='font-size:11px'><b>" + ui("Given").toHtmlEscaped() +
            "</b><br>" + html_lines(presenter::given_values(step)) + "</td></tr></table>";
    QStringList boxes;
    for (const std::string& choice : exercise.choices) boxes += "☐&nbsp;" + with_subscripts(choice);
    if (!boxes.empty()) html += "<p>" + boxes.join("&nbsp;&nbsp;&nbsp;&nbsp;&nbsp; ") + "</p>";
    const std::optional<std::string_view> unit = presenter::unit_asked_for(step);
    const QString blank =
        unit ? ui("Answer").toHtmlEscaped() + ": " + QString(16, '_') + ' ' + with_subscripts(*unit) : "&nbsp;";
    return html + "<p align='right' style='margin-top:" + (boxes.empty() ? "140" : "110") + "px'>" + blank + "</p>";
}

QString solution_html(const presenter::Exercise& exercise, std::size_t index) {
    const std::string& value = exercise.solution.text;
    return "<p style='margin:0 0 0 16px; font-size:12px'>" + QString::number(index + 1) + ". " +
           (value.empty() ? "" : "<b>" + with_subscripts(value) + "</b>&nbsp;&nbsp; ") +
           with_subscripts(exercise.answer) + "</p>";
}

}  // namespace

Worksheets worksheets_of(const Lesson& lesson, std::size_t count, const std::function<void(double)>& advance) {
    Booklet booklet(qt(lesson.title));
    presenter::Variants variants(lesson.steps);
    const bool is_numbered = presenter::has_variants(lesson.steps);
    Lesson varied = lesson;
    QString key;
    for (std::size_t number = 1; number <= count; ++number) {
        varied.steps = variants.steps(number);
        const QString name = is_numbered ? ui("Variant %1", {std::to_string(number)}) : QString();
        QString sheet = heading_html(lesson.title, name) + "<p style='margin-top:18px'>" + ui("Name").toHtmlEscaped() +
                        ": " + QString(48, '_') + "</p>";
        QString solutions = "<p style='margin:8px 0 0 0'><b>" + name.toHtmlEscaped() + "</b></p>";
        SheetFigures figures;
        for (std::size_t i = 0; i < varied.steps.size(); ++i) {
            advance(static_cast<double>((number - 1) * varied.steps.size() + i) /
                    static_cast<double>(count * varied.steps.size()));
            const presenter::Exercise exercise = presenter::exercise_of(varied.steps, i, variants.run_of());
            figures.add(varied, i, variants.run_of());
            sheet += problem_html(varied.steps[i], exercise, i);
            solutions += solution_html(exercise, i);
        }
        booklet.add(sheet, name, &figures);
        if (is_numbered || number == 1) key += solutions;
    }
    std::vector<std::string> remarks = variants.remarks();
    booklet.add(heading_html(lesson.title, ui("Answer key")) + "<p style='font-size:12px'><i>" + html_lines(remarks) +
                    "</i></p>" + key,
                ui("Answer key"));
    return {booklet.finished(), std::move(remarks)};
}

}  // namespace spinlab::window
