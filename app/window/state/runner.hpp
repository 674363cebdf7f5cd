#pragma once

#include "app/window/state/latest_job.hpp"
#include "app/window/state/shown_run.hpp"

namespace spinlab::window {

/// Finds the present run and its ghosts off the window's thread, and keeps only those that are still wanted.
class Runner final : public QObject {
    Q_OBJECT
public:
    /// The scene's default run, which is short, is on show until another has been found.
    explicit Runner(const Scene& scene);

    [[nodiscard]] const SharedRun& shown() const { return shown_; }
    /// Those that have been found and that fit the run on show.
    [[nodiscard]] const std::vector<SharedRun>& ghosts() const { return ghosts_; }
    [[nodiscard]] bool is_working() const { return present_lane_.settings || ghost_lane_.settings; }
    /// Why a run is missing, or nothing.
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Returns within a moment. What has failed before is tried again.
    void want(const Settings& present, std::vector<Settings> ghosts, int viewpoint);
    /// Drops all work, and all runs but the one on show.
    void rest();
    /// Waits at most this long, or without limit if it is negative. True if no work is left.
    bool wait(int milliseconds);

signals:
    void run_changed();
    /// The ghosts, the problem, or whether it is working.
    void progress_changed();

private:
    /// The present run has a lane of its own, so that a slider does not drop the work on a ghost.
    struct Lane {
        LatestJob job;
        /// What is being worked on, if anything.
        std::optional<Settings> settings;
        int viewpoint = 0;
    };

    [[nodiscard]] SharedRun known(const Settings& settings, int viewpoint) const;
    [[nodiscard]] bool is_missing(const Settings& settings) const;
    void advance();
    void assign(Lane& lane, const Settings* settings);
    void give_up(Lane& lane, std::string problem);

    std::optional<Settings> present_;
    std::vector<Settings> pinned_;
    int viewpoint_ = 0;
    std::vector<SharedRun> known_;
    std::vector<Settings> failed_;
    SharedRun shown_;
    std::vector<SharedRun> ghosts_;
    std::string problem_;
    Lane present_lane_;
    Lane ghost_lane_;
};

}  // namespace spinlab::window
