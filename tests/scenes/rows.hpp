#pragma once

// A run as a student sees it: nothing but the rows of its table.

#include <map>

#include "scenes/run.hpp"

namespace spinlab::test {

class Rows {
public:
    using Condition = std::function<bool(double t)>;
    static constexpr int samples = 600;

    explicit Rows(const Run& run) : run_(run) {
        for (const Column& column : run.scene().all_columns()) index_.emplace(column.name, index_.size());
    }

    [[nodiscard]] double end() const { return run_.end(); }
    [[nodiscard]] double setting(std::string_view name) const { return run_.settings()[name]; }
    [[nodiscard]] Cell cell(const std::string& column, double t) const { return run_.row(t)[index_.at(column)]; }
    [[nodiscard]] double operator()(const std::string& column, double t) const {
        return std::get<double>(cell(column, t));
    }
    [[nodiscard]] Vector3 vector(const std::string& prefix, double t) const {
        const std::vector<Cell> row = run_.row(t);
        const std::size_t x = index_.at(prefix + "x");
        return {std::get<double>(row[x]), std::get<double>(row[x + 1]), std::get<double>(row[x + 2])};
    }

    /// The times at which the condition changes.
    [[nodiscard]] std::vector<double> changes(const Condition& holds) const {
        std::vector<double> times;
        bool was = holds(0);
        for (int i = 1; i <= samples; ++i) {
            double early = end() * (i - 1) / samples;
            double late = i == samples ? end() : end() * i / samples;
            if (holds(late) == was) continue;
            for (int k = 0; k < 45; ++k) (holds((early + late) / 2) == was ? early : late) = (early + late) / 2;
            times.push_back(late);
            was = !was;
        }
        return times;
    }
    [[nodiscard]] Cell first_change(const Condition& holds) const {
        const std::vector<double> times = changes(holds);
        return times.empty() ? Cell() : times.front();
    }
    /// When what holds at the end began.
    [[nodiscard]] Cell onset(const Condition& holds) const {
        if (!holds(end())) return {};
        const std::vector<double> times = changes(holds);
        return times.empty() ? 0.0 : times.back();
    }
    [[nodiscard]] Cell rolling_from() const {
        return onset([this](double t) { return cell("regime", t) == Cell("rolling"); });
    }

private:
    const Run& run_;
    std::map<std::string, std::size_t> index_;
};

/// An outcome that the rows cannot tell in this run is left out.
using Outcomes = std::map<std::string, Cell>;

/// For the scenes in scenes/toys.
[[nodiscard]] Outcomes toy_outcomes(std::string_view scene, const Rows& rows);

}  // namespace spinlab::test
