#include "mechanisms/description/textbook.hpp"

#include <regex>

#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab::mechanism {
namespace {

constexpr std::array<Key, 4> theory_keys{
    {{"formula"}, {"result"}, {"at", "s", "", 0, {0, duration_limits.high}}, {"label"}}};
constexpr std::size_t longest_shown_formula = 300;

/// One entry, read but not yet worked out.
struct Claim {
    Entries entries;
    /// Among the scene's columns, and then its outcomes.
    std::size_t index = 0;
    Column result;
};

Claim read_claim(const Field& entry, const Scene& scene, Formulas& formulas) {
    const Entries entries(entry, theory_keys, entry.key, formulas);
    std::vector<Column> results = scene.all_columns();
    results.insert(results.end(), scene.outcomes.begin(), scene.outcomes.end());
    const std::size_t index =
        entries.choice(entries.field("result"), names_of(results), i18n("there is no column or outcome"));
    if (!results[index].words.empty())
        entries.fail(i18n("%1 is a word, which no formula gives", {results[index].name}));
    if (entries.has("label") && entries.field("label").type != Field::Type::text)
        entries.fail(i18n("%1 must be text in quotes", {"label"}));
    if (entries.field("formula").text.size() > longest_shown_formula)
        entries.fail(
            i18n("a formula of the theory may have at most %1 characters", {std::to_string(longest_shown_formula)}));
    return {entries, index, results[index]};
}

std::string constant_or_name(const std::string& name) { return same_name(name, "pi") ? "π" : name; }

/// Writes a formula, which has a value, in the little TeX of a prediction, and lists its terms.
void typeset_into(Prediction& prediction, const std::string& formula, const Scene& scene, Formulas& formulas) {
    static const std::regex token(R"((sqrt\s*\(|\^\s*\()|([A-Za-z_]\w*)(\s*\()?|[\d.]+(?:[eE][-+]?\d+)?|−|\S)",
                                  std::regex::icase);
    std::string closers;

    for (std::sregex_iterator each(formula.begin(), formula.end(), token); each != std::sregex_iterator(); ++each) {
        std::string tex = each->str();
        if ((*each)[1].matched) {
            tex = tex.front() == '^' ? "^{" : "\\sqrt{";
            closers += '}';
        } else if (tex.back() == '(') {
            closers += ')';
        } else if (tex == ")" && !closers.empty()) {
            tex = closers.back();
            closers.pop_back();
        } else if ((*each)[2].matched) {
            const Setting* slider = scene.find_setting(tex);
            const std::string symbol = slider && !slider->symbol.empty() ? slider->symbol : constant_or_name(tex);
            prediction.terms.emplace_back(symbol, formulas.value_of({.type = Field::Type::text, .text = tex}));
            tex = "[" + symbol + "]";
        } else if (tex == "+" || tex == "*" || tex == "-" || tex == "−") {
            tex = tex == "-" ? " − " : " " + tex + " ";
        } else if (tex == ",") {
            // Without the space it could pass for a decimal comma.
            tex = ", ";
        }
        // A whole number or name is raised, and not only its first character.
        const bool is_raised = prediction.formula.ends_with('^') && !tex.ends_with('(') && !tex.ends_with('{');
        prediction.formula += is_raised ? "{" + tex + "}" : tex;
    }
}

}  // namespace

void require_sound_theory(const Mechanism& mechanism, const Settings& settings) {
    Formulas formulas(settings, mechanism.values);
    for (const Field& entry : mechanism.theory.items) {
        const Entries entries = read_claim(entry, settings.scene(), formulas).entries;
        std::ignore = entries.number("formula") + entries.number("at");
    }
}

std::vector<Prediction> predictions_of(const Mechanism& mechanism, const Run& run) {
    Formulas formulas(run.settings(), mechanism.values);
    std::vector<Prediction> predictions;
    for (const Field& entry : mechanism.theory.items) {
        const auto [entries, index, result] = read_claim(entry, run.scene(), formulas);
        Prediction& prediction = predictions.emplace_back(
            Prediction{.title = entries.has("label") ? entries.field("label").text : result.label,
                       .formula = entry.key + " = ",
                       .unit = std::string(result.unit)});
        try {
            const Field& formula = entries.field("formula");
            prediction.predicted = entries.number("formula");
            typeset_into(prediction, formula.type == Field::Type::text ? formula.text : brief(formula.number, 15),
                         run.scene(), formulas);
            const double t = entries.number("at");
            std::vector<Cell> cells = run.row(std::min(t, run.end()));
            if (t > run.end()) std::ranges::fill(cells, Cell());
            std::ranges::copy(run.outcomes(), std::back_inserter(cells));
            if (const auto* number = std::get_if<double>(&cells.at(index))) prediction.simulated = *number;
        } catch (const InputError& error) {
            prediction.failed_premise = error.what();
        }
    }
    return predictions;
}

}  // namespace spinlab::mechanism
