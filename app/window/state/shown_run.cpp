#include "app/window/state/shown_run.hpp"

#include <map>

#include "app/lessons/gallery/gallery.hpp"

namespace spinlab::window {
namespace {

/// Below this share of the run's largest value in the same unit, a number is shown as 0.
constexpr double rounding = 1e-12;

}  // namespace

ShownRun::ShownRun(std::shared_ptr<const Run> motion, int chosen_viewpoint)
    : run(std::move(motion)),
      viewpoint(chosen_viewpoint),
      stage(run->stage(viewpoint)),
      contacts(run->contacts()),
      approximate_stretches(run->approximate_stretches()),
      warnings(run->warnings()),
      remark(run->remark()),
      columns(run->scene().all_columns()),
      outcomes(run->outcomes()) {
    std::vector<double> times;
    for (int i = 0; i <= sample_at_end; ++i) times.push_back(run->end() * (1.0 * i / sample_at_end));
    // Forces and speeds often peak just before or after an event.
    for (const Event& event : std::span(run->events()).first(std::min<std::size_t>(run->events().size(), 6))) {
        if (event.t > 0) times.insert(times.end(), {event.t * (1 - 1e-9), event.t});
    }
    std::map<std::string_view, double> largest;
    for (const double t : times) {
        samples.push_back(run->picture(t, viewpoint));
        for (std::size_t i = 0; const Cell& cell : run->row(t)) {
            double& magnitude = largest[columns[i++].unit];
            if (const auto* number = std::get_if<double>(&cell)) magnitude = std::max(magnitude, std::abs(*number));
        }
    }
    for (const Column& column : columns) magnitudes_.push_back(largest[column.unit]);
    for (std::size_t i = 0; const Column& outcome : run->scene().outcomes) {
        auto* number = std::get_if<double>(&outcomes.at(i++));
        if (number && std::abs(*number) < rounding * largest[outcome.unit]) *number = 0;
    }
}

Regime ShownRun::sole_regime(double t) const {
    if (contacts.size() != 1) return Regime::free;
    const std::vector<Stretch>& stretches = contacts.front().stretches;
    return std::prev(std::ranges::upper_bound(stretches.begin() + 1, stretches.end(), t, {}, &Stretch::start))->regime;
}

void remove_forces(Picture& picture) {
    std::erase_if(picture.arrows, std::mem_fn(&Arrow::is_load));
    picture.free_body.clear();
    for (RigidBody& body : picture.bodies) body.loads.clear();
}

ShownRun ShownRun::start_alone() const {
    ShownRun start = *this;
    Picture first = samples.front();
    remove_forces(first);
    start.samples.assign(sample_at_end + 1, first);
    start.stage.tracks.clear();
    if (is_builtin(run->scene())) return start;
    // A mechanism's landmarks are the corners of all that its run reaches, so its ropes and springs take their place.
    start.stage.landmarks.clear();
    std::vector<Line> lines = first.lines;
    // The gallery's tracks are cut to what is needed, and a question about a loop must show the loop.
    if (is_in_gallery(run->scene())) lines.insert(lines.end(), stage.lines.begin(), stage.lines.end());
    for (const Line& line : lines)
        start.stage.landmarks.insert(start.stage.landmarks.end(), line.points.begin(), line.points.end());
    return start;
}

std::vector<Cell> ShownRun::clean_row(double t) const {
    std::vector<Cell> row = run->row(t);
    for (std::size_t i = 1; i < row.size(); ++i) {
        auto* number = std::get_if<double>(&row[i]);
        if (number && std::abs(*number) < rounding * magnitudes_[i]) *number = 0;
    }
    return row;
}

}  // namespace spinlab::window
