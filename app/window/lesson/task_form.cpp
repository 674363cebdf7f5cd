#include "app/window/lesson/task_form.hpp"

#include <QLabel>
#include <QToolButton>

#include "app/figure/text/numbers.hpp"
#include "app/lessons/homework/quotation.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab::window {

TaskForm::TaskForm(const Task& task, Settings settings)
    : settings_(std::move(settings)), asks_(new QuotationPicker(settings_.topic(), "asks", task.asks)) {
    QStringList choices;
    for (const std::string& choice : task.choices) choices += qt(choice).replace('\n', ' ');
    choices_->setPlainText(choices.join('\n'));
    choices_->setObjectName("choices");
    choices_->setPlaceholderText(ui("One on each line"));
    choices_->setTabChangesFocus(true);
    choices_->setMaximumHeight(em(*choices_, 4.6));
    right_->setObjectName("right");
    right_->setRange(0, most_choices);
    right_->setSpecialValueText("–");
    right_->setValue(static_cast<int>(task.right));
    for (const auto& [label, field] : std::initializer_list<std::pair<QString, QWidget*>>{
             {ui("Choices"), choices_}, {ui("The right one"), right_}, {ui("Asks for"), asks_}}) {
        field->setAccessibleName(label);
        form_->addRow(label, field);
    }
    for (const Variation& varied : task.vary) add_row(varied);
    if (as_scene(settings_.topic())) add_row({});

    auto* fields = new QWidget;
    fields->setLayout(form_);
    form_->setContentsMargins(0, 0, 0, 0);
    auto* fold = new QToolButton;
    fold->setObjectName("homework");
    fold->setText(ui("Homework"));
    fold->setCheckable(true);
    fold->setChecked(task != Task());
    fold->setAutoRaise(true);
    fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(fold);
    column->addWidget(fields);
    const auto follow = [fold, fields] {
        fold->setArrowType(fold->isChecked() ? Qt::DownArrow : Qt::RightArrow);
        fields->setVisible(fold->isChecked());
    };
    connect(fold, &QToolButton::toggled, this, follow);
    follow();
}

void TaskForm::add_row(const Variation& varied) {
    const VariedRow row = rows_.emplace_back();
    const QString name = QString("vary%1").arg(rows_.size());
    row.setting->setObjectName(name);
    row.setting->setAccessibleName(ui("Vary"));
    row.setting->setMinimumWidth(em(*row.setting, 14));
    row.setting->addItem("–");
    for (const Setting& setting : settings_.topic().settings)
        row.setting->addItem(without_subscripts(setting.label + ' ' + setting.symbol +
                                                (setting.unit.empty() ? "" : " (" + setting.unit + ')')),
                             qt(setting.name));
    row.setting->addItem(ui("duration") + " (s)", "duration");
    row.setting->setCurrentIndex(varied.name.empty() ? 0 : row.setting->findData(qt(varied.name)));
    auto* line = new QHBoxLayout;
    line->addWidget(row.setting, 1);
    const std::array fields{row.from, row.to, row.count};
    const std::array labels{ui("from"), ui("to"), ui("values")};
    for (std::size_t i = 0; i < fields.size(); ++i) {
        QLineEdit* field = fields.at(i);
        field->setObjectName(name + std::array{"_from", "_to", "_count"}.at(i));
        field->setAccessibleName(labels.at(i));
        field->setText(qt(varied.values).section(':', static_cast<int>(i), static_cast<int>(i)));
        field->setFixedWidth(em(*field, field == row.count ? 3 : 4));
        if (field != row.count) line->addWidget(new QLabel(labels.at(i)));
        line->addWidget(field);
    }
    line->addWidget(new QLabel(labels.back()));
    form_->addRow(ui("Vary"), line);
    connect(row.setting, &QComboBox::currentIndexChanged, this, [this, row] {
        suggest_range(row);
        if (rows_.back().setting->currentIndex() > 0) add_row({});
    });
}

// Round values around the present one.
void TaskForm::suggest_range(const VariedRow& row) const {
    const Setting* setting = settings_.topic().find_setting(row.setting->currentData().toString().toStdString());
    for (QLineEdit* field : {row.from, row.to, row.count}) field->clear();
    if (!setting) return;
    if (!setting->choices.empty()) {
        row.from->setText(qt(setting->choices.front().name));
        row.to->setText(qt(setting->choices.back().name));
        return row.count->setText(QString::number(setting->choices.size()));
    }
    const double value = settings_[setting->name];
    const double reach = value == 0 ? setting->slider.high - setting->slider.low : std::abs(value);
    const double step = std::max(figure::round_step(reach / 20), setting->whole ? 1.0 : 0.0);
    const double first = std::max(std::round(value / step) - 5, std::ceil(setting->limits.low / step));
    row.from->setText(qt(brief(first * step)));
    row.to->setText(qt(brief((first + 10) * step)));
    row.count->setText("11");
}

Task TaskForm::task() const {
    Task task{.asks = asks_->text(), .right = static_cast<std::size_t>(right_->value())};
    if (!task.asks.empty()) std::ignore = Quotation::named(task.asks, settings_.topic());
    for (const QString& line : choices_->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty()) task.choices.push_back(line.trimmed().toStdString());
    }
    if (task.choices.size() > most_choices)
        throw InputError(i18n("A step has at most %1 choices.", {std::to_string(most_choices)}));
    if (task.right > task.choices.size())
        throw InputError(i18n("There is no choice %1.", {std::to_string(task.right)}));
    for (const auto& [setting, from, to, count] : rows_) {
        if (setting->currentIndex() == 0) continue;
        const QStringList values{from->text().trimmed(), to->text().trimmed(), count->text().trimmed()};
        task.vary.push_back({setting->currentData().toString().toStdString(), values.join(':').toStdString()});
    }
    std::ignore = axes_of(task.vary, settings_.topic());
    return task;
}

}  // namespace spinlab::window
