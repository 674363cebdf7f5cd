#include "app/lab/models/filmed_path.hpp"

#include <algorithm>

#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {

FilmedPath::FilmedPath(std::span<const Vector2> points) {
    constexpr Eigen::Index points_per_piece = 8;
    const Eigen::Index count = std::ssize(points);
    if (count < points_per_piece)
        throw InputError(
            i18n("a track's shape needs at least %1 points with x and y", {std::to_string(points_per_piece)}));
    const auto [left, right] = std::ranges::minmax(points, {}, [](const Vector2& point) { return point.x(); });
    ends_ = {left.x(), right.x()};
    const auto most_pieces = static_cast<int>(std::min<Eigen::Index>(count / points_per_piece, 10));
    // Noise in x moves a point off a steep part more than off a level one. The first round finds the slopes for that.
    Eigen::VectorXd weights = Eigen::VectorXd::Ones(count);
    for (int round = 0; round < 2 && ends_.high > ends_.low; ++round) {
        // Schwarz's criterion: a further piece must lower the squares by more than chance would.
        double best = std::numeric_limits<double>::infinity();
        for (int pieces = 1; pieces <= most_pieces; ++pieces) {
            LinearFit fit = fitted(points, pieces, weights);
            const double scatter = std::max(fit.residuals.norm() / std::sqrt(count), 1e-7 * (ends_.high - ends_.low));
            const double score = 2 * static_cast<double>(count) * std::log(scatter) + pieces * std::log(count);
            if (fit.is_determined() && score < best) std::tie(best, fit_) = std::pair(score, std::move(fit));
        }
        for (Eigen::Index i = 0; i < count && fit_.is_determined(); ++i)
            weights[i] = 1 / Vector2(1, slope(points[i].x())).norm();
    }
    if (!fit_.is_determined() || !(fit_.scatter < (ends_.high - ends_.low) / 30))
        throw InputError(
            i18n("the points lie on no track that has one height for each x. Leave out any loop, flight or bounce"));
}

// The spline is a sum of 1, u, u², u³ and (u − knot)³ from each knot on, where u goes from 0 to 1.
Eigen::VectorXd FilmedPath::terms_at(double x, int pieces, bool of_slope) const {
    const double width = ends_.high - ends_.low;
    const double u = (x - ends_.low) / width;
    const double inside = std::clamp(u, 0.0, 1.0);
    const double beyond = u - inside;
    Eigen::VectorXd terms(pieces + 3);
    terms.head<3>() = of_slope ? Vector3(0, 1, 2 * u) : Vector3(1, u, u * u);
    for (int knot = 0; knot < pieces; ++knot) {
        const double past = std::max(inside - 1.0 * knot / pieces, 0.0);
        terms[3 + knot] =
            of_slope ? 3 * past * (past + 2 * beyond) : past * (past * past + 3 * beyond * (past + beyond));
    }
    return of_slope ? terms / width : terms;
}

LinearFit FilmedPath::fitted(std::span<const Vector2> points, int pieces, const Eigen::VectorXd& weights) const {
    Eigen::MatrixXd columns(points.size(), pieces + 3);
    Eigen::VectorXd heights(points.size());
    for (Eigen::Index i = 0; i < heights.size(); ++i) {
        columns.row(i) = weights[i] * terms_at(points[i].x(), pieces, false);
        heights[i] = weights[i] * points[i].y();
    }
    return linear_fit(columns, heights);
}

std::vector<FilmedPath> FilmedPath::bent_by(double share) const {
    std::vector<FilmedPath> paths(fit_.deviations.cols(), *this);
    for (Eigen::Index i = 0; FilmedPath & path : paths) path.fit_.coefficients += share * fit_.deviations.col(i++);
    return paths;
}

}  // namespace spinlab
