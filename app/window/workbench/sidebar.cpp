#include "app/window/workbench/sidebar.hpp"

#include <QScopedValueRollback>

#include "app/window/controls/result_list.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "app/window/workbench/readings.hpp"

namespace spinlab::window {
using namespace workbench;

Sidebar::Sidebar(Bench& bench) : bench_(bench), inspector_(new Inspector(bench)) {
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    parts_->setObjectName("parts");
    parts_->setAccessibleName(ui("Parts"));
    parts_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    parts_->setFlow(QListView::LeftToRight);
    parts_->setWrapping(true);
    parts_->setResizeMode(QListView::Adjust);
    parts_->setSpacing(1);
    parts_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 4, 0);
    column->setSpacing(2);
    column->addWidget(parts_, 1);
    column->addWidget(inspector_, 5);
    connect(&bench, &Bench::selection_changed, this, &Sidebar::list_parts);
    connect(&bench, &Bench::selection_changed, this, &Sidebar::show_results);
    // The results are those of what has been kept.
    connect(&bench, &Bench::picture_changed, this, [this] {
        if (auto* results = findChild<QWidget*>("results")) results->setEnabled(!bench_.is_trying());
    });
    connect(&bench.session().view, &ViewState::editing_changed, this, &Sidebar::show_results);
    connect(parts_, &QListWidget::itemSelectionChanged, this, [this] {
        if (is_following_ || !bench_.is_open()) return;
        const QScopedValueRollback following(is_following_, true);
        Names names;
        for (const QListWidgetItem* item : parts_->selectedItems()) names.push_back(item->text().toStdString());
        bench_.choose_tool(nullptr);
        bench_.select(std::move(names));
    });
}

void Sidebar::list_parts() {
    if (is_following_) return;
    const QScopedValueRollback following(is_following_, true);
    const std::span<const Field> parts = bench_.draft().parts();
    while (parts_->count() > std::ssize(parts)) delete parts_->takeItem(parts_->count() - 1);
    for (int row = 0; const Field& part : parts) {
        QListWidgetItem* item = row < parts_->count() ? parts_->item(row) : new QListWidgetItem(parts_);
        const Kind& kind = kind_of(part);
        const std::string picture = "tool_" + std::string(kind.tools.empty() ? kind.name : kind.tools.front().name);
        if (item->data(Qt::UserRole) != qt(picture)) item->setIcon(icon(picture));
        item->setData(Qt::UserRole, qt(picture));
        item->setText(qt(part.key));
        item->setData(Qt::AccessibleTextRole, qt(part.key + ", " + kind.title));
        item->setSelected(has_name(bench_.selection(), part.key));
        if (item->isSelected()) parts_->setCurrentItem(item, QItemSelectionModel::NoUpdate);
        ++row;
    }
}

void Sidebar::show_results() {
    const SharedTopic topic = bench_.is_open() ? bench_.session().document.topic().shared() : nullptr;
    const std::string part = topic && bench_.selection().size() == 1 ? bench_.selection().front() : "";
    if (std::exchange(results_of_, {topic, part}) == std::pair(topic, part)) return;
    QWidget* readings = part.empty() ? nullptr : readings_of(bench_, part);
    const bool has_results = !readings && topic && bench_.draft().assembly().bodies.size() > 1;
    inspector_->set_footer(has_results ? new ResultList(bench_.session()) : readings);
}

}  // namespace spinlab::window
