#include "app/window/state/document.hpp"

#include "app/lessons/gallery/gallery.hpp"
#include "app/lessons/lesson.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/presenter/steps.hpp"
#include "app/workbench/design.hpp"

namespace spinlab::window {
namespace {

constexpr std::size_t longest_history = 200;

}  // namespace

Document::Document(const Settings& settings) {
    for (const Topic* each : builtin_topics()) workspace_for(each == &settings.topic() ? settings : Settings(*each));
    go_to(settings);
}

std::size_t Document::workspace_for(const Settings& first) {
    for (std::size_t i = 0; i < workspaces_.size(); ++i) {
        if (&workspaces_[i].topic() == &first.topic()) return i;
    }
    workspaces_.push_back({.history = {first}, .preset = presenter::preset_with(first)});
    return workspaces_.size() - 1;
}

const Document::Workspace* Document::find_workspace(const Topic& sought) const {
    const auto found =
        std::ranges::find_if(workspaces_, [&](const Workspace& each) { return &each.topic() == &sought; });
    return found == workspaces_.end() ? nullptr : &*found;
}

SharedMeasured Document::measured_on(const Topic& sought) const {
    const Workspace* found = find_workspace(sought);
    return found ? found->measured : nullptr;
}

std::optional<Settings> Document::settings_on(const Topic& sought) const {
    const Workspace* found = find_workspace(sought);
    return found ? std::optional(found->history[found->position]) : std::nullopt;
}

bool Document::has_unsaved_recording(const Topic& sought) const {
    const Workspace* found = find_workspace(sought);
    return found && found->recording_is_unsaved;
}

void Document::go_to(const Settings& first) {
    const std::size_t known = workspaces_.size();
    const std::size_t index = workspace_for(first);
    if (workspaces_.size() != known) emit topics_changed();
    present_ = index;
}

std::vector<SharedTopic> Document::topics() const {
    std::vector<SharedTopic> all;
    all.reserve(workspaces_.size());
    for (const Workspace& each : workspaces_) all.push_back(each.topic().shared());
    return all;
}

bool Document::remembers(const Topic& sought) const {
    const auto is_of_it = [&](const Settings& each) { return &each.topic() == &sought; };
    return std::ranges::any_of(workspaces_,
                               [&](const Workspace& each) { return std::ranges::any_of(each.history, is_of_it); });
}

void Document::drop_brought_topics(std::initializer_list<const Topic*> kept) {
    const auto goes = [&](const Workspace& each) {
        return std::ranges::count(kept, &each.topic()) == 0 && !is_builtin(each.topic()) &&
               !is_in_gallery(each.topic()) && !(each.measured && each.recording_is_unsaved);
    };
    if (goes(workspace())) choose_topic(catalogue().front());
    const Settings present = settings();
    if (std::erase_if(workspaces_, goes) == 0) return;
    present_ = workspace_for(present);
    emit topics_changed();
}

void Document::choose_topic(const Topic& chosen) {
    if (&chosen == &topic()) return;
    go_to(Settings(chosen));
    emit topic_changed();
    emit settings_changed();
    emit opened();
}

const std::string& Document::sentence() const {
    if (!workspace().sentence.empty() && workspace().described == settings()) return workspace().sentence;
    return preset() && topic().settings_for(*preset()) == settings() ? preset()->what_to_watch : topic().summary;
}

void Document::open(const Settings& next, std::string sentence) {
    const bool other_topic = &next.topic() != &topic();
    go_to(next);
    remember(next);
    workspace().preset = presenter::preset_with(settings());
    workspace().sentence = std::move(sentence);
    workspace().described = settings();
    if (other_topic) emit topic_changed();
    emit settings_changed();
    emit opened();
}

void Document::remember(const Settings& next) {
    if (next == settings()) return;
    auto& history = workspace().history;
    history.erase(history.begin() + static_cast<long>(workspace().position) + (drag_has_entry_ ? 0 : 1), history.end());
    history.push_back(next);
    if (history.size() > longest_history) history.erase(history.begin());
    workspace().position = history.size() - 1;
    drag_has_entry_ = dragging_;
}

std::optional<Refusal> Document::change(const Settings& next) {
    if (auto refused = next.refusal()) return refused;
    if (&next.topic() != &topic() || next == settings()) return std::nullopt;
    remember(next);
    emit settings_changed();
    return std::nullopt;
}

void Document::revise(const Settings& next) {
    const Settings before = settings();
    remember(next);
    announce(before);
}

void Document::announce(const Settings& before) {
    if (&before.topic() == &topic()) return emit settings_changed();
    Workspace& own = workspace();
    own.preset = presenter::preset_with(settings());
    std::erase_if(own.earlier_ghosts, [&](const auto& entry) { return !remembers(*entry.first); });
    own.earlier_ghosts[before.topic().shared()] = own.ghosts;
    own.ghosts = own.earlier_ghosts.try_emplace(topic().shared(), own.ghosts).first->second;
    for (Settings& ghost : own.ghosts) ghost = ghost.carried_over(topic());
    std::erase_if(own.ghosts, [](const Settings& ghost) { return ghost.refusal().has_value(); });
    if (own.measured) own.set_aside = own.measured;
    try {
        if (own.set_aside) own.measured = std::make_shared<Measured>(own.set_aside->recording, settings().scene());
    } catch (const InputError&) {
        own.measured = nullptr;
    }
    emit revised(before.scene());
    emit topics_changed();
    emit topic_changed();
    emit settings_changed();
    emit opened();
}

void Document::drag(std::initializer_list<std::pair<std::string_view, double>> targets) {
    Settings next = settings();
    for (const auto& [name, target] : targets) {
        if (topic().find_setting(name)) next = moved_toward(next, name, target);
    }
    change(next);
}

void Document::set_dragging(bool dragging) {
    dragging_ = dragging;
    drag_has_entry_ = false;
    emit dragging_changed();
}

void Document::undo() {
    if (!can_undo() || dragging_) return;
    announce(workspace().history[workspace().position--]);
}

void Document::redo() {
    if (!can_redo() || dragging_) return;
    announce(workspace().history[workspace().position++]);
}

void Document::set_recording(std::optional<Recording> recording) {
    workspace().set_aside = nullptr;
    workspace().measured = recording ? std::make_shared<Measured>(std::move(*recording), settings().scene()) : nullptr;
    workspace().recording_is_unsaved = true;
    emit recording_changed();
}

void Document::mark_recording(const Topic& owner, bool is_unsaved) {
    for (Workspace& each : workspaces_) {
        if (&each.topic() == &owner && std::exchange(each.recording_is_unsaved, is_unsaved) != is_unsaved)
            return emit recording_changed();
    }
}

void Document::drop_recording(const Topic& owner) {
    for (Workspace& each : workspaces_) {
        if (&each.topic() != &owner || !(each.measured || each.set_aside || each.recording_is_unsaved)) continue;
        each.measured = each.set_aside = nullptr;
        each.recording_is_unsaved = false;
        return emit recording_changed();
    }
}

void Document::pin_ghost(const Settings& pinned) {
    std::vector<Settings> ghosts = workspace().ghosts;
    ghosts.push_back(pinned);
    set_ghosts(ghosts);
}

void Document::set_ghosts(const std::vector<Settings>& ghosts) {
    workspace().ghosts = presenter::newest_ghosts(ghosts);
    workspace().earlier_ghosts.clear();
    emit ghosts_changed();
}

}  // namespace spinlab::window
