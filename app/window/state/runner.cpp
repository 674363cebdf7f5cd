#include "app/window/state/runner.hpp"

#include <QDeadlineTimer>
#include <QThreadPool>

#include "language/text.hpp"

namespace spinlab::window {
namespace {

/// The window's thread is mostly the last to let go of a run, and a long one takes a while to free.
std::shared_ptr<const Run> freed_in_background(std::unique_ptr<Run> motion) {
    return {motion.release(), [](const Run* unwanted) {
                try {
                    if (QThreadPool* pool = QThreadPool::globalInstance())
                        return pool->start([unwanted] { delete unwanted; });
                } catch (const std::bad_alloc&) {
                    return delete unwanted;
                }
                delete unwanted;
            }};
}

const Settings& settings_of(const SharedRun& shown) { return shown->run->settings(); }

}  // namespace

Runner::Runner(const Scene& scene)
    : shown_(std::make_shared<const ShownRun>(run(Settings(scene)), 0)),
      present_lane_{LatestJob([this](const std::string& cause) {
          give_up(present_lane_,
                  i18n("The run could not be worked out, so the one on show is of other settings. %1", {cause}));
      })},
      ghost_lane_{LatestJob(
          [this](const std::string& cause) {
              give_up(ghost_lane_, i18n("A ghost could not be worked out. %1", {cause}));
          },
          LatestJob::Priority::low)} {
    known_.push_back(shown_);
}

void Runner::want(const Settings& present, std::vector<Settings> ghosts, int viewpoint) {
    present_ = present;
    pinned_ = std::move(ghosts);
    viewpoint_ = viewpoint;
    failed_.clear();
    const bool had_problem = !std::exchange(problem_, {}).empty();
    advance();
    if (!wait(LatestJob::moment) || had_problem) emit progress_changed();
}

void Runner::rest() {
    present_.reset();
    pinned_.clear();
    problem_.clear();
    advance();
}

bool Runner::wait(int milliseconds) {
    const QDeadlineTimer deadline(milliseconds < 0 ? QDeadlineTimer(QDeadlineTimer::Forever)
                                                   : QDeadlineTimer(milliseconds));
    while (is_working()) {
        Lane& lane = present_lane_.settings ? present_lane_ : ghost_lane_;
        if (!lane.job.wait(static_cast<int>(deadline.remainingTime()))) break;
    }
    // A ghost may have been found while the present run was waited for.
    ghost_lane_.job.wait(0);
    return !is_working();
}

SharedRun Runner::known(const Settings& settings, int viewpoint) const {
    const auto found = std::ranges::find_if(
        known_, [&](const SharedRun& each) { return each->viewpoint == viewpoint && settings_of(each) == settings; });
    return found == known_.end() ? nullptr : *found;
}

bool Runner::is_missing(const Settings& settings) const {
    return !known(settings, viewpoint_) && std::ranges::count(failed_, settings) == 0;
}

void Runner::advance() {
    const SharedRun shown_before = shown_;
    if (SharedRun found = present_ ? known(*present_, viewpoint_) : nullptr) shown_ = std::move(found);
    std::erase_if(known_, [&](const SharedRun& each) {
        return each != shown_ && settings_of(each) != present_ && std::ranges::count(pinned_, settings_of(each)) == 0;
    });
    const std::vector<SharedRun> ghosts_before = std::exchange(ghosts_, {});
    for (const Settings& pinned : pinned_) {
        const SharedRun found = known(pinned, shown_->viewpoint);
        if (found && &pinned.scene() == &shown_->run->scene()) ghosts_.push_back(found);
    }

    const bool was_on_ghost = ghost_lane_.settings.has_value();
    const auto ghost =
        std::ranges::find_if(pinned_, [&](const Settings& pinned) { return pinned != present_ && is_missing(pinned); });
    assign(present_lane_, present_ && is_missing(*present_) ? &*present_ : nullptr);
    assign(ghost_lane_, ghost == pinned_.end() ? nullptr : &*ghost);

    const bool ghosts_changed = ghosts_ != ghosts_before || (was_on_ghost && !ghost_lane_.settings);
    if (shown_ != shown_before) emit run_changed();
    if (ghosts_changed) emit progress_changed();
}

void Runner::assign(Lane& lane, const Settings* settings) {
    if (!settings) {
        lane.settings.reset();
        return lane.job.drop();
    }
    if (lane.settings == *settings && lane.viewpoint == viewpoint_) return;
    lane.settings = *settings;
    lane.viewpoint = viewpoint_;
    // Another viewpoint needs no new motion.
    const auto same = std::ranges::find(known_, *settings, settings_of);
    lane.job.start(
        [wanted = *settings, viewpoint = viewpoint_,
         at_hand = same == known_.end() ? nullptr : (*same)->run](const std::stop_token& stop) -> SharedRun {
            std::shared_ptr<const Run> motion = at_hand ? at_hand : freed_in_background(run(wanted, stop));
            return stop.stop_requested() ? nullptr : std::make_shared<const ShownRun>(std::move(motion), viewpoint);
        },
        [this](const SharedRun& found) {
            known_.push_back(found);
            advance();
        });
}

void Runner::give_up(Lane& lane, std::string problem) {
    if (lane.settings) failed_.push_back(*lane.settings);
    // That the present run is missing matters most.
    if (problem_.empty() || &lane == &present_lane_) problem_ = std::move(problem);
    advance();
    emit progress_changed();
}

}  // namespace spinlab::window
