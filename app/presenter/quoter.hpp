#pragma once

#include "app/lessons/homework/quotation.hpp"
#include "app/lessons/lesson.hpp"
#include "app/presenter/shown_run.hpp"

namespace spinlab::presenter {

/// Gives the run of these settings, or null if it is not to be had yet.
using RunOf = std::function<SharedRun(const Settings&)>;

/// Runs each settings once, as long as they are among the last few.
[[nodiscard]] RunOf remembering_runs();

/// A value as a reader gets it, so an angle is in degrees.
struct Quoted {
    Cell cell;
    std::string_view unit;
    std::string text = "–";

    [[nodiscard]] bool has_value() const { return !std::holds_alternative<std::monostate>(cell); }
};

/// Finds the values that a step's text names. All that it is given must outlive it.
class Quoter {
public:
    /// `settings` stand for the step's own.
    Quoter(std::span<const Step> steps, std::size_t index, const Settings& settings, const RunOf& run_of)
        : settings_(settings), before_(index > 0 ? &steps[index - 1].settings : nullptr), run_of_(run_of) {}

    /// Nothing, if the name is unknown.
    [[nodiscard]] std::optional<Quoted> value_of(std::string_view name) const;
    [[nodiscard]] std::string filled(std::string_view text) const;

private:
    const Settings& settings_;
    const Settings* before_;
    const RunOf& run_of_;
};

}  // namespace spinlab::presenter
