#include "app/presenter/panels/plots.hpp"

#include <map>

#include "app/figure/text/markup.hpp"
#include "scenes/language/text.hpp"

#include <cmath>
#include "app/figure/text/numbers.hpp"
#include "app/presenter/wording.hpp"
#include "scenes/mechanisms/description/fields.hpp"

namespace spinlab::presenter {
namespace {

std::optional<Colour> colour_in_picture(const Column& column, const ShownRun& shown) {
    for (const RigidBody& body : shown.samples.front().bodies) {
        if (!column.part.empty() && column.unit != "N" && body.name == column.part) return body.colour;
    }
    std::vector<Arrow> arrows = shown.samples.front().arrows;
    for (const RigidBody& body : shown.samples.front().bodies)
        arrows.insert(arrows.end(), body.loads.begin(), body.loads.end());
    for (const Arrow& arrow : arrows) {
        if (column.label.ends_with(' ' + arrow.symbol)) return arrow.colour;
    }
    return std::nullopt;
}

std::vector<double> times_to_plot(const ShownRun& shown) {
    std::vector<double> times = shown.run->times_to_draw();
    if (!shown.outlook.zoom) return times;
    const Range span = plotted_times(shown);
    std::erase_if(times, [&](double t) { return t < span.low || t > span.high; });
    constexpr int pieces = 400;
    for (int i = 0; i <= pieces; ++i) times.push_back(span.low + (span.high - span.low) * i / pieces);
    std::ranges::sort(times);
    return times;
}

}  // namespace

Range plotted_times(const ShownRun& shown) {
    const double end = shown.run->end();
    const std::optional<Range>& zoom = shown.outlook.zoom;
    return zoom && zoom->low < end ? Range{zoom->low, std::min(zoom->high, end)} : Range{0, end};
}

std::optional<Range> zoomed_times(const ShownRun& shown, const std::optional<Range>& zoom, double at, double factor) {
    const double end = shown.run->end();
    const Range now = zoom.value_or(Range{0, end});
    const double length = std::max((now.high - now.low) / factor, 1e-6 * end);
    if (!(length < 0.999 * end)) return std::nullopt;
    const double low = std::clamp(at - (at - now.low) / (now.high - now.low) * length, 0.0, end - length);
    return Range{low, low + length};
}

Range with_cursor_moved(const ShownRun& shown, Range cursors, bool is_later, double t) {
    const Range times = plotted_times(shown);
    t = std::clamp(mechanism::to_nearest(t, figure::round_step((times.high - times.low) / 1000)), 0.0,
                   shown.run->end());
    if (is_later ? t > cursors.low : t < cursors.high) (is_later ? cursors.high : cursors.low) = t;
    return cursors;
}

std::vector<std::string> values_at(const ShownRun& shown, const std::vector<std::size_t>& columns, double t) {
    const std::vector<Cell> row = shown.clean_row(t);
    std::vector<std::string> lines{"t = " + figure::shown_number(t, "s", 4)};
    for (const std::size_t i : columns)
        lines.push_back(spoken_name(shown.columns[i]) + ": " + shown_cell(shown.columns[i], row[i], 4));
    return lines;
}

std::vector<std::string> readings_of(const ShownRun& shown, const std::vector<std::size_t>& columns) {
    const auto is_plotted = [&](const std::string& name) {
        return std::ranges::any_of(columns, [&](std::size_t i) { return shown.columns[i].name == name; });
    };
    std::vector<std::string> lines;
    if (const auto& cursors = shown.outlook.cursors)
        lines.push_back("Δt = " + figure::shown_number(std::min(cursors->high, shown.run->end()) -
                                                           std::min(cursors->low, shown.run->end()),
                                                       "s", 4));
    for (const SpanReading& span : shown.spans) {
        if (is_plotted(span.of)) lines.push_back(span.text);
    }
    return lines;
}

Traces::Traces(SharedRun source, const std::stop_token& stop)
    : shown(std::move(source)), columns(shown->columns.size()) {
    for (const double t : times_to_plot(*shown)) {
        if (stop.stop_requested()) return;
        const std::vector<Cell> row = shown->clean_row(t);
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const auto* number = std::get_if<double>(&row[i]);
            const double factor = plotted_factor(shown->columns[i]);
            columns[i].push_back(number && std::isfinite(*number) ? *number * factor
                                                                  : std::numeric_limits<double>::quiet_NaN());
        }
    }
}

TracedRuns traced(const std::vector<SharedRun>& runs) {
    TracedRuns all;
    for (const SharedRun& run : runs) all.push_back(std::make_shared<const Traces>(run));
    return all;
}

std::vector<std::vector<std::size_t>> grouped_by_unit(const std::vector<Column>& columns,
                                                      const std::vector<std::string>& names) {
    std::vector<std::vector<std::size_t>> groups;
    for (const std::string_view name : names) {
        const auto column = std::ranges::find(columns, name, &Column::name);
        if (column == columns.end() || !column->words.empty()) continue;
        const auto group =
            std::ranges::find(groups, column->unit, [&](const auto& each) { return columns[each.front()].unit; });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(column - columns.begin());
    }
    return groups;
}

std::string axis_title(const std::vector<Column>& all, const std::vector<std::size_t>& columns) {
    const std::map<std::string_view, std::string> quantities{{"m", i18n("distance")},
                                                             {"m/s", i18n("velocity")},
                                                             {"m/s²", i18n("acceleration")},
                                                             {"rad", i18n("angle")},
                                                             {"rad/s", i18n("angular velocity")},
                                                             {"rad/s²", i18n("angular acceleration")},
                                                             {"N", i18n("force")},
                                                             {"N m", i18n("torque")},
                                                             {"J", i18n("energy")},
                                                             {"kg m/s", i18n("momentum")},
                                                             {"kg m²/s", i18n("angular momentum")}};
    const Column& first = all[columns.front()];
    const auto known = quantities.find(first.unit);
    if (known != quantities.end()) return known->second;
    return columns.size() == 1 ? figure::plain_text(first.label) : i18n("value");
}

std::vector<Colour> curve_colours(const ShownRun& shown, const std::vector<std::size_t>& columns) {
    constexpr std::array series{Colour::black, Colour::teal, Colour::amber, Colour::blue, Colour::red, Colour::rope};
    std::vector<Colour> colours;
    for (const std::size_t column : columns) {
        const auto colour = colour_in_picture(shown.columns[column], shown);
        if (colour && std::ranges::count(colours, *colour) == 0) colours.push_back(*colour);
    }
    if (colours.size() < columns.size()) colours.clear();
    while (colours.size() < columns.size()) colours.push_back(series.at(colours.size() % series.size()));
    return colours;
}

std::pair<std::size_t, bool> peak_near(const Traces& traces, const std::vector<std::size_t>& columns, double t,
                                       double level) {
    const std::vector<double>& times = traces.columns.front();
    const auto now = std::min(std::ranges::lower_bound(times, t) - times.begin(), std::ssize(times) - 1);
    const std::size_t nearest = std::ranges::min(
        columns, {}, [&](std::size_t i) { return std::fmin(std::abs(traces.columns[i][now] - level), 1e300); });
    Range own{level, level};
    for (const double value : traces.columns[nearest]) own = {std::fmin(own.low, value), std::fmax(own.high, value)};
    return {nearest, own.high - level <= level - own.low};
}

std::string tick_label(double value, std::string_view unit) {
    return with_unit((value < 0 ? "−" : "") + brief(std::abs(value)), unit);
}

std::vector<Stretch> slipping_stretches(const ShownRun& shown, std::size_t column) {
    const auto owner = std::ranges::find_if(shown.contacts, [&](const ContactHistory& contact) {
        return shown.contacts.size() == 1 || shown.columns[column].part == contact.name;
    });
    if (owner == shown.contacts.end()) return {};
    std::vector<Stretch> found = owner->stretches;
    std::erase_if(found, [](const Stretch& each) { return each.regime != Regime::slipping || each.end <= each.start; });
    return found;
}

std::pair<double, double> extent_of(const TracedRuns& runs, const std::vector<std::size_t>& columns) {
    const bool is_zoomed = runs.front()->shown->outlook.zoom.has_value();
    double least = is_zoomed ? std::numeric_limits<double>::infinity() : 0;
    double most = is_zoomed ? -least : 0;
    double largest_in_unit = 0;
    for (const auto& traces : runs) {
        const auto& all = traces->shown->columns;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (all[i].unit != all[columns.front()].unit) continue;
            const bool plotted = std::ranges::find(columns, i) != columns.end();
            for (const double value : traces->columns[i]) {
                largest_in_unit = std::fmax(largest_in_unit, std::abs(value));
                if (plotted) std::tie(least, most) = std::pair(std::fmin(least, value), std::fmax(most, value));
            }
        }
    }
    if (most - least > 1e-9 * largest_in_unit) return {least, most};
    const double room = largest_in_unit > 0 ? largest_in_unit : 1;
    return {-room, room};
}

}  // namespace spinlab::presenter
