#include "app/window/state/session.hpp"

#include "app/core/lesson.hpp"
#include "app/core/typed_settings.hpp"

namespace spinlab::window {
namespace {

constexpr std::size_t longest_history = 200;

const Preset* preset_with(const Settings& settings) {
    for (const Preset& preset : settings.scene().presets) {
        if (settings.scene().settings_for(preset) == settings) return &preset;
    }
    return nullptr;
}

}  // namespace

Session::Session(const Settings& settings)
    : scene_(&settings.scene()),
      shown_(std::make_shared<ShownRun>(run(scene_->moves() ? settings : Settings(catalogue().front())), 0)) {
    for (const Scene& scene : all_scenes()) {
        const Settings first = &scene == scene_ ? settings : Settings(scene);
        desks_.emplace(&scene, Desk{.history = {first}, .preset = preset_with(first), .options = ViewOptions(scene)});
    }
}

void Session::choose_scene(const Scene& scene) {
    if (&scene == scene_) return;
    scene_ = &scene;
    time_ = 0;
    emit scene_changed();
    start_run();
    emit view_changed();
    emit opened();
}

const std::string& Session::sentence() const {
    if (!desk().sentence.empty()) return desk().sentence;
    return preset() ? preset()->what_to_watch : scene_->summary;
}

void Session::open(const Settings& settings, std::string sentence) {
    const bool other_scene = std::exchange(scene_, &settings.scene()) != &settings.scene();
    remember(settings);
    desk().preset = preset_with(settings);
    desk().sentence = std::move(sentence);
    time_ = 0;
    if (other_scene) emit scene_changed();
    start_run();
    emit view_changed();
    emit opened();
}

void Session::remember(const Settings& next) {
    if (next == settings()) return;
    auto& history = desk().history;
    history.erase(history.begin() + static_cast<long>(desk().position) + (drag_has_entry_ ? 0 : 1), history.end());
    history.push_back(next);
    if (history.size() > longest_history) history.erase(history.begin());
    desk().position = history.size() - 1;
    drag_has_entry_ = dragging_;
}

std::optional<Refusal> Session::change(const Settings& next) {
    if (auto refused = next.refusal()) return refused;
    if (&next.scene() != scene_ || next == settings()) return std::nullopt;
    remember(next);
    start_run();
    return std::nullopt;
}

void Session::drag(std::initializer_list<std::pair<std::string_view, double>> targets) {
    Settings next = settings();
    for (const auto& [name, target] : targets) {
        if (scene_->find_setting(name)) next = moved_toward(next, name, target);
    }
    change(next);
}

void Session::set_dragging(bool dragging) {
    dragging_ = dragging;
    drag_has_entry_ = false;
    emit view_changed();
}

void Session::undo() {
    if (!can_undo() || dragging_) return;
    --desk().position;
    start_run();
}

void Session::redo() {
    if (!can_redo() || dragging_) return;
    ++desk().position;
    start_run();
}

void Session::set_time(double t) {
    time_ = std::clamp(t, 0.0, is_current() ? shown_->run->end() : settings().duration);
    emit time_changed();
}

void Session::set_options(const ViewOptions& options) {
    const ViewOptions before = std::exchange(desk().options, options);
    if (before.viewpoint != options.viewpoint) {
        for (SharedRun& ghost : desk().ghosts) ghost = std::make_shared<ShownRun>(ghost->run, options.viewpoint);
        start_run();
    }
    if (before != options) emit view_changed();
    if (before.concealed != options.concealed) set_time(0);
}

void Session::set_recording(std::optional<Recording> recording) {
    desk().measured = recording ? std::make_shared<Measured>(std::move(*recording), *scene_) : nullptr;
    emit view_changed();
}

void Session::set_clumps(OwnClumps clumps) {
    clumps_ = std::move(clumps);
    emit settings_changed();
}

void Session::set_panel(Panel panel) {
    if (std::exchange(panel_, panel) != panel) emit view_changed();
}

void Session::pin_ghost(const Settings& pinned) {
    auto& ghosts = desk().ghosts;
    std::erase_if(ghosts, [&](const SharedRun& ghost) { return ghost->run->settings() == pinned; });
    if (ghosts.size() == most_ghosts) ghosts.erase(ghosts.begin());
    const bool at_hand = shown_->run->settings() == pinned && shown_->viewpoint == options().viewpoint;
    ghosts.push_back(at_hand ? shown_ : std::make_shared<ShownRun>(run(pinned), options().viewpoint));
    emit view_changed();
}

void Session::set_ghosts(const std::vector<Settings>& ghosts) {
    desk().ghosts.clear();
    for (const Settings& ghost : ghosts) pin_ghost(ghost);
    emit view_changed();
}

void Session::reveal_every_scene() {
    for (auto& [scene, each] : desks_) each.options.concealed = false;
    emit view_changed();
}

void Session::start_run() {
    if (!scene_->moves()) {
        job_.drop();
        emit settings_changed();
        return;
    }
    job_.start([this, wanted = settings(), viewpoint = options().viewpoint](const std::stop_token& stop,
                                                                            const LatestJob::Post& post) {
        std::shared_ptr<const Run> motion = run(wanted, stop);
        if (stop.stop_requested()) return;
        post([this, found = std::make_shared<const ShownRun>(std::move(motion), viewpoint)] {
            shown_ = found;
            emit run_changed();
            emit time_changed();
        });
    });
    // Nearly every run is ready by then, and is shown in the same frame as the control that asked for it.
    job_.wait(12);
    emit settings_changed();
}

}  // namespace spinlab::window
