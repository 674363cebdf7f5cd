#include "app/window/lab/laying.hpp"

#include "app/lab/models/filmed_track.hpp"
#include "app/lab/models/proposals.hpp"
#include "app/lessons/gallery/gallery.hpp"
#include "app/lessons/recording/trials.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab::window {

void take_settings(Session& session, const Settings& settings) {
    Document& document = session.document;
    const MechanismScene* own = as_own_mechanism(document.topic());
    if (&settings.topic() == &document.topic())
        document.change(settings);
    else if (own)
        document.revise(settings);
    else
        document.open(settings);
}

void change_recording(Session& session, const Recording& recording) {
    Document& document = session.document;
    if (shapes_track(recording, document.topic()) && !document.dragging()) {
        const Settings traced = with_filmed_track(document.settings(), recording);
        if (as_mechanism(traced.topic())->mechanism() != as_mechanism(document.topic())->mechanism())
            take_settings(session, traced);
    }
    document.set_recording(recording);
}

namespace {

/// Makes the run long enough for the recording, and shows its data.
void cover_recording(Session& session) {
    const SharedMeasured measured = session.document.measured();
    const Recording& recording = measured->recording;
    Settings settings = session.document.settings();
    const double span = (recording.stretch.high - recording.time_zero) * size_of_unit(recording.time_unit);
    // Past the points, nothing is known of a filmed track.
    const double shortest = has_filmed_track(settings.topic()) ? duration_limits.low : settings.duration;
    settings.duration = std::clamp(span, shortest, duration_limits.high);
    session.document.change(settings);
    ViewOptions view = session.view.options();
    std::vector<std::string> matched;
    for (const Match& match : recording.matches) matched.push_back(match.column);
    if (!matched.empty()) view.plotted = matched;
    session.view.set_options(view);
    session.view.set_panel(Panel::data);
}

}  // namespace

void start_recording(Session& session, const Recording& recording) {
    change_recording(session, with_proposed_matches(recording, session.document.settings()));
    cover_recording(session);
}

void add_trial(Session& session, const Topic& topic, const Recording& recording) {
    Document& document = session.document;
    document.choose_topic(topic);
    const Recording& before = document.measured()->recording;
    std::vector<Recording> trials = trials_of(before);
    const std::size_t shown = trials.size();
    Recording added = recording;
    added.errors = before.errors;
    if (before.scale) added.choose_scale(*before.scale);
    std::ranges::move(trials_of(with_proposed_matches(added, document.settings())), std::back_inserter(trials));
    change_recording(session, as_trials(std::move(trials), shown));
    cover_recording(session);
}

SharedTopic topic_for(const Document& document, const LabModel& model) {
    SharedTopic topic = topic_named(model.scene).shared();
    // A track that has been filmed before is shaped anew, so that the list of scenes does not fill up with them.
    for (const SharedTopic& each : document.topics()) {
        if (as_own_mechanism(*each) && lab_model_of(*each) == &model) topic = each;
    }
    return topic;
}

void take_model(Session& session, const LabModel& model, const Recording& recording) {
    Document& document = session.document;
    const SharedTopic before = document.topic().shared();
    const SharedTopic topic = topic_for(document, model);
    try {
        const Settings first(*topic);
        const Recording proposed = with_proposed_matches(recording, first);
        if (shapes_track(proposed, *topic) && is_in_gallery(*topic))
            document.open(with_filmed_track(first, proposed));
        else
            document.choose_topic(*topic);
        start_recording(session, recording);
    } catch (const InputError&) {
        document.choose_topic(*before);
        throw;
    }
    // The work has moved on, so what it leaves behind is not asked about.
    const SharedMeasured left = document.measured_on(*before);
    if (left && left->recording.table == recording.table && before.get() != &document.topic())
        document.mark_recording(*before, false);
}

}  // namespace spinlab::window
