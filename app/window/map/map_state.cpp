#include "app/window/map/map_state.hpp"

#include <cmath>

#include "app/presenter/controls/slider_scale.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

// One more than a multiple of the coarsest stride, so that every pass reaches the far edges.
constexpr int map_columns = 161;
constexpr int map_rows = 81;

/// The slider's range, widened to a round end if the value is past it.
SweepAxis map_axis_for(const Setting& setting, double value, int count) {
    Range range = setting.slider;
    const double step = round_step((std::max(range.high, value) - std::min(range.low, value)) / 10);
    if (value < range.low) range.low = std::max(setting.limits.low, snapped(value - step, step));
    if (value > range.high) range.high = std::min(setting.limits.high, snapped(value + step, step));
    return {setting, range.low, range.high, count};
}

bool is_drawable(const MapChoice& chosen, const Scene& scene) {
    const auto is_number = [&](std::string_view name) {
        return scene.find_setting(name) && scene.find_setting(name)->choices.empty();
    };
    const bool has_outcome = std::ranges::find(scene.outcomes, chosen.outcome, &Column::name) != scene.outcomes.end();
    return has_outcome && is_number(chosen.across) && is_number(chosen.up) && chosen.across != chosen.up;
}

/// Each thread holds a run, and a long one takes tens of megabytes, so on many cores the memory would have no bound.
int threads_for(const Settings& settings) {
    constexpr double longest_small_run = 200;
    constexpr int most_large_runs = 4;
    return settings.duration <= longest_small_run ? core_count() : std::min(core_count(), most_large_runs);
}

}  // namespace

MapState::MapState(Session& session)
    : session_(session),
      job_(
          [this](const std::string& cause) {
              problem_ = ui("The map could not be worked out. %1", {cause});
              emit changed();
          },
          LatestJob::Priority::low) {
    connect(&session.document, &Document::topic_changed, this, &MapState::follow_session);
    connect(&session.document, &Document::settings_changed, this, &MapState::follow_session);
    connect(&session.view, &ViewState::options_changed, this, &MapState::follow_session);
    follow_session();
}

bool MapState::has_map() const { return sweep_ && &sweep_->scene() == session_.document.scene(); }

bool MapState::can_have_map() const {
    const Scene* scene = session_.document.scene();
    return scene && is_drawable(choice(), *scene);
}

MapChoice MapState::choice() const {
    const Scene& scene = *session_.document.scene();
    const MapChoice& chosen = session_.view.options().map;
    return is_drawable(chosen, scene) ? chosen : scene.map;
}

Sweep MapState::wanted_sweep() const {
    const Settings& settings = session_.document.settings();
    const Setting& across = *settings.topic().find_setting(choice().across);
    const Setting& up = *settings.topic().find_setting(choice().up);
    // Widened axes stay for as long as the map does, or they would shrink under the dot as it is dragged.
    const auto still_serves = [&](const SweepAxis& axis, const Setting& setting) {
        const double value = settings[setting.name];
        return &axis.setting() == &setting && value >= axis.range().low && value <= axis.range().high;
    };
    if (sweep_ && still_serves(sweep_->axes()[0], across) && still_serves(sweep_->axes()[1], up) &&
        Sweep(settings, sweep_->axes()) == *sweep_)
        return *sweep_;
    return {settings,
            {map_axis_for(across, settings[across.name], map_columns), map_axis_for(up, settings[up.name], map_rows)}};
}

void MapState::follow_session() {
    if (!can_have_map()) {
        job_.drop();
        started_ = false;
        // The map of a lesson's own scene is not kept, since that scene may be dropped.
        if (sweep_ && !is_builtin(sweep_->scene())) {
            shading_.reset();
            map_.reset();
            sweep_.reset();
        }
        emit changed();
        return;
    }
    if (Sweep wanted = wanted_sweep(); wanted != sweep_) {
        job_.drop();
        started_ = false;
        sweep_ = std::move(wanted);
        map_.reset();
        problem_.clear();
    }
    const std::vector<Column>& outcomes = session_.document.scene()->outcomes;
    const std::size_t outcome = std::ranges::find(outcomes, choice().outcome, &Column::name) - outcomes.begin();
    const bool concealed = !session_.results();
    if (std::exchange(outcome_, outcome) != outcome || !map_ || !shading_ || concealed) shade();

    const bool needed = watched_ && !concealed && !(map_ && map_->is_finished());
    if (needed && !started_) start();
    if (!needed) job_.drop();
    started_ = needed;
    emit changed();
}

void MapState::shade() {
    shading_.reset();
    if (map_ && session_.results()) shading_.emplace(map_, outcome_);
}

void MapState::start() {
    problem_.clear();
    job_.start([this, sweep = *sweep_, so_far = map_, threads = threads_for(session_.document.settings())](
                   const std::stop_token& stop, const LatestJob::Post& post) {
        SweepMap map = so_far ? *so_far : SweepMap(sweep);
        while (!map.is_finished() && map.refine({threads, stop})) {
            post([this, found = std::make_shared<const SweepMap>(map)] {
                map_ = found;
                shade();
                emit changed();
            });
        }
    });
}

void MapState::set_watched(bool watched) {
    watched_ = watched;
    follow_session();
}

void MapState::settle() { job_.wait(-1); }

}  // namespace spinlab::window
