#include "app/presenter/quoter.hpp"

#include <deque>
#include <numbers>

#include "app/presenter/wording.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {
namespace {

std::optional<double> quoted_time(const Quotation& quotation, const Run& motion) {
    if (const auto* t = std::get_if<double>(&quotation.when))
        return *t <= motion.end() ? std::optional(*t) : std::nullopt;
    const auto& name = std::get<std::string>(quotation.when);
    if (name == "start") return 0;
    if (name == "end") return motion.end();
    const std::optional<double> event = motion.time_of(name);
    return event ? event : motion.time_of("gate", name);
}

Cell signed_cell(const Quotation& quotation, Cell cell) {
    if (auto* number = std::get_if<double>(&cell); number && quotation.is_negated) *number = 0 - *number;
    return cell;
}

/// What is given is not rounded as a result is, since students calculate with it.
Quoted quoted_setting(const Quotation& quotation, const Settings& settings) {
    const auto given = [&](double value, std::string_view unit) -> Quoted {
        if (quotation.is_negated) value = 0 - value;
        return {value, unit, with_unit((value < 0 ? "−" : "") + brief(std::abs(value)), unit)};
    };
    if (quotation.source == Quotation::Source::duration) return given(settings.duration, "s");
    const Setting& setting = settings.topic().settings.at(quotation.index);
    if (setting.choices.empty()) return given(settings[setting.name], setting.unit);
    const Word& word = setting.choices.at(static_cast<std::size_t>(settings[setting.name]));
    return {std::string_view(word.name), {}, word.label};
}

Quoted quoted_result(const Quotation& quotation, const ShownRun& shown) {
    const bool is_outcome = quotation.source == Quotation::Source::outcome;
    const Column& column = (is_outcome ? shown.run->scene().outcomes : shown.columns).at(quotation.index);
    Quoted quoted{{}, column.unit};
    if (is_outcome)
        quoted.cell = shown.outcomes.at(quotation.index);
    else if (const std::optional<double> t = quoted_time(quotation, *shown.run))
        quoted.cell = shown.clean_row(*t).at(quotation.index);
    quoted.cell = signed_cell(quotation, quoted.cell);
    // Textbook values often lie just between two roundings, where the run's error must not decide.
    Cell shown_value = quoted.cell;
    if (auto* number = std::get_if<double>(&shown_value)) *number *= 1 + 1e-8;
    quoted.text = shown_cell(column, shown_value);
    if (quoted.unit != "rad") return quoted;
    quoted.unit = "°";
    if (auto* angle = std::get_if<double>(&quoted.cell)) *angle *= 180 / std::numbers::pi;
    return quoted;
}

}  // namespace

RunOf remembering_runs() {
    return [known = std::deque<SharedRun>()](const Settings& settings) mutable {
        constexpr std::size_t most_known = 12;
        for (const SharedRun& each : known) {
            if (each->run->settings() == settings) return each;
        }
        if (known.size() == most_known) known.pop_front();
        return known.emplace_back(std::make_shared<const ShownRun>(run(settings), Outlook()));
    };
}

std::optional<Quoted> Quoter::value_of(std::string_view name) const {
    using Source = Quotation::Source;
    const auto quotation = Quotation::found(name, settings_.topic(), before_ ? &before_->topic() : nullptr);
    if (!quotation) return std::nullopt;
    const Settings& owner = quotation->is_of_step_before && before_ ? *before_ : settings_;
    if (quotation->source == Source::setting || quotation->source == Source::duration)
        return quoted_setting(*quotation, owner);
    const SharedRun shown = owner.refusal() ? nullptr : run_of_(owner);
    return shown ? quoted_result(*quotation, *shown) : Quoted{.text = "…"};
}

std::string Quoter::filled(std::string_view text) const {
    return with_braces_replaced(text, [&](std::string_view name) {
        const std::optional<Quoted> quoted = value_of(name);
        return quoted ? std::optional(quoted->text) : std::nullopt;
    });
}

}  // namespace spinlab::presenter
