#include "app/window/state/runner.hpp"

#include <QDeadlineTimer>
#include <QThreadPool>

#include "scenes/language/text.hpp"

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

/// What is on show before any run has been found. Only a built-in scene's defaults are known to be quick.
SharedRun stand_in_for(const Topic& topic) {
    const Topic& quick = as_scene(topic) && is_builtin(topic) ? topic : catalogue().front();
    return std::make_shared<const ShownRun>(run(Settings(quick)), presenter::Outlook());
}

}  // namespace

Runner::Runner(const Document& document, const ViewState& view)
    : document_(document),
      view_(view),
      shown_(stand_in_for(document.topic())),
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
    connect(&document, &Document::settings_changed, this, &Runner::follow);
    connect(&document, &Document::ghosts_changed, this, &Runner::follow);
    connect(&document, &Document::topics_changed, this, &Runner::let_go_of_dropped_topic);
    connect(&view, &ViewState::options_changed, this, [this] {
        if (presenter::Outlook::of(view_.options()) != outlook_) follow();
    });
    follow();
}

void Runner::follow() {
    const bool has_run = document_.scene() != nullptr;
    present_ = has_run ? std::optional(document_.settings()) : std::nullopt;
    pinned_ = has_run ? document_.ghost_settings() : std::vector<Settings>();
    outlook_ = presenter::Outlook::of(view_.options());
    failed_.clear();
    const bool had_problem = !std::exchange(problem_, {}).empty();
    advance();
    if (!wait(LatestJob::moment) || had_problem) emit status_changed();
}

// While a scene is on show, its own run will soon take the place of one whose scene has been dropped.
void Runner::let_go_of_dropped_topic() {
    if (present_ || std::ranges::count(document_.topics(), shown_->run->scene().shared()) > 0) return;
    shown_ = stand_in_for(document_.topic());
    known_ = {shown_};
    emit run_changed();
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

SharedRun Runner::known(const Settings& settings, const presenter::Outlook& outlook) const {
    const auto found = std::ranges::find_if(
        known_, [&](const SharedRun& each) { return each->outlook == outlook && settings_of(each) == settings; });
    return found == known_.end() ? nullptr : *found;
}

bool Runner::is_missing(const Settings& settings) const {
    return !known(settings, outlook_) && std::ranges::count(failed_, settings) == 0;
}

void Runner::advance() {
    const SharedRun shown_before = shown_;
    if (SharedRun found = present_ ? known(*present_, outlook_) : nullptr) shown_ = std::move(found);
    std::vector<Settings> renewed;
    for (const SharedRun& each : known_) {
        if (each->outlook == outlook_) renewed.push_back(settings_of(each));
    }
    std::erase_if(known_, [&](const SharedRun& each) {
        const bool is_wanted = settings_of(each) == present_ || std::ranges::count(pinned_, settings_of(each)) > 0;
        const bool is_outdated = each->outlook != outlook_ && each->outlook != shown_->outlook &&
                                 std::ranges::count(renewed, settings_of(each)) > 0;
        return each != shown_ && (!is_wanted || is_outdated);
    });
    const std::vector<SharedRun> ghosts_before = std::exchange(ghosts_, {});
    for (const Settings& pinned : pinned_) {
        const SharedRun found = known(pinned, shown_->outlook);
        if (found && &pinned.scene() == &shown_->run->scene()) ghosts_.push_back(found);
    }

    const bool was_working = is_working();
    const auto ghost =
        std::ranges::find_if(pinned_, [&](const Settings& pinned) { return pinned != present_ && is_missing(pinned); });
    assign(present_lane_, present_ && is_missing(*present_) ? &*present_ : nullptr);
    assign(ghost_lane_, ghost == pinned_.end() ? nullptr : &*ghost);

    const bool has_other_ghosts = ghosts_ != ghosts_before;
    const bool has_finished = was_working && !is_working();
    if (shown_ != shown_before) emit run_changed();
    if (has_other_ghosts) emit ghost_runs_changed();
    if (has_finished) emit status_changed();
}

void Runner::assign(Lane& lane, const Settings* settings) {
    if (!settings) {
        lane.settings.reset();
        return lane.job.drop();
    }
    if (lane.settings == *settings && lane.outlook == outlook_) return;
    lane.settings = *settings;
    lane.outlook = outlook_;
    // Another outlook needs no new motion.
    const auto same = std::ranges::find(known_, *settings, settings_of);
    lane.job.start(
        [wanted = *settings, outlook = outlook_,
         at_hand = same == known_.end() ? nullptr : (*same)->run](const std::stop_token& stop) -> SharedRun {
            std::shared_ptr<const Run> motion = at_hand ? at_hand : freed_in_background(run(wanted, stop));
            return stop.stop_requested() ? nullptr : std::make_shared<const ShownRun>(std::move(motion), outlook);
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
    emit status_changed();
}

}  // namespace spinlab::window
