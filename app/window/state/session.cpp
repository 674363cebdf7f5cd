#include "app/window/state/session.hpp"

#include "app/core/lessons/lesson.hpp"
#include "app/core/typed/typed_settings.hpp"

namespace spinlab::window {
namespace {

constexpr std::size_t longest_history = 200;

const Preset* preset_with(const Settings& settings) {
    for (const Preset& preset : settings.topic().presets) {
        if (settings.topic().settings_for(preset) == settings) return &preset;
    }
    return nullptr;
}

}  // namespace

Session::Session(const Settings& settings)
    : runner_(as_scene(settings.topic()) && is_builtin(settings.topic()) ? settings.scene() : catalogue().front()) {
    for (const Topic* each : builtin_topics()) desk_for(each == &settings.topic() ? settings : Settings(*each));
    present_ = desk_for(settings);
    connect(&runner_, &Runner::run_changed, this, [this] {
        emit run_changed();
        emit time_changed();
    });
    connect(&runner_, &Runner::progress_changed, this, &Session::view_changed);
    want_runs();
}

std::size_t Session::desk_for(const Settings& first) {
    for (std::size_t i = 0; i < desks_.size(); ++i) {
        if (&desks_[i].history.front().topic() == &first.topic()) return i;
    }
    desks_.push_back({.history = {first}, .preset = preset_with(first), .options = ViewOptions(first.topic())});
    return desks_.size() - 1;
}

std::vector<SharedTopic> Session::topics() const {
    std::vector<SharedTopic> all;
    for (const Desk& each : desks_) all.push_back(each.history.front().topic().shared());
    return all;
}

void Session::drop_guest(const Topic* kept) {
    const auto goes = [&](const Topic& each) { return &each != kept && !is_builtin(each); };
    if (goes(topic())) choose_topic(catalogue().front());
    const Settings present = settings();
    const bool dropped =
        std::erase_if(desks_, [&](const Desk& each) { return goes(each.history.front().topic()); }) > 0;
    present_ = desk_for(present);
    if (dropped) emit topics_changed();
}

void Session::choose_topic(const Topic& chosen) {
    if (&chosen == &topic()) return;
    present_ = desk_for(Settings(chosen));
    time_ = 0;
    emit topic_changed();
    start_run();
    emit time_changed();
    emit view_changed();
    emit opened();
}

const std::string& Session::sentence() const {
    if (!desk().sentence.empty()) return desk().sentence;
    return preset() ? preset()->what_to_watch : topic().summary;
}

void Session::open(const Settings& settings, std::string sentence) {
    const bool other_scene = &settings.topic() != &topic();
    const std::size_t known = desks_.size();
    present_ = desk_for(settings);
    if (desks_.size() != known) emit topics_changed();
    remember(settings);
    desk().preset = preset_with(settings);
    desk().sentence = std::move(sentence);
    time_ = 0;
    if (other_scene) emit topic_changed();
    start_run();
    emit time_changed();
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
    if (&next.topic() != &topic() || next == settings()) return std::nullopt;
    remember(next);
    start_run();
    return std::nullopt;
}

void Session::drag(std::initializer_list<std::pair<std::string_view, double>> targets) {
    Settings next = settings();
    for (const auto& [name, target] : targets) {
        if (topic().find_setting(name)) next = moved_toward(next, name, target);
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
    time_ = std::clamp(t, 0.0, is_current() ? shown()->run->end() : settings().duration);
    emit time_changed();
}

void Session::set_options(const ViewOptions& options) {
    const ViewOptions before = std::exchange(desk().options, options);
    if (before.viewpoint != options.viewpoint) want_runs();
    if (before != options) emit view_changed();
    if (before.concealed != options.concealed) set_time(0);
}

void Session::set_recording(std::optional<Recording> recording) {
    desk().measured = recording ? std::make_shared<Measured>(std::move(*recording), settings().scene()) : nullptr;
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
    std::vector<Settings> ghosts = desk().ghosts;
    ghosts.push_back(pinned);
    set_ghosts(ghosts);
}

void Session::set_ghosts(const std::vector<Settings>& ghosts) {
    std::vector<Settings> newest;
    for (const Settings& ghost : ghosts) {
        std::erase(newest, ghost);
        if (newest.size() == most_ghosts) newest.erase(newest.begin());
        newest.push_back(ghost);
    }
    desk().ghosts = std::move(newest);
    want_runs();
    emit view_changed();
}

void Session::reveal_every_scene() {
    for (Desk& each : desks_) each.options.concealed = false;
    emit view_changed();
}

void Session::want_runs() {
    if (scene())
        runner_.want(settings(), desk().ghosts, options().viewpoint);
    else
        runner_.rest();
}

void Session::start_run() {
    want_runs();
    emit settings_changed();
}

}  // namespace spinlab::window
