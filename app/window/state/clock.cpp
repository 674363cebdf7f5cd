#include "app/window/state/clock.hpp"

namespace spinlab::window {

Clock::Clock(const Document& document, const ViewState& view, const Runner& runner)
    : document_(document), view_(view), runner_(runner) {
    connect(&document, &Document::topic_changed, this, [this] { time_ = 0; });
    connect(&document, &Document::opened, this, [this] { set_time(0); });
    connect(&runner, &Runner::run_changed, this, &Clock::time_changed);
    connect(&view, &ViewState::options_changed, this, [this] {
        const bool concealed = view_.options().concealed;
        if (std::exchange(was_concealed_, concealed) != concealed && concealed) set_time(0);
    });
}

double Clock::time() const { return std::min(time_, runner_.shown()->run->end()); }

double Clock::chosen_time() const {
    return runner_.is_current() ? time() : std::min(time_, document_.settings().duration);
}

const Picture& Clock::picture() const {
    const SharedRun& shown = runner_.shown();
    if (pictured_run_.lock() != shown || pictured_time_ != time()) {
        picture_ = shown->clean_picture(time());
        pictured_run_ = shown;
        pictured_time_ = time();
    }
    return picture_;
}

void Clock::set_time(double t) {
    const bool was_at_question = is_at_question();
    time_ = std::clamp(t, 0.0, runner_.is_current() ? runner_.shown()->run->end() : document_.settings().duration);
    if (is_at_question() != was_at_question) emit question_changed();
    emit time_changed();
}

}  // namespace spinlab::window
