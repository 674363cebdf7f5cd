#pragma once

#include "scenes/run.hpp"

namespace spinlab::test {

/// What a run is made to say about its own motion.
struct Doubts {
    std::vector<Event> events;
    std::string caveat;
};

/// It moves as another run does, but has further events and a caveat.
class DoubtfulRun final : public Run {
public:
    DoubtfulRun(std::unique_ptr<Run> own, Doubts doubts)
        : Run(own->settings()), own_(std::move(own)), caveat_(std::move(doubts.caveat)) {
        doubts.events.insert(doubts.events.end(), own_->events().begin(), own_->events().end());
        conclude(own_->end(), std::move(doubts.events), {});
    }

    [[nodiscard]] std::string caveat() const override { return caveat_; }
    [[nodiscard]] std::vector<ContactHistory> contacts() const override { return own_->contacts(); }
    [[nodiscard]] std::vector<double> times_to_draw() const override { return own_->times_to_draw(); }
    [[nodiscard]] Reading read(double t) const override { return own_->read(t); }
    [[nodiscard]] std::vector<Cell> outcomes() const override { return own_->outcomes(); }
    [[nodiscard]] std::vector<Prediction> theory() const override { return own_->theory(); }
    [[nodiscard]] Stage stage(int viewpoint) const override { return own_->stage(viewpoint); }
    [[nodiscard]] Picture picture(double t, int viewpoint) const override { return own_->picture(t, viewpoint); }

private:
    std::unique_ptr<Run> own_;
    std::string caveat_;
};

/// The events of one approximate stretch.
[[nodiscard]] inline std::vector<Event> approximate_between(double from, double to) {
    return {{from, approximate_event, "puck"}, {to, exact_event, "puck"}};
}

/// A puck that glides for 2 s from x = `x0` at the speed `v`, and whose runs have the doubts that `doubts_for` gives.
[[nodiscard]] Settings doubtful_puck(std::function<Doubts(const Settings&)> doubts_for);

}  // namespace spinlab::test
