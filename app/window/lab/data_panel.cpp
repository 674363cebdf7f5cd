#include "app/window/lab/data_panel.hpp"

#include <QHeaderView>
#include <QPushButton>

#include "app/window/lab/columns_tab.hpp"
#include "app/window/lab/data_chart.hpp"
#include "app/window/lab/fit_tab.hpp"
#include "app/window/lab/keeping.hpp"
#include "app/window/lab/opening.hpp"
#include "app/window/lab/plane_chart.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// The table as it was read, with the lines of the file down its side.
class Preview final : public QAbstractTableModel {
public:
    Preview(std::shared_ptr<const Table> table, QObject* owner)
        : QAbstractTableModel(owner), table_(std::move(table)) {}

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(std::min<std::size_t>(table_->rows(), 10'000));
    }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(table_->columns.size());
    }
    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override {
        if (role != Qt::DisplayRole) return {};
        const TableColumn& column = table_->columns.at(cell.column());
        if (column.holds_words()) return qt(column.word(cell.row()));
        return is_blank(column.values.at(cell.row())) ? QString() : qt(brief(column.values[cell.row()], 8));
    }
    [[nodiscard]] QVariant headerData(int index, Qt::Orientation way, int role) const override {
        if (role != Qt::DisplayRole) return {};
        return way == Qt::Horizontal ? qt(table_->columns.at(index).heading) : QString::number(table_->lines.at(index));
    }

private:
    std::shared_ptr<const Table> table_;
};

}  // namespace

DataPanel::DataPanel(Session& session)
    : session_(session),
      chart_(new DataChart(session)),
      plane_(new PlaneChart(session)),
      columns_(new ColumnsTab(session)),
      file_name_(plain_label()) {
    tabs_->setObjectName("data_pages");
    tabs_->setAccessibleName(ui("Recording"));
    tabs_->setDocumentMode(true);
    tabs_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    tabs_->addTab(columns_, ui("Columns"));
    tabs_->addTab(file_tab(), ui("File"));
    tabs_->addTab(new FitTab(session), ui("Fit"));
    tabs_->addTab(plane_, ui("Plane"));
    connect(tabs_, &QTabWidget::currentChanged, this, [this] { soon_.start(0); });
    chart_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* both = new QWidget;
    both->setLayout(halves_);
    halves_->setContentsMargins({});
    halves_->setSpacing(2);
    halves_->addWidget(chart_, 11);
    halves_->addWidget(tabs_, 9);
    addWidget(invitation());
    addWidget(both);

    // Not at once, since a control that is about to be replaced may be what caused the change.
    soon_.setSingleShot(true);
    connect(&soon_, &QTimer::timeout, this, &DataPanel::refresh);
    const auto refresh_soon = [this] { soon_.start(0); };
    connect(&session.runner, &Runner::run_changed, this, refresh_soon);
    connect(&session.view, &ViewState::options_changed, this, refresh_soon);
    connect(&session.document, &Document::recording_changed, this, refresh_soon);
    connect(&session.document, &Document::dragging_changed, this, refresh_soon);
}

void DataPanel::resizeEvent(QResizeEvent* event) {
    QStackedWidget::resizeEvent(event);
    halves_->setDirection(width() < 1.5 * height() ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

QWidget* DataPanel::invitation() {
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    QLabel* text =
        plain_label(ui("Drop a file from Tracker, phyphox, Vernier, PASCO or a spreadsheet on the window, to lay your "
                       "measurement over the model."));
    text->setAlignment(Qt::AlignCenter);
    auto* open = new QPushButton(ui("Open a recording…"));
    connect(open, &QPushButton::clicked, this, [this] { ask_for_recording(window(), session_); });
    column->addStretch();
    column->addWidget(text);
    column->addWidget(open, 0, Qt::AlignHCenter);
    column->addStretch();
    return sheet;
}

QWidget* DataPanel::file_tab() {
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(4, 4, 4, 0);
    auto* remove = new QPushButton(ui("Remove"));
    remove->setObjectName("remove_recording");
    connect(remove, &QPushButton::clicked, this, [this] {
        Document& document = session_.document;
        if (may_discard_recording(this, document, document.topic())) document.set_recording(std::nullopt);
    });
    file_name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout;
    row->addWidget(file_name_, 1);
    row->addWidget(remove);
    column->addLayout(row);
    preview_->setObjectName("preview");
    preview_->setAccessibleName(ui("The file's first rows"));
    preview_->setTabKeyNavigation(false);
    preview_->horizontalHeader()->setResizeContentsPrecision(20);
    preview_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    column->addWidget(preview_, 1);
    return sheet;
}

void DataPanel::refresh() {
    if (!isVisible()) return;
    const SharedMeasured measured = session_.document.measured();
    setCurrentIndex(measured ? 1 : 0);
    chart_->refresh();
    if (plane_->isVisible()) plane_->refresh();
    if (measured == listed_ || session_.document.dragging()) return;
    const bool other_table = !measured || !listed_ || measured->recording.table != listed_->recording.table;
    listed_ = measured;
    columns_->rebuild();
    tabs_->setTabVisible(tabs_->indexOf(plane_), measured && PlaneChart::plane_of(measured->recording));
    if (other_table) {
        const std::unique_ptr<QAbstractItemModel> old(preview_->model());
        const std::unique_ptr<QItemSelectionModel> old_selection(preview_->selectionModel());
        preview_->setModel(measured ? new Preview(measured->recording.table, this) : nullptr);
        preview_->resizeColumnsToContents();
    }
    if (!measured) return;
    QString about = ui("%1: %2 rows", {measured->recording.name, std::to_string(measured->recording.table->rows())});
    if (measured->stride > 1)
        about += ". " + ui("One point in %1 is drawn, and all are fitted.", {std::to_string(measured->stride)});
    file_name_->setText(about);
}

void DataPanel::settle() {
    if (soon_.isActive()) refresh();
    chart_->settle();
    if (plane_->isVisible()) plane_->replot();
}

void DataPanel::showEvent(QShowEvent* /*event*/) { refresh(); }

void DataPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) soon_.start(0);
    QStackedWidget::changeEvent(event);
}

}  // namespace spinlab::window
