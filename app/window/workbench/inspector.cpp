#include "app/window/workbench/inspector.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QToolButton>

#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "app/window/workbench/value_field.hpp"
#include "app/workbench/commands.hpp"
#include "app/workbench/row_input.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
using namespace workbench;
using KeyType = mechanism::Key::Type;

namespace {

QString object_name_of(const Slot& slot) {
    const Address& address = slot.address;
    if (!slot.name.empty()) return qt(slot.name);
    QStringList steps;
    for (const std::string& step : std::span(address).subspan(address.front() == "parts" ? 2 : 0)) steps << qt(step);
    return steps.join('.');
}

QToolButton* small_button(const char* icon_name, const QString& text) {
    auto* button = new QToolButton;
    button->setIcon(icon(icon_name));
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setText(text);
    button->setToolTip(text);
    return button;
}

}  // namespace

Inspector::Inspector(Bench& bench) : bench_(bench) {
    setObjectName("inspector");
    setAccessibleName(ui("Inspector"));
    connect(&bench, &Bench::selection_changed, this, &Inspector::refresh);
}

void Inspector::offer_name() {
    if (auto* name = widget() ? widget()->findChild<QLineEdit*>("name") : nullptr) name->setFocus();
}

std::vector<Inspector::Section> Inspector::sections() const {
    const Draft& draft = bench_.draft();
    const Names& selection = bench_.selection();
    if (selection.size() == 1) return {{selection.front(), false, rows_of_part(draft, *draft.part(selection.front()))}};
    if (!selection.empty()) return {};
    std::vector<Section> all{{{}, false, rows_of_mechanism(draft)}};
    for (const Field& slider : draft.design().mechanism.sliders.items)
        all.push_back({slider.key, true, rows_of_slider(slider)});
    return all;
}

std::string Inspector::shape_of(const std::vector<Section>& sections) const {
    std::string shape = std::to_string(bench_.selection().size()) + (shows_more_ ? "+" : "-");
    for (const Section& section : sections) {
        shape += "/" + section.name;
        for (const Row& row : section.rows) {
            shape += object_name_of(row.fields.front()).toStdString() + (row.is_main || shows_more_ ? "," : ";");
            for (const Word& choice : row.choices) shape += choice.label + " ";
        }
    }
    return shape;
}

void Inspector::refresh() {
    if (!bench_.is_open()) return;
    sections_ = sections();
    if (std::string shape = shape_of(sections_); shape != shape_) {
        shape_ = std::move(shape);
        rebuild();
    }
    problem_->show_problem({});
    for (const auto& show : refreshers_) show();
}

// The widget that has caused this may still be at work, so the old ones go later, and in silence.
void Inspector::rebuild() {
    const QString focused =
        isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget()->objectName() : QString();
    if (QWidget* old = widget()) {
        for (QWidget* each : old->findChildren<QWidget*>()) each->blockSignals(true);
        takeWidget()->deleteLater();
    }
    refreshers_.clear();
    line_ = 0;
    auto* sheet = new QWidget;
    grid_ = new QGridLayout(sheet);
    grid_->setContentsMargins(8, 4, 4, 4);
    grid_->setSpacing(2);
    grid_->setColumnStretch(1, 1);
    problem_ = new ProblemLabel;
    problem_->setParent(sheet);
    if (bench_.selection().empty()) add_mechanism();
    for (std::size_t section = 0; section < sections_.size(); ++section) {
        if (!sections_[section].name.empty()) add_heading(section);
        for (std::size_t row = 0; row < sections_[section].rows.size(); ++row) {
            if (sections_[section].rows[row].is_main || shows_more_) add_row(section, row);
        }
    }
    QToolButton* more = small_button(shows_more_ ? "open" : "closed", ui("more"));
    more->setObjectName("more_keys");
    more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(more, &QToolButton::clicked, this, [this] {
        shows_more_ = !shows_more_;
        refresh();
    });
    grid_->addWidget(more, line_, 0);
    more->setVisible(!sections_.empty());
    if (sections_.empty())
        grid_->addWidget(plain_label(ui("%1 parts are selected.", {std::to_string(bench_.selection().size())})), 1, 0,
                         1, 2);
    grid_->setRowStretch(line_ + 2, 1);
    setWidget(sheet);
    if (auto* same = focused.isEmpty() ? nullptr : sheet->findChild<QWidget*>(focused)) same->setFocus();
}

bool Inspector::keep(int line, const std::function<Design()>& make) {
    if (!bench_.is_open()) return true;
    try {
        next_selection_ = bench_.selection();
        const Design design = make();
        bench_.keep(design, next_selection_);
        return true;
    } catch (const InputError& error) {
        grid_->addWidget(problem_, line + 1, 0, 1, 2);
        problem_->show_problem(qt(error.what()));
        return false;
    }
}

void Inspector::add_line(const QString& label, QWidget* editor) {
    auto* name = new QLabel(label);
    name->setTextFormat(Qt::RichText);
    name->setWordWrap(true);
    name->setFixedWidth(em(*this, 7.6));
    name->setBuddy(editor);
    name->setToolTip(editor->toolTip());
    grid_->addWidget(name, line_, 0);
    grid_->addWidget(editor, line_, 1);
    line_ += 2;
}

QWidget* Inspector::field(const QString& name, const std::function<std::string()>& read, const Make& make) {
    auto* edit = new ValueField(
        [this, make, line = line_](const std::string& text) { return keep(line, [&] { return make(text); }); });
    edit->setObjectName(name);
    connect(edit, &ValueField::abandoned, this, [this] { problem_->show_problem({}); });
    refreshers_.emplace_back([edit, read] { edit->show_text(qt(read())); });
    return edit;
}

void Inspector::add_mechanism() {
    for (const auto& [name, label, member] :
         {std::tuple("title", ui("title"), &Mechanism::title), {"watch", ui("what to watch"), &Mechanism::watch}}) {
        add_line(label, field(
                            name, [this, member = member] { return bench_.draft().design().mechanism.*member; },
                            [this, member = member](const std::string& text) {
                                Design design = bench_.draft().design();
                                design.mechanism.*member = trimmed(text);
                                return design;
                            }));
    }
    add_line(ui("duration") + " (s)", field(
                                          "run_duration", [this] { return brief(bench_.draft().design().duration); },
                                          [this](const std::string& text) {
                                              Settings next = bench_.draft().settings();
                                              next.duration = number_for("duration", text, "s");
                                              require_possible(next);
                                              return design_of(next);
                                          }));
}

void Inspector::add_heading(std::size_t section) {
    const std::string name = sections_[section].name;
    const bool is_slider = sections_[section].is_slider;
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins(0, is_slider ? 8 : 0, 0, 0);
    row->setSpacing(0);
    QWidget* edit = field(
        is_slider ? "sliders." + qt(name) : "name", [name] { return std::string(name); },
        [this, name, is_slider](const std::string& text) {
            if (is_slider) return with_slider_renamed(bench_.draft().design(), name, trimmed(text));
            next_selection_ = {std::string(trimmed(text))};
            return with_part_renamed(bench_.draft(), name, trimmed(text));
        });
    edit->setAccessibleName(ui("Name"));
    row->addWidget(edit, 1);
    both->setFocusProxy(edit);
    if (is_slider) {
        QToolButton* remove = small_button("remove", ui("Remove the slider, and keep its value"));
        remove->setObjectName("remove_" + qt(name));
        connect(remove, &QToolButton::clicked, this,
                [this, name, line = line_] { keep(line, [&] { return without_slider(bench_.draft(), name); }); });
        row->addWidget(remove);
    }
    add_line("<b>" + (is_slider ? ui("Slider") : qt(kind_of(*bench_.draft().part(name)).title)) + "</b>", both);
}

QWidget* Inspector::editor_for(std::size_t section, std::size_t index, std::size_t slot) {
    const Row& row = sections_[section].rows[index];
    const auto own = [=, this]() -> const Slot& { return sections_[section].rows[index].fields[slot]; };
    const Make make = [=, this](const std::string& text) {
        return with_typed(bench_.draft(), sections_[section].rows[index], own().address, text);
    };
    const auto choose = [=, this, line = line_](const QString& text) {
        keep(line, [&] { return make(text.toStdString()); });
    };
    if (row.key.type == KeyType::flag) {
        auto* box = new QCheckBox;
        connect(box, &QCheckBox::clicked, this, [choose](bool on) { choose(on ? "true" : "false"); });
        refreshers_.emplace_back(
            [=] { box->setChecked((own().text.empty() ? own().placeholder : own().text) == "true"); });
        return box;
    }
    if (!row.choices.empty()) {
        auto* list = new QComboBox;
        list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        if (!row.is_required) list->addItem({});
        for (const Word& choice : row.choices) list->addItem(without_subscripts(choice.label), qt(choice.name));
        connect(list, &QComboBox::activated, this, [=](int chosen) { choose(list->itemData(chosen).toString()); });
        refreshers_.emplace_back(
            [=] { list->setCurrentIndex(list->findData(qt(own().text), Qt::UserRole, Qt::MatchFixedString)); });
        return list;
    }
    auto* edit = static_cast<ValueField*>(field(
        {}, [own] { return own().text; }, make));
    refreshers_.emplace_back([=] { edit->setPlaceholderText(qt(own().placeholder)); });
    return edit;
}

QWidget* Inspector::slider_button(std::size_t section, std::size_t index, std::size_t slot) {
    QToolButton* button = small_button("slider", ui("Make this a slider"));
    const auto row = [=, this]() -> const Row& { return sections_[section].rows[index]; };
    button->setObjectName("slide_" + object_name_of(row().fields[slot]));
    button->setAccessibleName(without_subscripts(row().label) + ": " + button->text());
    connect(button, &QToolButton::clicked, this, [=, this, line = line_] {
        keep(line, [&] { return with_slider_for(bench_.draft(), row(), row().fields[slot].address, bench_.scale()); });
    });
    refreshers_.emplace_back(
        [=, this] { button->setEnabled(!bench_.draft().design().mechanism.sliders.find(row().fields[slot].text)); });
    return button;
}

void Inspector::add_row(std::size_t section, std::size_t index) {
    const Row& row = sections_[section].rows[index];
    // A unit is not broken across lines.
    const std::string unit = qt(row.key.unit).replace(" ", "\u00a0").replace("/", "/\u2060").toStdString();
    const std::string label = unit.empty() ? row.label : row.label + " (" + unit + ")";
    auto* all = new QWidget;
    all->setToolTip(row.key.help.empty() ? QString() : literal(ui(std::string(row.key.help).c_str()).remove('`')));
    auto* across = new QHBoxLayout(all);
    across->setContentsMargins({});
    across->setSpacing(0);
    for (std::size_t slot = 0; slot < row.fields.size(); ++slot) {
        QWidget* editor = editor_for(section, index, slot);
        editor->setObjectName(object_name_of(row.fields[slot]));
        editor->setAccessibleName(without_subscripts(label) + (row.fields.size() == 1 ? "" : slot == 0 ? " 1" : " 2"));
        across->addWidget(editor, 1);
        if (slot == 0) all->setFocusProxy(editor);
        if (row.can_slide()) across->addWidget(slider_button(section, index, slot));
    }
    add_line(with_subscripts(label), all);
}

}  // namespace spinlab::window
