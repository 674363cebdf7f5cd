#include "app/window/workbench/bench_figure.hpp"

#include "app/presenter/wording.hpp"
#include "app/window/support/look.hpp"
#include "scenes/mechanisms/mechanism_run.hpp"
#include "scenes/mechanisms/picture/standstill.hpp"

namespace spinlab::window {
namespace {

figure::Subject subject_without_samples(const Bench& bench, const FlatLens& lens,
                                        const mechanism::Proportions& proportions, const SharedRun& results,
                                        bool runs) {
    figure::Subject subject{
        .stage = {.ground = std::nullopt, .elevation = 0, .is_planar = true, .is_framed_by_landmarks = true},
        .has_heading = false,
        .has_legend = false};
    for (const mechanism::Solid& solid : bench.shown().assembly().solids) {
        // A run draws the tracks that bodies carry.
        if (solid.is_track() && (!runs || solid.carrier == ""))
            add_track(solid, 1, lens.view(), proportions, subject.stage.lines);
    }
    if (results) subject.stage.tracks = results->stage.tracks;
    return subject;
}

/// Those of what has been dragged away stay, faintly, until the new ones are found.
void fade_tracks(figure::Figure& figure) {
    for (figure::Item& item : figure.items) {
        if (item.role != figure::Item::Role::trail) continue;
        for (figure::Path& path : item.paths) path.stroke = figure::with_opacity(path.stroke, 0.35);
    }
}

}  // namespace

figure::Figure BenchFigure::of(const Bench& bench, const FlatLens& lens) {
    constexpr double pixels_in_a_symbol_unit = 6;
    const mechanism::Proportions proportions{pixels_in_a_symbol_unit * look().scale() * lens.pixel};
    const SharedRun& found = bench.found().shown;
    const auto* run =
        found && bench.is_current() ? dynamic_cast<const mechanism::MechanismRun*>(found->run.get()) : nullptr;
    presenter::Show show = bench.session().show(found);
    show.options.apart = false;
    show.options.inspection.body.clear();
    show.panel = Panel::none;
    const auto sample_at = [&](double t) -> figure::Sample {
        if (!run) return {0, picture_at_start(bench.shown().assembly(), proportions)};
        return {t, show.presented(run->scenery().picture_at_scale(std::min(t, run->end()), proportions.unit))};
    };

    // An applied force ends at its handle, unless all forces are on show.
    const workbench::Scale& scale = bench.scale();
    const figure::Viewport viewport{from_qt(lens.size), figure_theme(), lens.camera(), false,
                                    show.options.free_body && run ? 0 : scale.body / scale.force / lens.pixel};
    const std::pair view(show.options, show.is_at_question);
    const std::vector<SharedRun> ghosts = run ? show.shown_ghosts() : std::vector<SharedRun>();
    if (!run || !layout_ || ghosts_ != ghosts || run_.lock() != found || view_ != view ||
        layout_->viewport() != viewport) {
        figure::Subject subject =
            subject_without_samples(bench, lens, proportions, show.revealed(found), run != nullptr);
        for (const SharedRun& ghost : ghosts)
            subject.ghosts.push_back({{ghost, &ghost->stage}, presenter::ghost_colour(subject.ghosts.size())});
        ghosts_ = ghosts;
        subject.has_values = run && show.results();
        const std::size_t count = run && !show.is_at_question && !bench.is_trying() ? found->sample_times.size() : 1;
        for (std::size_t i = 0; i < count; i += 2)
            subject.samples.push_back(sample_at(i == 0 ? 0 : found->sample_times[i]));
        layout_ = figure::Layout(std::make_shared<const figure::Subject>(std::move(subject)), viewport);
        run_ = run ? found : nullptr;
        view_ = view;
    }
    figure::Moment moment{sample_at(bench.session().clock.time())};
    for (const SharedRun& ghost : ghosts) moment.ghosts.push_back(ghost->run->picture(moment.t, 0));
    figure::Figure figure = layout_->figure_at(moment);
    if (!bench.is_current()) fade_tracks(figure);
    return figure;
}

}  // namespace spinlab::window
