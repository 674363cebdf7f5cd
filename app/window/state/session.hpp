#pragma once

#include <QObject>
#include <map>

#include "app/core/view_options.hpp"
#include "app/window/state/latest_job.hpp"
#include "app/window/state/measured.hpp"
#include "app/window/state/shown_run.hpp"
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
    [[nodiscard]] const Scene& scene() const { return *scene_; }
    /// The preset that the settings started from, if any.
    [[nodiscard]] const Preset* preset() const { return desk().preset; }
    /// What to watch.
    [[nodiscard]] const std::string& sentence() const;
    /// Each scene has its own, or none.
    [[nodiscard]] const SharedMeasured& measured() const { return desk().measured; }
    [[nodiscard]] const OwnClumps& clumps() const { return clumps_; }
    /// Never empty. While a long run is being found, or where nothing moves, it is still the one before, perhaps of
    /// another scene.
    [[nodiscard]] const SharedRun& shown() const { return shown_; }
    [[nodiscard]] bool is_current() const { return shown_->run->settings() == settings(); }
    [[nodiscard]] const std::vector<SharedRun>& ghosts() const { return desks_.at(&shown_->run->scene()).ghosts; }
    [[nodiscard]] double time() const { return options().concealed ? 0 : std::min(time_, shown_->run->end()); }
    [[nodiscard]] const ViewOptions& options() const { return desk().options; }
    /// It stays open from scene to scene.
    [[nodiscard]] Panel panel() const { return panel_; }
    [[nodiscard]] bool dragging() const { return dragging_; }
    [[nodiscard]] bool can_undo() const { return desk().position > 0; }
    [[nodiscard]] bool can_redo() const { return desk().position + 1 < desk().history.size(); }

    /// Each scene keeps its settings while another is shown.
    void choose_scene(const Scene& scene);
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
    /// Waits for the run of the present settings.
    void settle() { job_.wait(-1); }

signals:
    void scene_changed();
    void settings_changed();
    /// Something new has been opened, and is to be seen from its start.
    void opened();
    void run_changed();
    void time_changed();
    /// The options, the panel, the ghosts, the recording, or whether something is being dragged.
    void view_changed();

private:
    struct Desk {
        std::vector<Settings> history;
        std::size_t position = 0;
        const Preset* preset = nullptr;
        ViewOptions options;
        std::vector<SharedRun> ghosts;
        std::string sentence;
        SharedMeasured measured;
    };

    [[nodiscard]] const Desk& desk() const { return desks_.at(scene_); }
    [[nodiscard]] Desk& desk() { return desks_.at(scene_); }
    void remember(const Settings& settings);
    void start_run();

    std::map<const Scene*, Desk> desks_;
    const Scene* scene_;
    SharedRun shown_;
    OwnClumps clumps_;
    double time_ = 0;
    Panel panel_ = Panel::none;
    bool dragging_ = false;
    bool drag_has_entry_ = false;
    LatestJob job_;
};

}  // namespace spinlab::window
