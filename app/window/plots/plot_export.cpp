#include "app/window/plots/plot_export.hpp"

#include <QBuffer>
#include <QPdfWriter>

#include "app/core/files/output_file.hpp"
#include "app/window/export/stepwise_task.hpp"
#include "app/window/plots/plot_chart.hpp"
#include "app/window/plots/plot_panel.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

bool write_plots_as_pdf(PlotChart& chart, QSize size, QIODevice& out) {
    QPdfWriter writer(&out);
    writer.setCreator("Spinlab");
    writer.setResolution(72);
    writer.setPageLayout({QPageSize(size, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
    QCPPainter painter;
    if (!painter.begin(&writer)) return false;
    painter.setMode(QCPPainter::pmVectorized);
    chart.toPainter(&painter, size.width(), size.height());
    return painter.end();
}

}  // namespace

void export_plots(QWidget* parent, Session& session) {
    if (!wait_for_runs(parent, session)) return;
    if (session.view.options().concealed)
        return show_problem(parent, ui("The plots are hidden until the answer is revealed."));
    const std::vector<std::string> columns = columns_to_plot(session);
    const auto count = static_cast<int>(grouped_by_unit(session.runner.shown()->columns, columns).size());
    if (count == 0) return show_problem(parent, ui("No quantities are chosen in the plots."));
    const std::vector<SharedRun> runs = runs_to_plot(session);
    const QString title = ui("Export the plots");
    const QString path = ask_save_path(parent, title, qt(session.document.topic().name) + "-plots",
                                       {ui("Pictures (*.png)"), ui("Documents (*.pdf)")});
    TracedRuns traces;
    if (path.isEmpty() || !attempt_long(parent, title, [&](const Progress&) { traces = traced(runs); })) return;

    attempt(parent, [&] {
        const OnPaper light;
        PlotChart chart;
        chart.setPalette(OnPaper::palette());
        chart.set_measured(session.document.measured());
        const QSize size(std::max(900, 450 * count), 450);
        chart.resize(size);
        chart.set_abscissa(session.view.inspection().abscissa);
        chart.show_runs(traces, columns);
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        const bool drawn = path.endsWith(".pdf", Qt::CaseInsensitive)
                               ? write_plots_as_pdf(chart, size, bytes)
                               : chart.toPixmap(size.width(), size.height(), 2).save(&bytes, "PNG");
        if (!drawn) throw std::runtime_error(i18n("The plots could not be drawn."));
        write_whole_file(path.toStdString(), bytes.data().toStdString());
    });
}

}  // namespace spinlab::window
