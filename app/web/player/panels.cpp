#include "app/web/player/panels.hpp"

#include <utility>
#include "app/figure/text/markup.hpp"
#include "app/figure/text/numbers.hpp"
#include "app/presenter/panels/event_marks.hpp"
#include "app/presenter/panels/theory.hpp"
#include "app/presenter/pivots.hpp"
#include "app/presenter/wording.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::web {
namespace {

constexpr std::size_t most_bodies = 8;

Json bar_of(double from, double to, Colour colour) { return {{"from", from}, {"to", to}, {"colour", css(colour)}}; }

Json axis_of(const std::string& title, const Column& column, std::pair<double, double> extent) {
    const auto [least, most] = extent;
    const double step = figure::round_step((most - least) / 5);
    Json ticks = Json::array();
    for (int i = 0; i < 12; ++i) {
        const double at = (std::ceil(least / step) + i) * step;
        if (at <= most)
            ticks.push_back({{"at", at}, {"label", presenter::tick_label(at, presenter::plotted_unit(column))}});
    }
    return {{"title", title},
            {"unit", presenter::plotted_unit(column)},
            {"least", least},
            {"most", most},
            {"ticks", std::move(ticks)}};
}

/// The column's values while its body slips. Empty if it never does.
std::vector<double> while_slipping(const presenter::Traces& traces, std::size_t column) {
    const std::vector<Stretch> stretches = presenter::slipping_stretches(*traces.shown, column);
    if (stretches.empty()) return {};
    std::vector<double> values = traces.columns[column];
    for (std::size_t i = 0; const double t : traces.columns.front()) {
        const auto stretch = std::ranges::lower_bound(stretches, t, {}, &Stretch::end);
        if (stretch == stretches.end() || t < stretch->start) values[i] = std::numeric_limits<double>::quiet_NaN();
        ++i;
    }
    return values;
}

// They are in the order of painting. Those with no label are left out of the legend.
Json curves_of(const presenter::TracedRuns& runs, std::size_t abscissa, const std::vector<std::size_t>& columns,
               Bulk& bulk) {
    const presenter::Traces& present = *runs.front();
    Json curves = Json::array();
    const auto add = [&](const presenter::Traces& run, const std::vector<double>& values, const std::string& label,
                         const std::string& colour, double width, bool is_dashed) {
        const auto packed = [&](const std::vector<double>& numbers) {
            return bulk.add<float>(std::vector<float>(numbers.begin(), numbers.end()));
        };
        curves.push_back({{"x", packed(run.columns[abscissa])},
                          {"y", packed(values)},
                          {"label", figure::html_of(label)},
                          {"colour", colour},
                          {"width", width},
                          {"isDashed", is_dashed}});
    };
    for (const std::size_t column : columns) {
        const std::vector<double> values = while_slipping(present, column);
        const figure::Rgba tint = figure::mixed(0xffffffff, figure::opaque(colour_of(Regime::slipping)), 0.2);
        if (!values.empty())
            add(present, values, curves.empty() ? word_for(Regime::slipping).label : "", css(tint), 12, false);
    }
    for (std::size_t ghost = 1; ghost < runs.size(); ++ghost) {
        const presenter::Traces& run = *runs[ghost];
        std::string label = presenter::ghost_label(run.shown->run->settings(), present.shown->run->settings());
        for (const std::size_t column : columns)
            add(run, run.columns[column], std::exchange(label, ""), css(presenter::ghost_colour(ghost - 1)), 1.5, true);
    }
    const std::vector<Colour> colours = presenter::curve_colours(*present.shown, columns);
    for (std::size_t i = 0; const std::size_t column : columns) {
        add(present, present.columns[column], present.shown->columns[column].label, css(colours[i]),
            3.2 - 0.8 * static_cast<double>(i % 3), false);
        ++i;
    }
    return curves;
}

void add_readings(const presenter::ShownRun& shown, const std::vector<std::size_t>& columns, bool is_along_time,
                  Json& plot) {
    plot["readings"] = plot["cursors"] = plot["marks"] = Json::array();
    for (const std::string& line : readings_of(shown, columns)) plot["readings"].push_back(figure::html_of(line));
    if (!is_along_time) return;
    if (const auto& cursors = shown.outlook.cursors) plot["cursors"] = {cursors->low, cursors->high};
    for (const presenter::MarkedReading& mark : shown.marks) {
        const auto own = std::ranges::find(columns, mark.of, [&](std::size_t i) { return shown.columns[i].name; });
        for (const double t : own == columns.end() ? std::vector<double>() : mark.times) {
            const Cell cell = shown.clean_row(t)[*own];
            if (const auto* value = std::get_if<double>(&cell))
                plot["marks"].push_back({t, *value * presenter::plotted_factor(shown.columns[*own])});
        }
    }
}

Json theory_of(const Run& run, double width, Bulk& bulk) {
    constexpr double scale = 17 / presenter::WorkedFormula::size;
    Json rows = Json::array();
    for (const Prediction& prediction : run.theory()) {
        const presenter::WorkedFormula worked(prediction, figure::Theme().ink());
        const figure::Formula set = worked.within(width / scale);
        figure::Formula placed;
        placed.insert(set, {2, set.ascent + 4});
        Json values = Json::array();
        for (const auto& [label, value] : presenter::compared_values(prediction))
            values.push_back({{"label", label}, {"value", figure::html_of(value)}});
        rows.push_back({{"title", figure::html_of(prediction.title)},
                        {"formula", drawing_of(placed.items, {placed.width + 6, placed.descent + 4}, bulk)},
                        {"scale", std::min(scale, width / (placed.width + 6))},
                        {"spoken", worked.spoken},
                        {"failedPremise", figure::html_of(prediction.failed_premise)},
                        {"values", std::move(values)},
                        {"agreement", presenter::agreement(prediction)}});
    }
    return {{"kind", "theory"}, {"predictions", std::move(rows)}};
}

Json newton_of(const presenter::Show& show, const Picture& now) {
    const std::optional<presenter::NewtonSheet> sheet = presenter::newton_sheet(show, now);
    if (!sheet) return nullptr;
    Json lines = Json::array();
    for (const presenter::NewtonLine& line : sheet->lines) {
        Json terms = Json::array();
        for (const auto& [number, name, colour] : line.terms)
            terms.push_back({{"number", number},
                             {"name", figure::html_of(name)},
                             {"colour", css(figure::mixed(figure::Theme().ink(colour), 0xff000000, 0.25))}});
        lines.push_back({{"direction", figure::html_of(line.direction)},
                         {"start", line.start},
                         {"terms", std::move(terms)},
                         {"sum", line.sum},
                         {"effect", line.effect}});
    }
    return {{"title", figure::html_of(sheet->title)}, {"lines", std::move(lines)}, {"remark", sheet->remark}};
}

}  // namespace

Json Panels::of_run(const Visit& visit, const presenter::Show& show, bool held, double width, Bulk& bulk) {
    const presenter::SharedRun shown = show.results();
    if (show.panel == Panel::none) return {{"kind", "none"}};
    if (!shown) return {{"kind", "hidden"}};
    if (show.panel == Panel::plots) return plots_of(show, held, bulk);
    if (show.panel == Panel::theory) return theory_of(*shown->run, width, bulk);
    if (show.panel == Panel::energy) {
        energy_ = presenter::EnergyScale(*shown);
        return {{"kind", "energy"}};
    }
    momentum_.emplace(shown, show.options.inspection.pivot,
                      visit.axis < 0 ? std::nullopt : std::optional<std::size_t>(visit.axis));
    Json pivots = Json::array();
    for (const presenter::Pivot& pivot : presenter::pivots_of(shown->samples.front()))
        pivots.push_back(figure::plain_text(pivot.label));
    Json symbols = Json::array();
    for (const std::string_view symbol : presenter::momentum_symbols) symbols.push_back(figure::html_of(symbol));
    return {{"kind", "momentum"},
            {"pivot", std::min(show.options.inspection.pivot, pivots.size() - 1)},
            {"pivots", pivots},
            {"axis", momentum_->axis()},
            {"axes", presenter::momentum_axes(*shown)},
            {"symbols", symbols},
            {"units", presenter::momentum_units}};
}

Json Panels::of_moment(const presenter::Show& show, double t, const Picture& now) const {
    if (show.panel == Panel::none || !show.results()) return {{"kind", "none"}};
    if (show.panel == Panel::energy) return energies_at(show, t, now);
    if (show.panel == Panel::momentum) return momenta_at(show, now);
    if (show.panel == Panel::theory) return {{"kind", "theory"}, {"newton", newton_of(show, now)}};
    const Cell cell = abscissa_ == 0 ? Cell(t) : show.results()->clean_row(t).at(abscissa_);
    const double* number = std::get_if<double>(&cell);
    return {{"kind", "plots"},
            {"cursor", number ? *number * presenter::plotted_factor(show.results()->columns[abscissa_]) : 0}};
}

void Panels::trace(const presenter::Show& show) {
    std::vector runs{show.results()};
    runs.insert(runs.end(), show.ghosts.begin(), show.ghosts.end());
    const presenter::TracedRuns known = std::exchange(traces_, {});
    for (const presenter::SharedRun& run : runs) {
        const auto found = std::ranges::find(known, run, &presenter::Traces::shown);
        traces_.push_back(found != known.end() ? *found : std::make_shared<const presenter::Traces>(run));
    }
}

Json Panels::plots_of(const presenter::Show& show, bool held, Bulk& bulk) {
    trace(show);
    const std::vector<Column>& all = show.results()->columns;
    const auto along = presenter::grouped_by_unit(all, {show.options.inspection.abscissa});
    abscissa_ = along.empty() ? 0 : along.front().front();
    const Extent span = extent_of(traces_, {abscissa_});
    const Json across = axis_of(figure::plain_text(all[abscissa_].label), all[abscissa_], span);
    Json events = Json::array();
    for (const auto& [t, label] : presenter::event_marks(*show.results()->run, span.second / 40)) {
        if (t > span.first && t <= span.second && abscissa_ == 0)
            events.push_back({{"at", t}, {"label", figure::plain_text(label)}});
    }

    if (!held) extents_.clear();
    Json plots = Json::array();
    for (const std::vector<std::size_t>& columns : presenter::grouped_by_unit(all, show.plotted())) {
        const Extent own = extent_of(traces_, columns);
        Extent& extent = extents_[columns];
        extent = {std::min(extent.first, own.first), std::max(extent.second, own.second)};
        const double margin = 0.06 * (extent.second - extent.first);
        plots.push_back({{"across", across},
                         {"up", axis_of(presenter::axis_title(all, columns), all[columns.front()],
                                        {extent.first - margin, extent.second + 2 * margin})},
                         {"curves", curves_of(traces_, abscissa_, columns, bulk)},
                         {"events", events}});
        add_readings(*show.results(), columns, abscissa_ == 0, plots.back());
    }
    std::vector<std::string> plotted = show.plotted();
    std::erase_if(plotted, [&](const std::string& name) {
        return std::ranges::count(show.options.inspection.formulas, name) > 0;
    });
    return {{"kind", "plots"}, {"plots", std::move(plots)}, {"plotted", plotted}, {"abscissa", all[abscissa_].name}};
}

Json Panels::energies_at(const presenter::Show& show, double t, const Picture& now) const {
    const presenter::Energies energies = energy_.energies_at(*show.results()->run, t);
    const auto kinds = presenter::energy_rows();
    Json rows = Json::array();
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const auto [from, to] = std::minmax({energy_.place_of(0), energy_.place_of(energies.at(i))});
        rows.push_back({{"name", figure::html_of(std::string(kinds.at(i).sign) + " " + kinds.at(i).name)},
                        {"value", figure::shown_number(energies.at(i), "J")},
                        {"bars", Json::array({bar_of(from, to, kinds.at(i).colour)})}});
    }
    Json bodies = Json::array();
    for (std::size_t i = 0; i < now.bodies.size() && now.bodies.size() > 1; ++i) {
        if (i >= most_bodies && i != show.chosen_body()) continue;
        const auto [translation, rotation] = energy_.bars_of(now.bodies[i]);
        bodies.push_back({{"name", figure::html_of(now.bodies[i].label)},
                          {"value", energy_.share_in_rotation(now.bodies[i])},
                          {"bars", Json::array({bar_of(0, translation, kinds[0].colour),
                                                bar_of(translation, translation + rotation, kinds[1].colour)})}});
    }
    return {{"kind", "energy"},
            {"rows", std::move(rows)},
            {"bodies", std::move(bodies)},
            {"remark", energy_.remark(energies[presenter::total_row], now.bodies.size())}};
}

Json Panels::momenta_at(const presenter::Show& show, const Picture& now) const {
    Json lines = Json::array();
    for (const presenter::MomentumLine& line : momentum_.value().lines(now, show.chosen_body(), most_bodies)) {
        Json cells = Json::array();
        for (const std::string& cell : line.cells) cells.push_back(figure::html_of(cell));
        lines.push_back({{"cells", std::move(cells)}, {"standsOut", line.stands_out}});
    }
    return {{"kind", "momentum"}, {"lines", std::move(lines)}, {"remark", momentum_.value().remark(now)}};
}

}  // namespace spinlab::web
