#include "app/window/map/map_panel.hpp"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QStylePainter>

#include "app/window/map/map_area.hpp"
#include "app/window/map/map_export.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

constexpr int gaps_in_choices = 25;

/// Stays narrow however long its entries are, and shows them whole when it is open.
class MapChoiceBox final : public QComboBox {
public:
    [[nodiscard]] QSize sizeHint() const override { return {em(*this, 10.5), QComboBox::sizeHint().height()}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {em(*this, 4), sizeHint().height()}; }
    void showPopup() override {
        view()->setMinimumWidth(view()->sizeHintForColumn(0) + em(*this, 1));
        QComboBox::showPopup();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QStylePainter painter(this);
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
        option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideMiddle, field.width() - 2);
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

class MapLegend final : public QWidget {
public:
    explicit MapLegend(const MapState& state) : state_(state) {
        setObjectName("map_legend");
        setAccessibleName(ui("Legend of the map"));
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
        connect(&state, &MapState::changed, this, [this] {
            setAccessibleDescription(state_.shading() ? state_.shading()->summary() : QString());
            update();
        });
    }
    [[nodiscard]] QSize sizeHint() const override { return {em(*this, 8), em(*this, 8)}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!state_.has_map() || !state_.shading()) return;
        QPainter painter(this);
        painter.setFont(scaled(font(), 0.93));
        state_.shading()->paint_legend(painter, rect(), palette());
    }

private:
    const MapState& state_;
};

}  // namespace

MapPanel::MapPanel(Session& session) : session_(session), state_(session) {
    setObjectName("map_panel");
    setAccessibleName(ui("Map"));
    choices_->setSpacing(1);
    const auto add_choice = [&](const char* name, const QString& label) {
        auto* box = new MapChoiceBox;
        box->setObjectName(name);
        box->setAccessibleName(label);
        box->setMaxVisibleItems(30);
        auto* caption = new QLabel(label);
        caption->setBuddy(box);
        choices_->addWidget(caption);
        choices_->addWidget(box);
        choices_->addSpacing(3);
        connect(box, &QComboBox::activated, this, &MapPanel::choose);
        return box;
    };
    across_ = add_choice("map_across", ui("Across"));
    up_ = add_choice("map_up", ui("Up"));
    outcome_ = add_choice("map_outcome", ui("Outcome"));

    export_ = new QPushButton(ui("Export"));
    export_->setObjectName("map_export");
    export_->setAccessibleName(ui("Export the map"));
    auto* menu = new QMenu(export_);
    menu->addAction(ui("As a &table (CSV)…"), this, [this] { export_map_table(this, state_); })
        ->setObjectName("export_map_table");
    menu->addAction(ui("As a &picture (PNG)…"), this, [this] { export_map_picture(this, state_); })
        ->setObjectName("export_map_picture");
    export_->setMenu(menu);
    connect(&state_, &MapState::changed, menu, [this, menu] {
        for (QAction* action : menu->actions()) action->setEnabled(state_.has_map());
    });
    choices_->addSpacing(3);
    choices_->addWidget(export_);
    choices_->addStretch();

    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(new MapArea(session, state_), 1);
    row->addWidget(new MapLegend(state_));
    setLayout(halves_);
    halves_->setContentsMargins(8, 4, 4, 2);
    halves_->setSpacing(12);
    halves_->addLayout(choices_);
    halves_->addLayout(row, 1);

    connect(&state_, &MapState::changed, this, &MapPanel::show_choice);
    show_choice();
}

void MapPanel::offer_choices() {
    offered_ = session_.document.topic().shared();
    for (QComboBox* box : {across_, up_, outcome_}) box->clear();
    for (const Setting& setting : offered_->settings) {
        if (!setting.choices.empty()) continue;
        for (QComboBox* box : {across_, up_})
            box->addItem(without_subscripts(setting.label_or_symbol()), qt(setting.name));
    }
    for (const Column& column : session_.document.scene()->outcomes)
        outcome_->addItem(without_subscripts(column.label), qt(column.name));
}

void MapPanel::show_choice() {
    setEnabled(state_.has_map());
    if (!state_.has_map()) {
        for (QComboBox* box : {across_, up_, outcome_}) box->clear();
        return offered_.reset();
    }
    if (offered_.get() != &session_.document.topic()) offer_choices();
    const MapChoice choice = state_.choice();
    for (const auto& [box, name] : {std::pair(across_, choice.across), {up_, choice.up}, {outcome_, choice.outcome}}) {
        box->setCurrentIndex(box->findData(qt(name)));
        box->setToolTip(box->currentText());
    }
    export_->setEnabled(session_.results() != nullptr);
}

void MapPanel::choose() {
    const auto setting_in = [&](const QComboBox* box) {
        return offered_->find_setting(box->currentData().toString().toStdString())->name;
    };
    const MapChoice before = state_.choice();
    ViewOptions options = session_.view.options();
    options.map = {setting_in(across_), setting_in(up_),
                   session_.document.scene()->outcomes.at(outcome_->currentIndex()).name};
    // Choosing the setting of the other axis swaps the two.
    if (options.map.across == options.map.up) options.map = {before.up, before.across, before.outcome};
    session_.view.set_options(options);
}

void MapPanel::resizeEvent(QResizeEvent* /*event*/) {
    const bool is_narrow = width() < 1.5 * height();
    halves_->setDirection(is_narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    choices_->setDirection(is_narrow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    // In a low or narrow panel the captions give way, and the axes and the legend still say what is chosen.
    const QList<QLabel*> captions = findChildren<QLabel*>(Qt::FindDirectChildrenOnly);
    const int needed = 3 * (captions.front()->sizeHint().height() + across_->sizeHint().height()) +
                       export_->sizeHint().height() + gaps_in_choices;
    for (QLabel* caption : captions) caption->setVisible(height() >= needed && !is_narrow);
}

void MapPanel::showEvent(QShowEvent* /*event*/) { state_.set_watched(true); }

void MapPanel::hideEvent(QHideEvent* /*event*/) { state_.set_watched(false); }

}  // namespace spinlab::window
