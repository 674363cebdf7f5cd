#include "app/window/state/playback.hpp"

#include <cmath>

#include "app/window/support/words.hpp"

namespace spinlab::window {

Playback::Playback(Session& session) : session_(session) {
    timer_.setInterval(16);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Playback::tick);
    connect(&session.document, &Document::opened, this, &Playback::pause);
    connect(&session.clock, &Clock::question_changed, this, [this] {
        if (session_.clock.is_at_question()) pause();
    });
}

double Playback::speed() const { return std::ldexp(1.0, doublings_); }

void Playback::toggle() {
    if (playing()) return pause();
    if (!session_.document.scene()) return reveal();
    if (is_at_end()) session_.clock.set_time(0);
    clock_.start();
    timer_.start();
    emit changed();
}

void Playback::pause() {
    timer_.stop();
    emit changed();
}

void Playback::rewind() {
    pause();
    session_.clock.set_time(0);
}

void Playback::seek(double t) {
    pause();
    session_.clock.set_time(t);
    if (is_at_end()) reveal();
}

void Playback::finish() {
    seek(session_.document.settings().duration);
    reveal();
}

void Playback::step(int direction) {
    const double stride =
        round_step(std::max(session_.runner.shown()->run->end(), 1e-9) * std::min(speed(), 1.0) / 400);
    seek((std::round(session_.clock.time() / stride) + direction) * stride);
}

void Playback::jump_to_next_event() {
    const Run& run = *session_.runner.shown()->run;
    const auto next = std::ranges::upper_bound(run.events(), session_.clock.time(), {}, &Event::t);
    seek(next == run.events().end() ? run.end() : next->t);
}

void Playback::change_speed(int doublings) {
    doublings_ = std::clamp(doublings_ + doublings, -6, 6);
    emit changed();
}

void Playback::tick() {
    const double elapsed = static_cast<double>(clock_.nsecsElapsed()) * 1e-9;
    clock_.start();
    // The clock waits for a long run, or the class would miss its start.
    if (!session_.runner.is_current() && !session_.document.dragging()) {
        if (!session_.runner.is_working()) pause();
        return;
    }
    session_.clock.set_time(session_.clock.time() + std::min(elapsed, 0.25) * speed());
    if (session_.clock.time() < session_.runner.shown()->run->end()) return;
    pause();
    if (is_at_end()) reveal();
}

bool Playback::is_at_end() const {
    return session_.runner.is_current() && session_.clock.time() >= session_.runner.shown()->run->end();
}

void Playback::reveal() {
    ViewOptions options = session_.view.options();
    options.concealed = false;
    session_.view.set_options(options);
}

}  // namespace spinlab::window
