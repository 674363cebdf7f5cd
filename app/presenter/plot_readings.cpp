#include "app/presenter/plot_readings.hpp"

#include <map>
#include "app/figure/text/numbers.hpp"
#include "app/lessons/column_formula.hpp"
#include "app/presenter/wording.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/motion/metering.hpp"

namespace spinlab::presenter {
namespace {

using Reading = mechanism::Meter::Reading;

constexpr int read_digits = 4;

mechanism::ValueOfTime quantity_of(const Run& run, const Column& heading) {
    return [&run, formula = formula_of_columns(heading.name, run.settings())](double t) {
        const Cell cell = value_in_row(formula, run.row(t));
        return std::holds_alternative<double>(cell) ? std::get<double>(cell) : std::nan("");
    };
}

// A quantity jumps at events. Between them, the times that are drawn tell how quickly it may change.
mechanism::MeterReading metered(const Run& run, const mechanism::ValueOfTime& quantity, Reading reads, Range span) {
    span.high = std::min(span.high, run.end());
    if (span.low > span.high) return {};
    std::vector<double> breaks = run.column_ends();
    breaks.push_back(span.high);
    for (const Event& event : run.events()) breaks.push_back(event.t);
    const std::vector<double> drawn = run.times_to_draw();
    mechanism::Metering metering(reads, quantity);
    for (std::size_t i = 0; i < drawn.size(); i += 24) {
        breaks.push_back(drawn[i]);
        if (const double size = std::abs(quantity(drawn[i])); std::isfinite(size)) metering.expect_size(size);
    }
    std::ranges::sort(breaks);
    for (double from = span.low; const double to : breaks) {
        if (to <= from || to > span.high) continue;
        metering.follow(from, to);
        from = to;
    }
    return metering.finish(span.high);
}

/// Those of its rate and of its integral.
std::pair<std::string, std::string> units_with_time(const std::string& unit) {
    const std::map<std::string, std::string> rates{
        {"m/s", "m/s²"},  {"m/s²", "m/s³"}, {"rad/s", "rad/s²"}, {"rad/s²", "rad/s³"}, {"m", "m/s"},
        {"rad", "rad/s"}, {"J", "W"},       {"kg m/s", "N"},     {"kg m²/s", "N m"},   {"s", ""}};
    std::pair units(unit.empty() ? "1/s" : unit + "/s", unit + " s");
    for (const auto& [own, rate] : rates) {
        if (own == unit) units.first = rate;
        if (rate == unit) units.second = own;
    }
    return units;
}

}  // namespace

std::string label_of_mark(PlotMark::Reading reads, const Column& heading) {
    const std::string name = spoken_name(heading);
    return std::array{i18n("maximum of %1", {name}), i18n("minimum of %1", {name}), i18n("period of %1", {name})}.at(
        static_cast<std::size_t>(reads));
}

MarkedReading read_mark(const Run& run, const PlotMark& mark, const Column& heading) {
    constexpr std::array readings{Reading::max, Reading::min, Reading::period};
    const auto kind = static_cast<std::size_t>(mark.reads);
    const auto [value, time] =
        metered(run, quantity_of(run, heading), readings.at(kind), mark.span.value_or(Range{0, run.end()}));
    MarkedReading found{label_of_mark(mark.reads, heading), "–", heading.name};
    const auto* number = std::get_if<double>(&value);
    if (!number) return found;
    found.times = {std::get<double>(time)};
    if (mark.reads == PlotMark::Reading::period) {
        found.times.push_back(found.times.front() + *number);
        found.value = figure::shown_number(*number, "s", read_digits);
    } else {
        found.value = i18n("%1 at %2", {figure::shown_number(*number, heading.unit, read_digits),
                                        figure::shown_number(found.times.front(), "s", read_digits)});
    }
    return found;
}

SpanReading read_span(const Run& run, Range cursors, const Column& heading) {
    cursors = {std::min(cursors.low, run.end()), std::min(cursors.high, run.end())};
    const mechanism::ValueOfTime quantity = quantity_of(run, heading);
    const double first = quantity(cursors.low);
    const double rise = quantity(cursors.high) - first;
    const double change = std::abs(rise) < 1e-11 * std::abs(first) ? 0 : rise;
    const double time = cursors.high - cursors.low;
    const auto shown = [](const Cell& cell, const std::string& unit) {
        const auto* number = std::get_if<double>(&cell);
        return number && std::isfinite(*number) ? figure::shown_number(*number, unit, read_digits) : "–";
    };
    const auto [rate, sum] = units_with_time(std::string(heading.unit));
    return {heading.name,
            i18n("%1: change %2, slope %3, area %4",
                 {spoken_name(heading), shown(change, std::string(heading.unit)), shown(change / time, rate),
                  shown(metered(run, quantity, Reading::integral, cursors).value, sum)})};
}

}  // namespace spinlab::presenter
