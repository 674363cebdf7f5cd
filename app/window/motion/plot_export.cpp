#include "app/window/motion/plot_export.hpp"

#include <QBuffer>
#include <QPdfWriter>

#include "app/files/output_file.hpp"
#include "app/window/export/stepwise_task.hpp"
#include "app/window/lab/data_chart.hpp"
#include "app/window/plots/plot_chart.hpp"
#include "app/window/plots/plot_panel.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

bool write_plots_as_pdf(QCustomPlot& chart, QSize size, QIODevice& out) {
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

QString ask_plots_path(QWidget* parent, const Session& session) {
    return ask_save_path(parent, ui("Export the plots"), qt(session.document.topic().name) + "-plots",
                         {ui("Pictures (*.png)"), ui("Documents (*.pdf)")});
}

void save_chart(QCustomPlot& chart, const QString& path) {
    const QSize size = chart.size();
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    const bool drawn = path.endsWith(".pdf", Qt::CaseInsensitive)
                           ? write_plots_as_pdf(chart, size, bytes)
                           : chart.toPixmap(size.width(), size.height(), 2).save(&bytes, "PNG");
    if (!drawn) throw std::runtime_error(i18n("The plots could not be drawn."));
    write_whole_file(path.toStdString(), bytes.data().toStdString());
}

void export_data_chart(QWidget* parent, Session& session) {
    const QString path = ask_plots_path(parent, session);
    if (path.isEmpty()) return;
    attempt(parent, [&] {
        const OnPaper light;
        DataChart chart(session, DataChart::Use::on_paper);
        chart.resize(900, 550);
        chart.refresh();
        chart.settle();
        save_chart(chart, path);
    });
}

void export_plots(QWidget* parent, Session& session) {
    if (!wait_for_runs(parent, session)) return;
    if (!session.results()) return show_problem(parent, ui("The plots are hidden until the answer is revealed."));
    if (const SharedMeasured& data = session.document.measured();
        data && !data->series.empty() && session.view.panel() == Panel::data)
        return export_data_chart(parent, session);
    const std::vector<std::string> columns = session.show().plotted();
    const auto count = static_cast<int>(presenter::grouped_by_unit(session.runner.shown()->columns, columns).size());
    if (count == 0) return show_problem(parent, ui("No quantities are chosen in the plots."));
    const std::vector<SharedRun> runs = runs_to_plot(session);
    const QString path = ask_plots_path(parent, session);
    TracedRuns traces;
    if (path.isEmpty() ||
        !attempt_long(parent, ui("Export the plots"), [&](const Progress&) { traces = presenter::traced(runs); }))
        return;

    attempt(parent, [&] {
        const OnPaper light;
        PlotChart chart;
        chart.setPalette(OnPaper::palette());
        chart.set_measured(session.document.measured());
        chart.resize(std::max(900, 450 * count), 450);
        chart.set_abscissa(session.view.inspection().abscissa);
        chart.show_runs(traces, columns);
        save_chart(chart, path);
    });
}

}  // namespace

ExportChoice plots_export(QWidget* parent, Session& session) {
    return {"plots", ui("The plots"), [parent, &session](OptionDialog&) {
                return ExportPlan{{}, [parent, &session] { export_plots(parent, session); }};
            }};
}

}  // namespace spinlab::window
