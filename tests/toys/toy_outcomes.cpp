// The toys may swing faster than the rows are sampled, so most outcomes are told only where the motion is calm.

#include <numbers>

#include "tests/scenes/rows.hpp"

namespace spinlab::test {
namespace {

using Course = std::function<double(double t)>;

Eigen::ArrayXd sampled(const Course& course, double from, double to) {
    Eigen::ArrayXd values(Rows::samples + 1);
    for (int i = 0; i <= Rows::samples; ++i) values[i] = course(std::lerp(from, to, i / double{Rows::samples}));
    return values;
}

/// It changes, but little from one sample to the next.
bool is_calm(const Course& course, double end) {
    const Eigen::ArrayXd values = sampled(course, 0, end);
    const double range = values.maxCoeff() - values.minCoeff();
    return range > 1e-3 && (values.tail(Rows::samples) - values.head(Rows::samples)).abs().maxCoeff() < range / 8;
}

/// With so much to spare that no slip can hide between the samples.
bool rolls_safely_from(const Rows& rows, double start) {
    const Course spare = [&](double t) {
        if (rows.cell("regime", t) != Cell("rolling")) return -1.0;
        return 0.8 * rows.setting("mu_s") * rows("normal", t) - rows("friction", t);
    };
    return (sampled(spare, start, rows.end()) > 0).all();
}

void add_roll_time(const Rows& rows, Outcomes& found) {
    const Cell start = rows.rolling_from();
    if (start == Cell() || rolls_safely_from(rows, std::get<double>(start))) found["roll_time"] = start;
}

/// From the times at which its rate changes sign.
std::pair<Eigen::ArrayXd, Cell> extremes_and_period(const Rows& rows, const Course& course, const Course& rate) {
    std::vector<double> turns = rows.changes([&](double t) { return rate(std::max(t, 1e-5)) > 0; });
    const Cell period = turns.size() > 2 ? Cell(turns[2] - turns[0]) : Cell();
    turns.insert(turns.end(), {0, rows.end()});
    Eigen::ArrayXd extremes(std::ssize(turns));
    std::ranges::transform(turns, extremes.begin(), course);
    return {extremes, period};
}

/// The time at which it passes zero, if it does so only once and without ripples.
std::optional<double> clean_crossing(const Rows& rows, const Course& course) {
    const std::vector<double> times = rows.changes([&](double t) { return course(t) > 0; });
    if (times.size() != 1 || times[0] < rows.end() / 20 || times[0] > 0.95 * rows.end()) return std::nullopt;
    const Eigen::ArrayXd near = sampled(course, times[0] - rows.end() / 20, times[0] + rows.end() / 20);
    return (near.tail(Rows::samples) * near.head(Rows::samples) <= 0).count() <= 2 ? std::optional(times[0])
                                                                                   : std::nullopt;
}

Outcomes tippe_outcomes(const Rows& rows) {
    const Vector3 axis = rows.vector("axis_", rows.end());
    const double tilt = std::atan2(axis.head<2>().norm(), axis.z());
    Outcomes found{{"final_tilt", tilt}, {"final_spin", rows("wz", rows.end())}};
    const double from_level = std::abs(axis.z()) - std::sqrt(0.5);
    if (std::abs(from_level) > 1e-9) found["stance"] = from_level < 0 ? "sideways" : axis.z() > 0 ? "upright" : "over";
    const Course height = [&](double t) { return rows("axis_z", t); };
    const std::vector<double> levels = rows.changes([&](double t) { return height(t) > 0; });
    // The first of them, if a finer look shows none before it.
    if (!levels.empty() && levels[0] > 0.01 && (sampled(height, 0, levels[0] * (1 - 1e-6)) * height(0) > 0).all())
        found["level_time"] = levels[0];
    add_roll_time(rows, found);
    return found;
}

Outcomes rattleback_outcomes(const Rows& rows) {
    const Course spin = [&](double t) { return rows("wz", t); };
    Outcomes found{{"final_spin", spin(rows.end())}};
    if (std::abs(spin(0)) < 1 || rows("axis_z", rows.end()) < 1e-6) return found;
    if ((sampled(spin, 0, rows.end()) / spin(0) > 0.3).all())
        found.insert({{"course", "keeps_on"}, {"reversals", 0.0}, {"reversal_time", Cell()}});
    if (const auto turn = clean_crossing(rows, spin); turn && spin(rows.end()) / spin(0) < -0.3)
        found.insert({{"course", "turns_back"}, {"reversals", 1.0}, {"reversal_time", *turn}});
    return found;
}

Outcomes coin_outcomes(const Rows& rows) {
    const Course lean = [&](double t) { return std::asin(rows("axis_z", t)); };
    const bool is_flat = std::abs(lean(rows.end())) > (87 - 1e-6) * std::numbers::pi / 180;
    Outcomes found{{"fate", is_flat ? "falls" : "stays_up"}, {"land_time", is_flat ? Cell(rows.end()) : Cell()}};
    add_roll_time(rows, found);
    if (!is_calm(lean, rows.end()) || !rolls_safely_from(rows, 0)) return found;
    const auto [extremes, period] = extremes_and_period(
        rows, lean, [&](double t) { return rows.vector("w", t).cross(rows.vector("axis_", t)).z(); });
    found["largest_lean"] = extremes.abs().maxCoeff();
    // The first turns of a coin that starts in balance are only rounding.
    if (std::abs(lean(0.01)) > 1e-9) found["wobble_period"] = period;
    return found;
}

Outcomes bowl_outcomes(const Rows& rows) {
    const Course height = [&](double t) { return rows("z", t); };
    if (!is_calm(height, rows.end()) || !rolls_safely_from(rows, 0)) return {};
    const bool is_in_tip =
        rows.setting("shape") == 1 && rows.vector("", rows.end()).head<2>().norm() < rows.setting("radius") / 99;
    const auto [extremes, period] = extremes_and_period(rows, height, [&](double t) { return rows("vz", t); });
    return {{"fate", is_in_tip ? "bottom" : "rolls"},
            {"lowest", extremes.minCoeff()},
            {"highest", extremes.maxCoeff()},
            {"swing_period", period}};
}

Outcomes billiards_outcomes(const Rows& rows) {
    const Cell hit = rows.first_change(
        [&](double t) { return rows("object_speed", t) > 0 || rows("object_x", t) != rows("object_x", 0); });
    Outcomes found{{"hit_time", hit},
                   {"cue_end_x", rows("cue_x", rows.end())},
                   {"cue_end_y", rows("cue_y", rows.end())},
                   {"shot", "miss"}};
    if (hit == Cell()) return found;
    const double after = std::get<double>(hit);
    const Vector3 coming = rows.vector("cue_v", 0);
    const double topspin =
        rows.setting("radius") * coming.cross(rows.vector("cue_w", after)).z() / coming.squaredNorm();
    found["shot"] = std::abs(topspin) <= 0.05 ? "stun" : topspin > 0 ? "follow" : "draw";
    const Vector3 cue = rows.vector("cue_v", after);
    const Vector3 object = rows.vector("object_v", after);
    if (std::min(cue.norm(), object.norm()) > 0.05)
        found["parting_angle"] = std::atan2(cue.cross(object).norm(), cue.dot(object));
    return found;
}

Outcomes stool_outcomes(const Rows& rows) {
    const auto energy = [&](double t) { return rows("kinetic", t) + rows("rotational", t); };
    return {{"final_omega", (rows("angle", 3) - rows("angle", 2.5)) / 0.5},
            {"total_lz", rows("wheel_lz", 0)},
            {"hands_work", energy(rows.end()) - energy(0)}};
}

}  // namespace

Outcomes toy_outcomes(std::string_view scene, const Rows& rows) {
    static const std::map<std::string_view, Outcomes (*)(const Rows&)> finders{
        {"tippe", tippe_outcomes}, {"rattleback", rattleback_outcomes}, {"coin", coin_outcomes},
        {"bowl", bowl_outcomes},   {"billiards", billiards_outcomes},   {"stool", stool_outcomes}};
    return finders.at(scene)(rows);
}

}  // namespace spinlab::test
