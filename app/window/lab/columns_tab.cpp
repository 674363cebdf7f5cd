#include "app/window/lab/columns_tab.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QPushButton>
#include <QScrollBar>
#include <QToolButton>

#include "app/lab/fit/fit_text.hpp"
#include "app/lab/models/proposals.hpp"
#include "app/lessons/recording/trials.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/lab/keeping.hpp"
#include "app/window/lab/laying.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

constexpr std::size_t most_matches_to_add = 6;

template <typename Texts>
QStringList listed_for_qt(const Texts& texts) {
    QStringList list;
    for (const auto& text : texts) list << qt(text);
    return list;
}

/// A widget with a stretch of 1 takes the spare room.
void add_line(QBoxLayout& column, std::initializer_list<std::pair<QWidget*, int>> widgets) {
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (const auto& [widget, stretch] : widgets) {
        row->addWidget(widget, stretch);
        if (auto* box = qobject_cast<QComboBox*>(widget)) row->addWidget(spoken_label(*box));
    }
    column.addLayout(row);
}

}  // namespace

ColumnsTab::ColumnsTab(Session& session) : session_(session) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
}

void ColumnsTab::apply(const Edit& edit, int choice) {
    if (!session_.document.measured()) return;
    try {
        Recording recording = session_.document.measured()->recording;
        edit(recording, choice);
        change_recording(session_, recording);
    } catch (const InputError& error) {
        // The controls go back to what is in force, once this one has finished.
        QTimer::singleShot(0, this, [this, text = qt(error.what())] {
            rebuild();
            problem_->show_problem(text);
        });
    }
}

QComboBox* ColumnsTab::choice(const QString& name, const QString& label, const QStringList& items, int chosen,
                              Edit edit) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(label);
    box->setAccessibleDescription(label);
    box->setToolTip(literal(label));
    box->addItems(items);
    box->setCurrentIndex(chosen);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(3);
    if (edit)
        connect(box, &QComboBox::activated, this, [this, edit = std::move(edit)](int index) { apply(edit, index); });
    return box;
}

QWidget* ColumnsTab::number(const QString& name, const std::string& label, double value,
                            std::function<void(Recording&, double)> edit) {
    auto* field = new NumberField(qt(label), problem_, [this, label, edit = std::move(edit)](const std::string& text) {
        const double typed = number_for(label, text);
        apply([&](Recording& recording, int) { edit(recording, typed); });
    });
    field->setObjectName(name);
    field->show_value(value);
    return field;
}

void ColumnsTab::add_model(QBoxLayout& column, const Recording& recording) {
    const Topic& topic = session_.document.topic();
    std::vector<const LabModel*> models = models_for(recording);
    const bool suits = std::erase(models, lab_model_of(topic)) > 0;
    if (models.empty()) return;
    const auto take = [this, recording](const LabModel* model) {
        // Taking it replaces the control that asks for it, and the keyboard would then land anywhere.
        setFocus();
        QTimer::singleShot(0, this, [=, this] {
            const SharedTopic target = topic_for(session_.document, *model);
            const Arrival arrival = ask_about_arrival(this, session_.document, *target, recording);
            if (arrival == Arrival::cancelled) return rebuild();
            attempt(this, [&] {
                arrival == Arrival::joins ? add_trial(session_, *target, recording)
                                          : take_model(session_, *model, recording);
            });
        });
    };
    QStringList titles{qt(topic.title)};
    for (const LabModel* model : models) titles << qt(topic_named(model->scene).title);
    QComboBox* box = choice("model", ui("models that suit the recording"), titles, 0, {});
    connect(box, &QComboBox::activated, this, [=](int index) {
        if (index > 0) take(models.at(index - 1));
    });
    add_line(column, {{new QLabel(ui("model")), 0}, {box, 1}});
    if (suits || !is_builtin(topic)) return;
    auto* offer = new QPushButton(ui("Take “%1”", {titles.at(1).toStdString()}));
    offer->setObjectName("take_model");
    offer->setToolTip(ui("This model suits the recording better."));
    offer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(offer, &QPushButton::clicked, this, [=] { take(models.front()); });
    column.addWidget(offer);
}

void ColumnsTab::add_scale(QBoxLayout& column, const Recording& recording) {
    const PixelScale scale = recording.scale.value_or(PixelScale{1000, 1});
    const auto field = [&](const QString& name, const std::string& label, double PixelScale::*part) {
        return number(name, label, scale.*part, [=](Recording& next, double value) {
            PixelScale chosen = next.scale.value_or(scale);
            chosen.*part = value;
            next.choose_scale(chosen);
        });
    };
    if (!recording.scale) column.addWidget(plain_label("⚠ " + ui("Type one known length in place of this example:")));
    add_line(column, {{field("scale_pixels", i18n("known length in pixels"), &PixelScale::pixels), 0},
                      {new QLabel(ui("px are")), 0},
                      {field("scale_length", i18n("known length in metres"), &PixelScale::length), 0},
                      {new QLabel("m"), 1}});
}

void ColumnsTab::add_left_out(QBoxLayout& column, const Recording& recording) {
    auto* back = new QPushButton(ui("Take back"));
    back->setObjectName("take_back");
    connect(back, &QPushButton::clicked, this, [this] { apply([](Recording& next, int) { next.left_out.clear(); }); });
    add_line(column,
             {{plain_label(ui("Lines left out: %1", {lines_of(*recording.table, recording.left_out)})), 1}, {back, 0}});
}

void ColumnsTab::add_trials(QBoxLayout& column, const Recording& recording) {
    QStringList names;
    for (const Recording& trial : trials_of(recording)) names << qt(trial_name(trial));
    const auto show_trial = [](Recording& next, int index) { next = as_trials(trials_of(next), index); };
    auto* remove = new QToolButton;
    remove->setObjectName("remove_trial");
    remove->setText("×");
    remove->setAccessibleName(ui("Remove this trial"));
    remove->setToolTip(remove->accessibleName());
    connect(remove, &QToolButton::clicked, this, [this] {
        if (!may_remove_trial(this, session_.document.measured()->recording)) return;
        apply([](Recording& next, int) {
            std::vector<Recording> trials = trials_of(next);
            trials.erase(trials.begin() + static_cast<std::ptrdiff_t>(next.trial));
            next = as_trials(std::move(trials));
        });
    });
    add_line(column, {{new QLabel(ui("trial")), 0},
                      {choice("trial", ui("trial on show"), names, static_cast<int>(recording.trial), show_trial), 1},
                      {remove, 0}});
}

void ColumnsTab::add_runs(QBoxLayout& column, const Recording& recording) {
    const auto take_run = [this](Recording& next, int chosen) {
        const auto recording_of = [&](std::size_t run) {
            if (run == next.run) return next;
            Recording other = timed_recording(next.name, next.table, run);
            std::tie(other.scale, other.errors) = std::tie(next.scale, next.errors);
            return with_proposed_matches(std::move(other), session_.document.settings());
        };
        std::vector<Recording> trials;
        const bool takes_all = chosen == std::ssize(next.table->runs);
        for (std::size_t run = 0; takes_all && run < next.table->runs.size(); ++run)
            trials.push_back(recording_of(run));
        next = takes_all ? as_trials(std::move(trials), next.run) : recording_of(chosen);
    };
    const QStringList runs = listed_for_qt(recording.table->runs) << ui("all, as trials");
    add_line(column, {{new QLabel(ui("run")), 0},
                      {choice("run", ui("run"), runs, static_cast<int>(recording.run), take_run), 1}});
}

void ColumnsTab::add_unit_question(QBoxLayout& column, const Recording& recording, const DataColumn& bare) {
    const auto take_unit = [this, bare](Recording& next, int chosen) {
        if (chosen == 0) return;
        const std::string_view unit = std::array{"°", "rad", "m", "cm", "mm"}.at(chosen - 1);
        const Settings& settings = session_.document.settings();
        next.matches = {proposed_match(next, first_column_in(si_unit_of(unit), settings.scene()), bare, settings)};
        next.matches.front().choose_unit(unit);
    };
    column.addWidget(plain_label("⚠ " + ui("The file names no unit for “%1”.", {name_of(*recording.table, bare)})));
    const QStringList answers{ui("Choose what it is…"), ui("an angle in degrees"), ui("an angle in radians"),
                              ui("a place in m"),       ui("a place in cm"),       ui("a place in mm")};
    add_line(column, {{choice("bare_unit", ui("what was measured"), answers, 0, take_unit), 1}});
}

void ColumnsTab::add_time(QBoxLayout& column, const Recording& recording) {
    std::vector<std::size_t> indices;
    QStringList names;
    for (std::size_t i = 0; i < data_.size(); ++i) {
        if (data_[i].with) continue;
        indices.push_back(data_[i].index);
        names << data_names_[static_cast<qsizetype>(i)];
    }
    const QStringList units = listed_for_qt(units_for("s"));
    add_line(
        column,
        {{new QLabel(ui("time is")), 0},
         {choice("time", ui("column of the time"), names,
                 static_cast<int>(std::ranges::find(indices, recording.time) - indices.begin()),
                 [this, indices](Recording& next, int i) {
                     next = with_proposed_matches(with_time(next, indices.at(i)), session_.document.settings());
                 }),
          1},
         {choice("time_unit", ui("unit of the time"), units, static_cast<int>(units.indexOf(qt(recording.time_unit))),
                 [](Recording& next, int i) { next.choose_time_unit(units_for("s").at(i)); }),
          0}});
    const double origin = recording.clock_origin();
    const auto set_stretch = [](Recording& next, Range stretch) {
        if (!(stretch.low < stretch.high)) throw InputError(i18n("The stretch must end after it starts."));
        next.stretch = stretch;
    };
    add_line(column, {{new QLabel(ui("counts from")), 1},
                      {number("stretch_from", i18n("start of the stretch"), recording.stretch.low - origin,
                              [=](Recording& next, double t) {
                                  set_stretch(next, {origin + t, next.stretch.high});
                              }),
                       0},
                      {new QLabel(ui("to")), 0},
                      {number("stretch_to", i18n("end of the stretch"), recording.stretch.high - origin,
                              [=](Recording& next, double t) {
                                  set_stretch(next, {next.stretch.low, origin + t});
                              }),
                       0}});
    add_line(column, {{new QLabel(ui("the scene starts at")), 1},
                      {number("time_zero", i18n("time at which the scene starts"), recording.time_zero - origin,
                              [=](Recording& next, double t) { next.time_zero = origin + t; }),
                       0}});
}

void ColumnsTab::add_match(QBoxLayout& column, const Recording& recording, std::size_t index) {
    const Match& match = recording.matches[index];
    const QString suffix = QString::number(index);
    const auto found = std::ranges::find(columns_, match.column, &Column::name);
    const Column& matched = columns_.at(found - columns_.begin());
    QStringList labels;
    for (const Column& each : columns_) labels << without_subscripts(each.label);
    auto* remove = new QToolButton;
    remove->setObjectName("remove_" + suffix);
    remove->setText("×");
    remove->setAccessibleName(ui("Remove this pair of columns"));
    connect(remove, &QToolButton::clicked, this, [this, index] {
        apply([index](Recording& next, int) { next.matches.erase(next.matches.begin() + static_cast<long>(index)); });
    });
    column.addSpacing(6);
    add_line(column,
             {{choice("column_" + suffix, ui("the scene's column"), labels, static_cast<int>(found - columns_.begin()),
                      [this, index](Recording& next, int i) {
                          next.matches.at(index) = proposed_match(next, columns_.at(i), next.matches[index].data,
                                                                  session_.document.settings());
                      }),
               1},
              {new QLabel("="), 0},
              {choice("data_" + suffix, ui("the file's column"), data_names_,
                      static_cast<int>(std::ranges::find(data_, match.data) - data_.begin()),
                      [this, index, matched](Recording& next, int i) {
                          next.matches.at(index) =
                              proposed_match(next, matched, data_.at(i), session_.document.settings());
                      }),
               1},
              {remove, 0}});

    auto* reversed = new QCheckBox(ui("reversed"));
    reversed->setObjectName("reversed_" + suffix);
    reversed->setChecked(match.reversed);
    connect(reversed, &QCheckBox::clicked, this, [this, index](bool on) {
        apply([=](Recording& next, int) { next.matches.at(index).choose_direction(on); });
    });
    const QStringList units = listed_for_qt(units_for(matched.unit));
    const auto take_unit = [index, units](Recording& next, int i) {
        // A video's x and y have one unit.
        const std::string before = next.matches.at(index).unit;
        for (std::size_t k = 0; Match & each : next.matches) {
            const bool is_alike = each.unit == before && next.table->columns.at(each.data.index).unit.empty();
            if (k++ == index || is_alike) each.choose_unit(units.at(i).toStdString());
        }
    };
    add_line(column, {{choice("unit_" + suffix, ui("unit of the file's column"), units,
                              static_cast<int>(units.indexOf(qt(match.unit))), take_unit),
                       1},
                      {new QLabel(ui("0 at")), 0},
                      {number("zero_" + suffix, i18n("reading at which the scene's column is 0"), match.zero,
                              [index](Recording& next, double zero) { next.matches.at(index).choose_zero(zero); }),
                       0},
                      {reversed, 0}});
}

void ColumnsTab::rebuild() {
    const QString focused =
        isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget()->objectName() : QString();
    const int scrolled = verticalScrollBar()->value();
    for (NumberField* field : findChildren<NumberField*>()) field->setModified(false);
    delete takeWidget();
    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(6, 4, 6, 4);
    column->setSpacing(2);
    column->addWidget(problem_ = new ProblemLabel);
    if (const SharedMeasured measured = session_.document.measured()) {
        const Recording& recording = measured->recording;
        columns_ = session_.document.scene()->all_columns();
        std::erase_if(columns_, [](const Column& each) { return !each.words.empty() || each.name == "t"; });
        data_ = data_columns(*recording.table, recording.run);
        data_names_.clear();
        for (const DataColumn& each : data_) data_names_ << qt(name_of(*recording.table, each));
        if (recording.has_pixels()) add_scale(*column, recording);
        if (const auto bare =
                recording.matches.empty() ? place_or_angle(recording, *session_.document.scene()) : std::nullopt)
            add_unit_question(*column, recording, *bare);
        add_model(*column, recording);
        if (!recording.other_trials.empty())
            add_trials(*column, recording);
        else if (recording.table->runs.size() > 1)
            add_runs(*column, recording);
        add_time(*column, recording);
        for (std::size_t i = 0; i < recording.matches.size(); ++i) add_match(*column, recording, i);

        if (!recording.left_out.empty()) add_left_out(*column, recording);
        for (const std::string& sentence : assumptions_in(recording))
            column->addWidget(plain_label("⚠ " + qt(sentence)));
        auto* add = new QPushButton(ui("Compare another column"));
        add->setObjectName("add_match");
        add->setEnabled(recording.matches.size() < std::min(most_matches_to_add, columns_.size()));
        connect(add, &QPushButton::clicked, this, [this] {
            apply([this](Recording& next, int) {
                const auto unused = std::ranges::find_if(columns_, [&](const Column& each) {
                    return std::ranges::count(next.matches, each.name, &Match::column) == 0;
                });
                next.matches.push_back(proposed_match(next, *unused, data_.back(), session_.document.settings()));
            });
        });
        column->addWidget(add);
    }
    column->addStretch();
    setWidget(sheet);
    verticalScrollBar()->setValue(scrolled);
    if (auto* again = focused.isEmpty() ? nullptr : sheet->findChild<QWidget*>(focused)) again->setFocus();
}

}  // namespace spinlab::window
