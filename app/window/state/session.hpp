#pragma once

#include <QObject>

#include "app/core/lessons/view_options.hpp"
#include "app/window/state/measured.hpp"
#include "app/window/state/runner.hpp"
#include "scenes/grain.hpp"

namespace spinlab::window {

/// What the window is showing: the settings, their run and the time. Widgets change it and listen to it, and never
/// speak to each other.
class Session final : public QObject {
    Q_OBJECT
public:
    explicit Session(const Settings& settings);

    /// Always possible ones.
    [[nodiscard]] const Settings& settings() const { return desk().history[desk().position]; }
    [[nodiscard]] const Topic& topic() const { return settings().topic(); }
    /// Null if the topic is no scene.
    [[nodiscard]] const Scene* scene() const { return as_scene(topic()); }
    /// The built-in ones, and then the one that an open lesson has brought along.
    [[nodiscard]] std::vector<SharedTopic> topics() const;
    /// The preset that the settings started from, if any.
    [[nodiscard]] const Preset* preset() const { return desk().preset; }
    /// What to watch.
    [[nodiscard]] const std::string& sentence() const;
    /// Each scene has its own, or none.
    [[nodiscard]] const SharedMeasured& measured() const { return desk().measured; }
    [[nodiscard]] const OwnClumps& clumps() const { return clumps_; }
    /// Never empty. While a long run is being found, or where nothing moves, it is still the one before, perhaps of
    /// another scene.
    [[nodiscard]] const SharedRun& shown() const { return runner_.shown(); }
    [[nodiscard]] bool is_current() const { return shown()->run->settings() == settings(); }
    /// Each scene has its own. They are known at once, unlike their runs.
    [[nodiscard]] const std::vector<Settings>& ghost_settings() const { return desk().ghosts; }
    /// Those whose runs have been found.
    [[nodiscard]] const std::vector<SharedRun>& ghosts() const { return runner_.ghosts(); }
    /// The present run or a ghost is still being found.
    [[nodiscard]] bool is_working() const { return runner_.is_working(); }
    /// Why the present run or a ghost could not be found, or nothing.
    [[nodiscard]] const std::string& problem() const { return runner_.problem(); }
    /// Within the run on show.
    [[nodiscard]] double time() const { return options().concealed ? 0 : std::min(time_, shown()->run->end()); }
    /// What `time` will be once the present run has been found, unless that run ends sooner.
    [[nodiscard]] double chosen_time() const {
        return is_current() || options().concealed ? time() : std::min(time_, settings().duration);
    }
    [[nodiscard]] const ViewOptions& options() const { return desk().options; }
    /// It stays open from scene to scene.
    [[nodiscard]] Panel panel() const { return panel_; }
    [[nodiscard]] bool dragging() const { return dragging_; }
    [[nodiscard]] bool can_undo() const { return desk().position > 0; }
    [[nodiscard]] bool can_redo() const { return desk().position + 1 < desk().history.size(); }

    /// Each scene keeps its settings while another is shown.
    void choose_topic(const Topic& chosen);
    /// Drops the topic that a lesson has brought along, unless it is this one.
    void drop_guest(const Topic* kept = nullptr);
    /// Starts afresh at t = 0 with these settings, of any scene.
    void open(const Settings& settings, std::string sentence = {});
    /// Leaves everything as it is if the settings are refused.
    std::optional<Refusal> change(const Settings& settings);
    /// Moves settings toward these values, as far as is possible.
    void drag(std::initializer_list<std::pair<std::string_view, double>> targets);
    /// All changes of one drag are undone together.
    void set_dragging(bool dragging);
    void undo();
    void redo();
    void set_time(double t);
    void set_options(const ViewOptions& options);
    /// Throws an InputError, and keeps the old one, if it gives no series.
    void set_recording(std::optional<Recording> recording);
    void set_clumps(OwnClumps clumps);
    void set_panel(Panel panel);
    void pin_ghost(const Settings& settings);
    void set_ghosts(const std::vector<Settings>& ghosts);
    void clear_ghosts() { set_ghosts({}); }
    void reveal_every_scene();
    /// Waits at most this long for the present run and its ghosts. True if no work is left.
    bool wait(int milliseconds) { return runner_.wait(milliseconds); }
    /// Waits without limit, so it is not for a window that someone is using.
    void settle() { runner_.wait(-1); }

signals:
    void topic_changed();
    void topics_changed();
    void settings_changed();
    /// Something new has been opened, and is to be seen from its start.
    void opened();
    void run_changed();
    void time_changed();
    /// The options, the panel, the ghosts, the recording, the problem, or whether something is being dragged.
    void view_changed();

private:
    struct Desk {
        std::vector<Settings> history;
        std::size_t position = 0;
        const Preset* preset = nullptr;
        ViewOptions options;
        std::vector<Settings> ghosts;
        std::string sentence;
        SharedMeasured measured;
    };

    [[nodiscard]] const Desk& desk() const { return desks_[present_]; }
    [[nodiscard]] Desk& desk() { return desks_[present_]; }
    /// Adds a desk if the topic has none.
    std::size_t desk_for(const Settings& first);
    void remember(const Settings& settings);
    void want_runs();
    void start_run();

    std::vector<Desk> desks_;
    std::size_t present_ = 0;
    OwnClumps clumps_;
    double time_ = 0;
    Panel panel_ = Panel::none;
    bool dragging_ = false;
    bool drag_has_entry_ = false;
    Runner runner_;
};

}  // namespace spinlab::window
