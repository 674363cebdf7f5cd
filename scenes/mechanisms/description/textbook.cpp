#include "scenes/mechanisms/description/textbook.hpp"

#include <map>

#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/formula_tokens.hpp"

namespace spinlab::mechanism {
namespace {

constexpr std::size_t longest_shown_formula = 300;

/// One entry, read but not yet worked out.
struct Claim {
    Entries entries;
    /// Among the scene's columns, and then its outcomes.
    std::size_t index = 0;
    Column result;
    /// Among the outcomes: the time at which a column is read.
    std::optional<std::size_t> when;
    /// The event that breaks the formula's premise.
    std::optional<Word> unless;
};

std::optional<std::size_t> read_when(const Entries& entries, const Scene& scene) {
    if (!entries.has("when")) return std::nullopt;
    const std::size_t index =
        entries.choice(entries.field("when"), names_of(scene.outcomes), i18n("there is no outcome"));
    if (scene.outcomes[index].unit != "s" || entries.has("at"))
        entries.fail(i18n("when must name a time, such as a gate's, and takes the place of at"));
    return index;
}

std::optional<Word> read_unless(const Entries& entries, const Scene& scene) {
    if (!entries.has("unless")) return std::nullopt;
    std::vector<Word> events(scene.events.size());
    std::ranges::transform(scene.events, events.begin(), &EventKind::word);
    return events[entries.choice(entries.field("unless"), names_of(events), i18n("there is no event"))];
}

Claim read_claim(const Field& entry, const Scene& scene, Formulas& formulas) {
    const Entries entries(entry, theory_keys(), entry.key, formulas);
    std::vector<Column> results = scene.all_columns();
    results.insert(results.end(), scene.outcomes.begin(), scene.outcomes.end());
    const std::size_t index =
        entries.choice(entries.field("result"), names_of(results), i18n("there is no column or outcome"));
    if (!results[index].words.empty())
        entries.fail(i18n("%1 is a word, which no formula gives", {results[index].name}));
    std::ignore = entries.text("label");
    std::ignore = entries.flag("roughly");
    if (entries.field("formula").text.size() > longest_shown_formula)
        entries.fail(
            i18n("a formula of the theory may have at most %1 characters", {std::to_string(longest_shown_formula)}));
    return {entries, index, results[index], read_when(entries, scene), read_unless(entries, scene)};
}

/// Sets the run's value beside the prediction, or else says why the formula does not apply.
void compare_with_run(Prediction& prediction, const Claim& claim, const Run& run) {
    const std::vector<Cell> outcomes = run.outcomes();
    const Cell time = claim.when ? outcomes.at(*claim.when) : Cell(claim.entries.number("at"));
    const auto* given = std::get_if<double>(&time);
    const double t = given ? *given : std::numeric_limits<double>::infinity();
    std::vector<Cell> cells = run.row(std::min(t, run.end()));
    const bool is_outcome = claim.index >= cells.size();
    if (t > run.end()) std::ranges::fill(cells, Cell());
    cells.insert(cells.end(), outcomes.begin(), outcomes.end());
    if (const auto* number = std::get_if<double>(&cells.at(claim.index))) prediction.simulated = *number;

    if (!given) prediction.failed_premise = i18n("The run does not get that far.");
    if (!claim.unless) return;
    if (const auto broken = run.time_of(claim.unless->name); broken && (is_outcome || *broken <= t))
        prediction.failed_premise = i18n("It holds only until the event “%1”.", {claim.unless->label});
}

std::string constant_or_name(const std::string& name) { return same_name(name, "pi") ? "π" : name; }

std::string with_spaces(const std::string& sign) {
    if (sign == "-" || sign == "−") return " − ";
    if (sign == "+" || sign == "*") return " " + sign + " ";
    // Without the space it could pass for a decimal comma.
    return sign == "," ? ", " : sign;
}

/// Gives what stands for it in the formula.
std::string add_term(Prediction& prediction, const std::string& name, double value, const Scene& scene) {
    const Setting* slider = scene.find_setting(name);
    const std::string symbol = slider && !slider->symbol.empty() ? slider->symbol : constant_or_name(name);
    prediction.terms.emplace_back(symbol, value);
    if (slider && slider->unit == "°") prediction.in_degrees.push_back(symbol);
    return "[" + symbol + "]";
}

/// Writes a formula, which has a value, in the little TeX of a prediction, and lists its terms.
void typeset_into(Prediction& prediction, const std::string& formula, const Scene& scene, Formulas& formulas) {
    std::string closers;
    std::map<std::string, std::size_t> uses;
    const std::vector<std::string_view> tokens = tokens_of(formula);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        std::string tex(tokens[i]);
        const bool takes_bracket = (is_name_token(tex) || tex == "^") && i + 1 < tokens.size() && tokens[i + 1] == "(";
        if (takes_bracket) tex += tokens[++i];
        if (tex == "^(" || same_name(tex, "sqrt(")) {
            tex = tex.front() == '^' ? "^{" : "\\sqrt{";
            closers += '}';
        } else if (tex.back() == '(') {
            closers += ')';
        } else if (tex == ")" && !closers.empty()) {
            tex = closers.back();
            closers.pop_back();
        } else if (is_name_token(tex)) {
            tex = add_term(prediction, tex, formulas.values_in(formula, tex).at(uses[lower_case(tex)]++), scene);
        } else {
            tex = with_spaces(tex);
        }
        // A whole number or name is raised, and not only its first character.
        const bool is_raised = prediction.formula.ends_with('^') && !tex.ends_with('(') && !tex.ends_with('{');
        prediction.formula += is_raised ? "{" + tex + "}" : tex;
    }
}

}  // namespace

std::span<const Key> theory_keys() {
    static const std::vector<Key> all{{"formula"},
                                      Key{"result"}.as(Meaning::column),
                                      {.name = "at", .unit = "s", .initial = 0, .limits = {0, duration_limits.high}},
                                      Key{"when"}.as(Meaning::column),
                                      Key{"unless"}.as(Meaning::event),
                                      Key{"label"}.as(Meaning::word),
                                      {.name = "roughly", .initial = 0, .type = Key::Type::flag}};
    return all;
}

void require_sound_theory(const Mechanism& mechanism, const Settings& settings) {
    const std::vector<Column> columns = settings.scene().all_columns();
    Formulas formulas(settings, mechanism, columns);
    for (const Field& entry : mechanism.theory.items) {
        const Entries entries = read_claim(entry, settings.scene(), formulas).entries;
        std::ignore = entries.number("formula") + entries.number("at");
    }
}

std::vector<Prediction> predictions_of(const Mechanism& mechanism, const Run& run) {
    const std::vector<Column> columns = run.scene().all_columns();
    Formulas formulas(run.settings(), mechanism, columns);
    std::vector<Prediction> predictions;
    for (const Field& entry : mechanism.theory.items) {
        const Claim claim = read_claim(entry, run.scene(), formulas);
        const Entries& entries = claim.entries;
        Prediction& prediction = predictions.emplace_back(
            Prediction{.title = entries.has("label") ? entries.field("label").text : claim.result.label,
                       .formula = entry.key + " = ",
                       .unit = std::string(claim.result.unit),
                       .approximate = entries.flag("roughly")});
        try {
            const Field& formula = entries.field("formula");
            prediction.predicted = entries.number("formula");
            typeset_into(prediction, formula.type == Field::Type::text ? formula.text : brief(formula.number, 15),
                         run.scene(), formulas);
            compare_with_run(prediction, claim, run);
            if (!run.settings().pushed.items.empty())
                prediction.failed_premise = i18n("The mechanism has been pushed by hand.");
        } catch (const InputError& error) {
            prediction.failed_premise = error.what();
        }
    }
    return predictions;
}

}  // namespace spinlab::mechanism
