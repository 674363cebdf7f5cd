#include "app/window/grain/grain_state.hpp"

#include "app/explore/grain/probe_tables.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::window {
namespace {

std::shared_ptr<const GrainMap> grain_map(grains::Experiment experiment, bool coarse, const std::stop_token& stop) {
    if (coarse) {
        experiment.sampling.points = std::min<std::int64_t>(experiment.sampling.points, 1500);
        experiment.sampling.orientations = std::min<std::int64_t>(experiment.sampling.orientations, 2);
        experiment.sampling.rolls = 1;
    }
    auto prober = std::make_shared<const grains::Prober>(std::move(experiment));
    auto survey = grains::survey(*prober, {.stop = stop});
    if (!survey) return nullptr;
    // From 0, and never so narrow that rounding would show as colour.
    ColourScale scale = survey->sample.empty() ? ColourScale() : ColourScale::fitted_to(survey->sample);
    scale.range = {0, std::max(scale.range.high, 0.1)};
    scale.open_below = false;
    scale.open_above = std::ranges::any_of(survey->sample, [&](double mu) { return mu > scale.range.high; });
    return std::make_shared<GrainMap>(GrainMap{std::move(prober), std::move(*survey), scale, coarse});
}

}  // namespace

GrainState::GrainState(Session& session)
    : session_(session), job_([this](const std::string& cause) {
          refusal_ = i18n("The map could not be worked out. %1", {cause});
          emit changed();
      }) {
    connect(&session.document, &Document::settings_changed, this, &GrainState::start);
    connect(&session.view, &ViewState::options_changed, this, &GrainState::changed);
    start();
}

void GrainState::set_clumps(OwnClumps clumps) {
    clumps_ = std::move(clumps);
    std::vector<std::string> replaced;
    for (const Setting& setting : grain_topic().settings) {
        if (is_replaced(setting.name, clumps_)) replaced.push_back(setting.name);
    }
    session_.view.set_greyed(grain_topic(), std::move(replaced));
    start();
}

void GrainState::start() {
    if (!is_grain(session_.document.topic())) return job_.drop();
    grains::Experiment experiment = grain_experiment(session_.document.settings(), clumps_);
    refusal_.clear();
    try {
        require_possible(experiment);
    } catch (const InputError& error) {
        job_.drop();
        refusal_ = error.what();
        emit changed();
        return;
    }
    job_.start([this, experiment = std::move(experiment)](const std::stop_token& stop, const LatestJob::Post& post) {
        for (const bool coarse : {true, false}) {
            const auto found = grain_map(experiment, coarse, stop);
            if (!found) return;
            post([this, found] {
                map_ = found;
                emit changed();
            });
        }
    });
    // Long enough for the coarse map, which the next move of a slider would otherwise always drop.
    job_.wait(25);
}

grains::Probe GrainState::chosen_probe() const {
    const auto& spots = map_->survey.spots;
    const auto nearest =
        std::ranges::max_element(spots, {}, [&](const auto& spot) { return spot.direction.dot(chosen_); });
    const grains::Sampling& sampling = map_->prober->experiment().sampling;
    return map_->prober->at((nearest - spots.begin()) * sampling.orientations * sampling.rolls);
}

void GrainState::choose(const Vector3& direction) {
    chosen_ = direction;
    emit changed();
}

}  // namespace spinlab::window
