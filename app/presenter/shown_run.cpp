#include "app/presenter/shown_run.hpp"

#include <algorithm>
#include "app/figure/text/numbers.hpp"
#include "app/lessons/column_formula.hpp"
#include "scenes/mechanisms/mechanism_run.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab::presenter {
namespace {

std::vector<double> times_to_sample(const Run& run, std::size_t bodies) {
    const int count = bodies > 12 ? 8 : 30;
    std::vector<double> times{run.end()};
    // Uneven steps do not keep time with a swing.
    for (int i = 0; i < count; ++i) times.push_back(run.end() * (i + 0.3 * std::sin(2.4 * i)) / count);
    // Forces and speeds often peak just before or after an event.
    for (const Event& event : std::span(run.events()).first(std::min<std::size_t>(run.events().size(), count / 6))) {
        if (event.t > 0) times.insert(times.end(), {event.t * (1 - 1e-9), event.t});
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

// A wedge that never turns has only rounding for a spin, so that cannot be judged by itself. The bodies' mass and size
// and the pace of the motion give each unit a size.
void add_natural_sizes(std::map<std::string_view, double>& magnitudes, std::span<const Picture> samples) {
    double length = 0;
    for (const Shape& shape : samples.front().shapes) {
        length = std::max(
            length, shape.corners.empty() ? shape.size.maxCoeff() : shape.corners.front().norm() * shape.size.x());
    }
    double mass = 0;
    double pace = 0;
    for (const Picture& picture : samples) {
        for (const RigidBody& body : picture.bodies) {
            mass = std::max(mass, body.mass);
            if (length > 0) pace = std::max({pace, body.velocity.norm() / length, body.spin.norm()});
            for (const Arrow& load : body.loads) {
                double& largest = magnitudes[figure::unit_of(load.quantity)];
                largest = std::max(largest, load.value.norm());
            }
        }
    }
    if (mass * length > 0) pace = std::max(pace, std::sqrt(magnitudes["N"] / mass / length));
    const double speed = length * pace;
    const std::array<std::pair<std::string_view, double>, 11> natural{{{"m", length},
                                                                       {"m/s", speed},
                                                                       {"m/s²", speed * pace},
                                                                       {"rad", 1},
                                                                       {"rad/s", pace},
                                                                       {"rad/s²", pace * pace},
                                                                       {"kg m/s", mass * speed},
                                                                       {"kg m²/s", mass * length * speed},
                                                                       {"N m", magnitudes["N"] * length},
                                                                       {"J", mass * speed * speed},
                                                                       {"W", magnitudes["N"] * speed}}};
    for (const auto& [unit, size] : natural) magnitudes[unit] = std::max(magnitudes[unit], size);
}

}  // namespace

Outlook Outlook::of(const ViewOptions& view) {
    const Inspection& own = view.inspection;
    return {view.viewpoint,
            own.formulas,
            own.marks,
            own.zoom,
            own.cursors,
            own.cursors ? view.plotted : std::vector<std::string>(),
            own.cursors ? own.body : ""};
}

ShownRun::ShownRun(std::shared_ptr<const Run> motion, Outlook chosen)
    : run(std::move(motion)),
      outlook(std::move(chosen)),
      stage(run->stage(outlook.viewpoint)),
      samples{run->picture(0, outlook.viewpoint)},
      contacts(run->contacts()),
      approximate_stretches(run->approximate_stretches()),
      warnings(run->warnings()),
      remark(run->remark()),
      columns(run->scene().all_columns()),
      outcomes(run->outcomes()),
      plotted(run->scene().plotted),
      readouts(run->scene().readouts),
      headline(run->scene().headline) {
    sample_times = times_to_sample(*run, samples.front().bodies.size());
    for (const double t : std::span(sample_times).subspan(1)) samples.push_back(run->picture(t, outlook.viewpoint));
    std::vector<std::vector<Cell>> rows{run->row(run->end())};
    for (std::size_t i = 0; i < sample_times.size(); i += 2) rows.push_back(run->row(sample_times[i]));
    for (std::size_t i = 0; i < columns.size(); ++i) {
        double& magnitude = magnitudes_[columns[i].unit];
        for (const std::vector<Cell>& row : rows) {
            if (const auto* number = std::get_if<double>(&row[i])) magnitude = std::max(magnitude, std::abs(*number));
        }
    }
    add_natural_sizes(magnitudes_, samples);
    for (const Column& column : columns) column_roundings_.push_back(rounding_in(column.unit));
    for (Picture& picture : samples) clean(picture);
    for (std::size_t i = 0; const Column& outcome : run->scene().outcomes) {
        auto* number = std::get_if<double>(&outcomes.at(i++));
        if (number && std::abs(*number) < rounding_in(outcome.unit)) *number = 0;
    }
    if (as_own_mechanism(run->scene())) feature_what_changes(rows);
    read_plots();
}

// A formula may have no value with the present settings. It is then left out.
void ShownRun::read_plots() {
    const auto heading_of = [&](const std::string& name) {
        const auto own = std::ranges::find(columns, name, &Column::name);
        return own == columns.end() ? Column{name, {}, name} : *own;
    };
    const auto attempt = [](const auto& work) {
        try {
            work();
        } catch (const InputError&) {
            return;
        }
    };
    for (const std::string& formula : outlook.formulas) {
        if (std::ranges::count(columns, formula, &Column::name) > 0) continue;
        attempt([&] {
            formulas_.push_back(formula_of_columns(formula, run->settings()));
            columns.push_back(heading_of(formula));
        });
    }
    for (const PlotMark& mark : outlook.marks)
        attempt([&] { marks.push_back(read_mark(*run, mark, heading_of(mark.of))); });
    if (!outlook.cursors) return;
    for (const std::string& name : plotted_for(outlook.plotted, outlook.body))
        attempt([&] { spans.push_back(read_span(*run, *outlook.cursors, heading_of(name))); });
}

std::vector<std::string> ShownRun::plotted_for(const std::vector<std::string>& wanted, std::string_view body) const {
    std::vector<std::string> names;
    for (const Column& column : columns) {
        const bool is_rate = column.unit == "m/s" || column.unit == "rad/s";
        if (is_rate && !column.part.empty() && column.part == body) names.push_back(column.name);
    }
    if (names.empty()) names = wanted == run->scene().plotted ? plotted : wanted;
    for (const std::string& formula : outlook.formulas) {
        if (std::ranges::count(names, formula) == 0) names.push_back(formula);
    }
    return names;
}

const std::vector<std::pair<double, Picture>>& ShownRun::film() const {
    std::call_once(has_film_, [&] {
        const std::vector<double> times = run->times_to_draw();
        const std::size_t count = std::min<std::size_t>(times.size(), samples.front().bodies.size() > 12 ? 120 : 500);
        for (std::size_t i = 0; i < count; ++i) {
            const double t = times[i * (times.size() - 1) / std::max<std::size_t>(count - 1, 1)];
            Picture whole = clean_picture(t);
            std::erase_if(whole.shapes, [](const Shape& shape) { return !shape.body; });
            film_.emplace_back(t, Picture{.shapes = std::move(whole.shapes), .bodies = std::move(whole.bodies)});
        }
    });
    return film_;
}

// How fast a body ends up that has fallen off everything says nothing of the mechanism.
void ShownRun::feature_what_changes(std::span<const std::vector<Cell>> rows) {
    const auto* own = dynamic_cast<const mechanism::MechanismRun*>(run.get());
    if (!own) return;
    const auto changes = [&](const std::string& name) {
        const auto column = static_cast<std::size_t>(std::ranges::find(columns, name, &Column::name) - columns.begin());
        return column < columns.size() && std::ranges::any_of(rows, [&](const std::vector<Cell>& row) {
                   const auto* number = std::get_if<double>(&row[column]);
                   const auto* last = std::get_if<double>(&rows.front()[column]);
                   return number && last && std::abs(*number - *last) > 1e3 * column_roundings_[column];
               });
    };
    const std::vector<RigidBody>& bodies = samples.front().bodies;
    std::vector<std::string> changing;
    std::vector<std::string> results;
    for (const Column& column : columns) {
        const auto body = std::ranges::find(bodies, column.part, &RigidBody::name);
        if (body == bodies.end() || changing.size() == 3 || column.name != body->name + "_speed") continue;
        const std::string spin = body->name + "_omega";
        const bool prefers_spin = std::ranges::count(plotted, spin) > 0 || !changes(column.name);
        if (body->mass == 0 || !(changes(column.name) || changes(spin))) continue;
        changing.push_back(prefers_spin && changes(spin) ? spin : column.name);
        if (!own->scenery().loses(body - bodies.begin())) results.push_back("final_" + changing.back());
    }
    if (changing.empty()) return;
    std::erase_if(headline, [](const std::string& name) { return name.starts_with("final_"); });
    headline.insert(headline.end(), results.begin(), results.end());
    if (headline.empty()) headline = {"final_heat"};
    std::erase_if(readouts, [&](const std::string& name) { return std::ranges::count(plotted, name) > 0; });
    readouts.insert(readouts.end(), changing.begin(), changing.end());
    readouts.resize(std::min<std::size_t>(readouts.size(), 3));
    plotted = std::move(changing);
}

double ShownRun::rounding_in(std::string_view unit) const { return 1e-12 * magnitude_of(unit); }

double ShownRun::magnitude_of(std::string_view unit) const {
    const auto magnitude = magnitudes_.find(unit);
    return magnitude == magnitudes_.end() ? 0 : magnitude->second;
}

std::vector<Cell> ShownRun::clean_row(double t) const {
    std::vector<Cell> row = run->row(t);
    for (std::size_t i = 1; i < row.size(); ++i) {
        auto* number = std::get_if<double>(&row[i]);
        if (number && std::abs(*number) < column_roundings_[i]) *number = 0;
    }
    for (const mechanism::Expression& formula : formulas_) row.push_back(value_in_row(formula, row));
    return row;
}

void ShownRun::clean(Picture& picture) const {
    // Forces come from equations that magnify rounding.
    const double least_force = 100 * rounding_in("N");
    const double least_speed = rounding_in("m/s");
    const double least_spin = rounding_in("rad/s");
    const auto is_rounding = [&](const Arrow& arrow) {
        return arrow.value.norm() <
               (arrow.quantity == Quantity::force ? least_force : 100 * rounding_in(figure::unit_of(arrow.quantity)));
    };
    for (Arrow& arrow : picture.arrows) {
        if (is_rounding(arrow)) arrow.value.setZero();
    }
    for (RigidBody& body : picture.bodies) {
        std::erase_if(body.loads, is_rounding);
        body.velocity = (body.velocity.array().abs() < least_speed).select(0, body.velocity);
        body.spin = (body.spin.array().abs() < least_spin).select(0, body.spin);
    }
}

Picture ShownRun::clean_picture(double t) const {
    Picture picture = run->picture(t, outlook.viewpoint);
    clean(picture);
    return picture;
}

}  // namespace spinlab::presenter
