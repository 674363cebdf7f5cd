#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "engine/dynamics/mode.hpp"
#include "engine/dynamics/step_record.hpp"

namespace spinlab {

/// Everything about one instant. Forces and rates are indexed by the model's rows.
struct Snapshot : State, Response {
    double t = 0;
    Vector rate = Vector::Zero();
    Mode mode;
};

/// A whole motion. It answers for any time, from any thread, at the cost of one step at most. At an event's own time it
/// gives what follows the event, and outside the run, its nearer end.
struct Trajectory {
    struct Phase {
        double start = 0;
        Mode mode;
    };

    std::shared_ptr<const Model> model;
    Structure structure;
    std::vector<Phase> phases;
    StepRecord steps;
    std::vector<Event> events;
    double end = 0;
    Ending ending = Ending::duration_reached;

    /// The solution across one of the `steps`.
    [[nodiscard]] DenseStep dense_step(std::size_t index) const;
    [[nodiscard]] State state_at(double t) const;
    [[nodiscard]] const Mode& mode_at(double t) const;
    [[nodiscard]] Snapshot at(double t) const;
    /// Of the contact with this name. `free` if there is none.
    [[nodiscard]] Regime regime(std::string_view contact, const Mode& mode) const;
};

}  // namespace spinlab
