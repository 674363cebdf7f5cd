#pragma once

#include "app/presenter/shown_run.hpp"
#include "app/window/state/latest_job.hpp"
#include "app/window/state/view_state.hpp"

namespace spinlab::window {

using presenter::SharedRun;
using presenter::ShownRun;

/// Finds the document's run and its ghosts off the window's thread, and keeps only those that are still wanted.
class Runner final : public QObject {
    Q_OBJECT
public:
    Runner(const Document& document, const ViewState& view);

    /// There always is one. Until the present run has been found it is the one before, perhaps of another scene.
    [[nodiscard]] const SharedRun& shown() const { return shown_; }
    [[nodiscard]] bool is_current() const { return shown_->run->settings() == document_.settings(); }
    /// These have been found, and fit the run on show.
    [[nodiscard]] const std::vector<SharedRun>& ghosts() const { return ghosts_; }
    [[nodiscard]] bool is_working() const { return present_lane_.settings || ghost_lane_.settings; }
    /// Why a run is missing, or nothing.
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Waits at most this long, or without limit if it is negative. True if no work is left.
    bool wait(int milliseconds);
    /// Waits without limit, so it is not for a window that someone is using.
    void settle() { wait(-1); }

signals:
    void run_changed();
    void ghost_runs_changed();
    /// Work has begun or ended, or there is another problem.
    void status_changed();

private:
    /// The present run has a lane of its own, so that a slider does not drop the work on a ghost.
    struct Lane {
        LatestJob job;
        /// What is being worked on, if anything.
        std::optional<Settings> settings;
        presenter::Outlook outlook;
    };

    [[nodiscard]] SharedRun known(const Settings& settings, const presenter::Outlook& outlook) const;
    [[nodiscard]] bool is_missing(const Settings& settings) const;
    /// Returns within a moment. What has failed before is tried again.
    void follow();
    void let_go_of_dropped_topic();
    void advance();
    void assign(Lane& lane, const Settings* settings);
    void give_up(Lane& lane, std::string problem);

    const Document& document_;
    const ViewState& view_;
    std::optional<Settings> present_;
    std::vector<Settings> pinned_;
    presenter::Outlook outlook_;
    std::vector<SharedRun> known_;
    std::vector<Settings> failed_;
    SharedRun shown_;
    std::vector<SharedRun> ghosts_;
    std::string problem_;
    Lane present_lane_;
    Lane ghost_lane_;
};

}  // namespace spinlab::window
