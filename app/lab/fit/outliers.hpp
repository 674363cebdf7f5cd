#pragma once

#include "app/lab/fit/fit_errors.hpp"

namespace spinlab {

struct Outliers {
    struct Point {
        std::size_t match = 0;
        /// Among the points of that match's series.
        std::size_t index = 0;
        /// From the model that the others would give, in the scene's unit.
        double distance = 0;
    };
    std::vector<Point> points;
    /// The weighted residuals as they would be without them. Their own are 0.
    Eigen::VectorXd residuals;
};

/// Points that lie farther out than noise would put one in a thousand recordings, while their neighbours do not.
[[nodiscard]] Outliers outliers_in(const FitProblem& problem, const FitErrors& errors);

}  // namespace spinlab
