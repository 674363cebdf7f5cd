#pragma once

#include <QObject>
#include <map>
#include "app/presenter/measured.hpp"

namespace spinlab::window {

using presenter::Measured;
using presenter::SharedMeasured;

/// What is saved and undone: for each topic its settings with their history, its ghosts and its recording.
class Document final : public QObject {
    Q_OBJECT
public:
    explicit Document(const Settings& settings);

    /// The built-in topics come first. After them stand those that the open lesson has brought along.
    [[nodiscard]] std::vector<SharedTopic> topics() const;
    /// Whether it is among the `topics`, or undo or redo would bring it back.
    [[nodiscard]] bool remembers(const Topic& sought) const;
    [[nodiscard]] const Topic& topic() const { return settings().topic(); }
    /// Null if the topic is no scene.
    [[nodiscard]] const Scene* scene() const { return as_scene(topic()); }
    /// They are always possible ones.
    [[nodiscard]] const Settings& settings() const { return workspace().history[workspace().position]; }
    /// The preset that the settings started from, if any.
    [[nodiscard]] const Preset* preset() const { return workspace().preset; }
    /// It tells the class what to watch. One that speaks of certain settings holds only while they are on show.
    [[nodiscard]] const std::string& sentence() const;
    [[nodiscard]] const SharedMeasured& measured() const { return workspace().measured; }
    /// These three are for any topic, on show or not.
    [[nodiscard]] SharedMeasured measured_on(const Topic& sought) const;
    [[nodiscard]] std::optional<Settings> settings_on(const Topic& sought) const;
    /// Whether its recording has been opened, changed or removed since it was last in a lesson's file.
    [[nodiscard]] bool has_unsaved_recording(const Topic& sought) const;
    [[nodiscard]] const std::vector<Settings>& ghost_settings() const { return workspace().ghosts; }
    [[nodiscard]] bool dragging() const { return dragging_; }
    [[nodiscard]] bool can_undo() const { return workspace().position > 0; }
    [[nodiscard]] bool can_redo() const { return workspace().position + 1 < workspace().history.size(); }

    /// Each topic keeps its settings while another is shown.
    void choose_topic(const Topic& chosen);
    /// Starts afresh with these settings, of any topic. One that is not yet among `topics` is added to them.
    void open(const Settings& next, std::string sentence = {});
    /// One with an unsaved recording stays. If the present topic goes, the first scene takes its place.
    void drop_brought_topics(std::initializer_list<const Topic*> kept = {});
    /// Leaves everything as it is if the settings are refused.
    std::optional<Refusal> change(const Settings& next);
    /// As `change`, but they may be of a mechanism that has been made by editing the present one. It takes that one's
    /// place, with its history, ghosts and recording.
    void revise(const Settings& next);
    /// Moves settings toward these values, as far as is possible.
    void drag(std::initializer_list<std::pair<std::string_view, double>> targets);
    /// All changes of one drag are undone together.
    void set_dragging(bool dragging);
    void undo();
    void redo();
    /// It counts as unsaved. Throws an InputError, and keeps the old one, if it gives no series.
    void set_recording(std::optional<Recording> recording);
    void mark_recording(const Topic& owner, bool is_unsaved);
    /// Leaves nothing to be saved.
    void drop_recording(const Topic& owner);
    void pin_ghost(const Settings& pinned);
    void set_ghosts(const std::vector<Settings>& ghosts);
    void clear_ghosts() { set_ghosts({}); }

signals:
    /// An edit, or its undoing, has put another mechanism in the place of this one. `topics_changed` and
    /// `topic_changed` follow.
    void revised(const spinlab::Scene& before);
    /// A lesson's topic has come or gone. Whoever holds on to a run or to settings of one that has gone must let go of
    /// them.
    void topics_changed();
    /// Another topic is on show, with its own ghosts and recording. `settings_changed` and `opened` follow.
    void topic_changed();
    void settings_changed();
    /// Something new has been opened, and is to be seen from its start.
    void opened();
    void ghosts_changed();
    void recording_changed();
    void dragging_changed();

private:
    /// All that the document holds of one topic.
    struct Workspace {
        std::vector<Settings> history;
        std::size_t position = 0;
        const Preset* preset = nullptr;
        std::vector<Settings> ghosts;
        /// As they were before each edit, which may have taken their sliders away.
        std::map<SharedTopic, std::vector<Settings>> earlier_ghosts;
        std::string sentence;
        /// The settings of which `sentence` speaks.
        std::optional<Settings> described;
        SharedMeasured measured;
        /// A recording whose columns an edit has taken away. It is tried again after each further one.
        SharedMeasured set_aside;
        bool recording_is_unsaved = false;

        [[nodiscard]] const Topic& topic() const { return history[position].topic(); }
    };

    [[nodiscard]] const Workspace& workspace() const { return workspaces_[present_]; }
    [[nodiscard]] Workspace& workspace() { return workspaces_[present_]; }
    [[nodiscard]] const Workspace* find_workspace(const Topic& sought) const;
    /// Adds a workspace that starts with these settings, if their topic has none.
    std::size_t workspace_for(const Settings& first);
    void go_to(const Settings& first);
    void remember(const Settings& next);
    /// Tells of the settings that have taken the place of these.
    void announce(const Settings& before);

    std::vector<Workspace> workspaces_;
    std::size_t present_ = 0;
    bool dragging_ = false;
    bool drag_has_entry_ = false;
};

}  // namespace spinlab::window
