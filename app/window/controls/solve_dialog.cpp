#include "app/window/controls/solve_dialog.hpp"

#include <QComboBox>
#include <QMessageBox>
#include <numbers>

#include "app/explore/solving/remarks.hpp"
#include "app/lessons/typed/variables.hpp"
#include "app/window/controls/option_dialog.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

/// A number with its unit, or a choice among the outcome's words.
class WantedField final : public QWidget {
public:
    WantedField() {
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        row->addWidget(number_, 1);
        row->addWidget(unit_);
        row->addWidget(word_, 1);
        number_->setObjectName("wanted_number");
        word_->setObjectName("wanted_word");
        number_->setAccessibleName(ui("wanted value"));
        word_->setAccessibleName(ui("wanted value"));
    }

    void offer(const Column& outcome) {
        const bool is_number = outcome.words.empty();
        number_->setVisible(is_number);
        unit_->setVisible(is_number);
        word_->setVisible(!is_number);
        unit_->setText(is_angle(outcome) ? "°" : qt(outcome.unit));
        word_->clear();
        for (const Word& word : outcome.words) word_->addItem(qt(word.label));
    }

    [[nodiscard]] double wanted(Column outcome) const {
        if (!outcome.words.empty()) return word_->currentIndex();
        // A refusal then speaks of what the user sees.
        outcome.name = in_quotes(outcome.label);
        const std::string text = number_->text().toStdString();
        return is_angle(outcome) ? number_for(outcome.name, text, "°") / 180 * std::numbers::pi
                                 : solving::wanted_value(outcome, text);
    }

private:
    /// The window shows these in degrees.
    static bool is_angle(const Column& outcome) { return outcome.unit == "rad"; }

    QLineEdit* number_ = new QLineEdit;
    QLabel* unit_ = new QLabel;
    QComboBox* word_ = new QComboBox;
};

QComboBox* choice_of_variables(const Scene& scene) {
    auto* choice = new QComboBox;
    for (const Setting& setting : scene.settings) {
        if (!solving::can_be_free(setting)) continue;
        choice->addItem((without_subscripts(setting.symbol) + "  " + without_subscripts(setting.label)).trimmed(),
                        qt(setting.name));
    }
    choice->addItem(ui("duration"), "duration");
    return choice;
}

QString as_paragraphs(const std::vector<std::string>& sentences) {
    QStringList paragraphs;
    for (const std::string& sentence : sentences) paragraphs << qt(sentence);
    return paragraphs.join("\n\n");
}

}  // namespace

void solve_for(QWidget* parent, Document& document, std::size_t outcome_index) {
    // These settings keep their scene alive, even if its file is read again meanwhile.
    solving::Problem problem{document.settings()};
    const Scene& scene = problem.held.scene();

    OptionDialog dialog(parent, ui("Solve for…"), ui("Solve"));
    auto* free = dialog.add("free", ui("Solve for"), choice_of_variables(scene));
    auto* outcome = dialog.add("outcome", ui("so that the result"), new QComboBox);
    auto* field = dialog.add("wanted", ui("becomes"), new WantedField);
    for (const Column& each : scene.outcomes) outcome->addItem(without_subscripts(each.label));
    outcome->setCurrentIndex(static_cast<int>(outcome_index));
    field->offer(scene.outcomes.at(outcome_index));
    QObject::connect(outcome, &QComboBox::currentIndexChanged, field,
                     [&](int index) { field->offer(scene.outcomes.at(index)); });

    std::vector<double> answers;
    std::vector<std::string> remarks;
    const auto search = [&](const Progress& progress, const std::stop_token& stop) {
        const solving::Findings findings = solve(problem, progress, stop);
        remarks = remarks_on(problem, findings, Wording::labels);
        answers = findings.answers();
    };
    // Without an answer the dialog stays open, so that another setting or value can be tried.
    const bool solved = dialog.ask([&] {
        problem.free = &variable_named(scene, free->currentData().toString().toStdString());
        problem.outcome_index = static_cast<std::size_t>(outcome->currentIndex());
        problem.wanted = field->wanted(problem.outcome());
        if (!attempt_long(&dialog, ui("Solving…"), search)) throw InputError(i18n("The search was not finished."));
        if (answers.empty()) throw InputError(as_paragraphs(remarks).toStdString());
    });
    if (!solved) return;

    const double nearest = std::ranges::min(answers, {}, [&](double x) { return std::abs(x - problem.present()); });
    document.change(problem.settings_at(nearest));
    const bool may_be_out_of_sight = problem.free->more || is_duration(*problem.free);
    if (remarks.empty() && !may_be_out_of_sight) return;
    const std::string value = with_unit(brief(nearest), problem.free->unit);
    const std::string name = solving::label_of(*problem.free);
    QMessageBox box(QMessageBox::Information, ui("Solve for…"),
                    answers.size() > 1 ? ui("%1 is now %2, the nearest solution.", {name, value})
                                       : ui("%1 is now %2.", {name, value}),
                    QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    if (!remarks.empty()) box.setText(box.text() + "\n\n" + as_paragraphs(remarks));
    box.exec();
}

}  // namespace spinlab::window
