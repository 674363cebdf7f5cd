#include "app/window/controls/settings_panel.hpp"

#include <QComboBox>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

#include "app/lessons/typed/typed_settings.hpp"
#include "app/presenter/controls/slider_scale.hpp"
#include "app/window/controls/following.hpp"
#include "app/window/controls/inertia_fields.hpp"
#include "app/window/controls/kept_sliders.hpp"
#include "app/window/controls/pad_area.hpp"
#include "app/window/controls/result_list.hpp"
#include "app/window/controls/slider.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {

SettingsPanel::SettingsPanel(Session& session) : session_(session) {
    setAccessibleName(ui("Settings"));
    connect(&session.document, &Document::topic_changed, this, &SettingsPanel::rebuild);
    rebuild();
}

void SettingsPanel::set_folded(bool folded) {
    is_folded_ = folded;
    setSizePolicy(folded ? QSizePolicy::Expanding : QSizePolicy::Fixed,
                  folded ? QSizePolicy::Fixed : QSizePolicy::Expanding);
    setVerticalScrollBarPolicy(folded ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
    rebuild();
}

void SettingsPanel::offer_kept_sliders(QMenu& menu) {
    connect(&menu, &QMenu::aboutToShow, this,
            [this, &menu] { list_kept_sliders(menu, session_.document.topic(), [this] { rebuild(); }); });
}

QSize SettingsPanel::sizeHint() const {
    if (!is_folded_ || !widget()) return SidePanel::sizeHint();
    return {
        0, widget()->hasHeightForWidth() ? widget()->heightForWidth(window()->width()) : widget()->sizeHint().height()};
}

bool SettingsPanel::event(QEvent* event) {
    const bool handled = SidePanel::event(event);
    if (event->type() == QEvent::LayoutRequest) updateGeometry();
    return handled;
}

void SettingsPanel::add_kept_settings(QWidget& sheet) {
    constexpr int in_a_row = 4;
    auto* grid = new QGridLayout(&sheet);
    grid->setContentsMargins(10, 0, 10, 0);
    grid->setHorizontalSpacing(em(*this, 1.5));
    // A slider as wide as the screen would have its field far from its name.
    for (int place = 0; place < in_a_row - 1; ++place) grid->setColumnStretch(place, 1);
    const Topic& topic = session_.document.topic();
    for (int count = 0; const Setting& setting : topic.settings) {
        if (!is_kept(topic, setting)) continue;
        auto* column = new QVBoxLayout;
        column->setSpacing(0);
        grid->addLayout(column, count / in_a_row, count % in_a_row, Qt::AlignTop);
        grid->setColumnStretch(count++ % in_a_row, 1);
        add_setting(*column, setting);
    }
}

void SettingsPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange && isVisible()) QTimer::singleShot(0, this, &SettingsPanel::rebuild);
    SidePanel::changeEvent(event);
}

void SettingsPanel::rebuild() {
    // A field that loses focus as it is deleted must not set a value in the next scene.
    for (NumberField* field : findChildren<NumberField*>()) field->setModified(false);
    delete takeWidget();
    // A slider that goes while it is held will never say that it was let go.
    if (session_.document.dragging()) session_.document.set_dragging(false);
    set_footer(nullptr);
    auto* sheet = new QWidget;
    if (is_folded_) {
        add_kept_settings(*sheet);
        setWidget(sheet);
        return updateGeometry();
    }
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(10, 6, 10, 4);
    column->setSpacing(2);
    for (const Setting& setting : session_.document.topic().settings) {
        if (presenter::is_main_slider(session_.document.topic(), setting)) add_setting(*column, setting);
    }
    add_pads_and_actions(*column);
    add_more(*column);
    column->addStretch();
    setWidget(sheet);
    if (session_.document.scene()) set_footer(new ResultList(session_));
    updateGeometry();
}

NumberField* SettingsPanel::field_for(const Setting& setting, ProblemLabel* problem) {
    auto* field = new NumberField(qt(setting.label), problem, [this, setting](const std::string& text) {
        Settings next = session_.document.settings();
        assign(next, setting, text);
        require_possible(next);
        session_.document.change(next);
    });
    field->setObjectName(qt(setting.name));
    follow_greying(session_, field, setting);
    field->setToolTip(with_subscripts(setting.help));
    keep_current(session_, field, [field, setting](const Settings& now) {
        field->show_value(now[setting.name], now.is_following(setting.name));
    });
    return field;
}

void SettingsPanel::add_setting(QBoxLayout& column, const Setting& setting) {
    if (!setting.choices.empty()) {
        auto* choice = new QComboBox;
        choice->setObjectName(qt(setting.name));
        follow_greying(session_, choice, setting);
        choice->setAccessibleName(qt(setting.label));
        choice->setToolTip(with_subscripts(setting.help));
        for (const Word& word : setting.choices) choice->addItem(qt(word.label));
        keep_current(session_, choice, [choice, setting](const Settings& now) {
            choice->setCurrentIndex(static_cast<int>(now[setting.name]));
        });
        connect(choice, &QComboBox::activated, this, [this, setting](int index) {
            session_.document.drag({{setting.name, index}});
        });
        column.addLayout(field_row(setting.symbol, setting.label, choice, ""));
        column.addSpacing(6);
        return;
    }
    auto* problem = new ProblemLabel;
    column.addLayout(field_row(setting.symbol, setting.label, field_for(setting, problem), setting.unit));
    auto* slider = new Slider(setting.slider, static_cast<bool>(setting.marks), step_of(setting));
    slider->setObjectName(qt(setting.name));
    slider->setAccessibleName(qt(setting.label));
    const auto show = [this, slider, setting](const Settings& now) {
        slider->show_value(now[setting.name], session_.show().revealed(presenter::marks_on_show(setting, now)));
        slider->setAccessibleDescription(qt(shown_value(setting, now[setting.name])));
    };
    keep_current(session_, slider, show);
    connect(&session_.view, &ViewState::options_changed, slider, [this, show] { show(session_.document.settings()); });
    follow_greying(session_, slider, setting);
    connect(slider, &Slider::held, &session_.document, &Document::set_dragging);
    connect(slider, &Slider::asked, this, [this, show, setting](double value) {
        session_.document.drag({{setting.name, value}});
        show(session_.document.settings());
    });
    column.addWidget(problem);
    column.addWidget(slider);
}

QLayout* SettingsPanel::pad_column(const Pad& pad, ProblemLabel* problem) {
    const Setting& across = *session_.document.topic().find_setting(pad.across);
    const Setting& up = *session_.document.topic().find_setting(pad.up);
    auto* column = new QVBoxLayout;
    auto* title = plain_label(qt(pad.label));
    title->setAlignment(Qt::AlignHCenter | Qt::AlignBottom);
    auto* area = new PadArea({session_.document.topic(), pad});
    area->setObjectName(qt(pad.across));
    area->setAccessibleName(qt(pad.label));
    keep_current(session_, area, [area, across, up](const Settings& now) {
        area->show_values(now[across.name], now[up.name]);
        area->setAccessibleDescription(
            qt(shown_value(across, now[across.name]) + ", " + shown_value(up, now[up.name])));
    });
    connect(area, &PadArea::held, &session_.document, &Document::set_dragging);
    connect(area, &PadArea::asked, this, [this, pad](double x, double y) {
        session_.document.drag({{pad.across, x}, {pad.up, y}});
    });
    // A pad that is alone has its name and fields beside it.
    const bool alone = session_.document.topic().pads.size() == 1;
    column->addWidget(title, 1);
    if (!alone) column->addWidget(area);
    for (const Setting* setting : {&across, &up}) {
        QLayout* row = field_row(setting->symbol, "", field_for(*setting, problem), setting->unit);
        row->setContentsMargins(8, 0, 8, 0);
        column->addLayout(row);
    }
    if (!alone) return column;
    column->addStretch(1);
    auto* both = new QHBoxLayout;
    both->addWidget(area, 1);
    both->addLayout(column, 1);
    return both;
}

void SettingsPanel::add_pads_and_actions(QBoxLayout& column) {
    auto* problem = new ProblemLabel;
    auto* pads = new QHBoxLayout;
    column.addLayout(pads);
    for (const Pad& pad : session_.document.topic().pads) pads->addLayout(pad_column(pad, problem), 1);
    column.addWidget(problem);
    for (const Action& action : session_.document.topic().actions) {
        auto* button = new QPushButton(qt(action.label));
        button->setObjectName("action");
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, [this, problem, action] {
            Settings next = session_.document.settings();
            action.apply(next);
            if (const auto refused = session_.document.change(next)) problem->show_problem(qt(refused->reason));
        });
        keep_current(session_, button, [problem](const Settings&) { problem->show_problem({}); });
        column.addSpacing(4);
        column.addWidget(button);
    }
}

void SettingsPanel::add_duration(QBoxLayout& column) {
    auto* problem = new ProblemLabel;
    auto* duration = new NumberField(ui("duration"), problem, [this](const std::string& text) {
        Settings next = session_.document.settings();
        next.duration = number_for("duration", text, "s");
        require_possible(next);
        session_.document.change(next);
    });
    duration->setObjectName("duration");
    keep_current(session_, duration, [duration](const Settings& now) { duration->show_value(now.duration); });
    column.addLayout(field_row("", i18n("duration"), duration, "s"));
    column.addWidget(problem);
}

void SettingsPanel::add_more(QBoxLayout& column) {
    auto* toggle = new QToolButton;
    toggle->setObjectName("more");
    toggle->setText(ui("more"));
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toggle->setAutoRaise(true);
    column.addWidget(toggle);
    auto* more = new QWidget;
    auto* rest = new QVBoxLayout(more);
    rest->setContentsMargins({});
    rest->setSpacing(2);
    for (const Setting& setting : session_.document.topic().settings) {
        if (setting.more) add_setting(*rest, setting);
        if (!setting.rim_inertia) continue;
        auto* problem = new ProblemLabel;
        rest->addLayout(inertia_fields(session_, setting, problem));
        rest->addWidget(problem);
    }
    if (session_.document.scene()) add_duration(*rest);
    column.addWidget(more);

    const auto show = [this, toggle, more] {
        toggle->setIcon(icon(more_open_ ? "open" : "closed"));
        more->setVisible(more_open_);
    };
    show();
    connect(toggle, &QToolButton::clicked, this, [this, show, more] {
        more_open_ = !more_open_;
        show();
        if (more_open_) QTimer::singleShot(0, more, [this, more] { ensureWidgetVisible(more, 0, 0); });
    });
}

}  // namespace spinlab::window
