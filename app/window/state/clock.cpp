#include "app/window/state/clock.hpp"

namespace spinlab::window {

Clock::Clock(const Document& document, const ViewState& view, const Runner& runner)
    : document_(document), view_(view), runner_(runner) {
    connect(&document, &Document::topic_changed, this, [this] { time_ = 0; });
    connect(&document, &Document::opened, this, [this] { set_time(0); });
    connect(&runner, &Runner::run_changed, this, &Clock::time_changed);
    connect(&view, &ViewState::options_changed, this, [this] {
        const bool concealed = view_.options().concealed;
        if (std::exchange(was_concealed_, concealed) != concealed) set_time(0);
    });
}

double Clock::time() const { return view_.options().concealed ? 0 : std::min(time_, runner_.shown()->run->end()); }

double Clock::chosen_time() const {
    return runner_.is_current() || view_.options().concealed ? time() : std::min(time_, document_.settings().duration);
}

void Clock::set_time(double t) {
    time_ = std::clamp(t, 0.0, runner_.is_current() ? runner_.shown()->run->end() : document_.settings().duration);
    emit time_changed();
}

}  // namespace spinlab::window
