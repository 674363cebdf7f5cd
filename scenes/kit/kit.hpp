#pragma once

// What every scene's file starts from: settings, columns and events that mean the same everywhere, and small helpers.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scenes/kit/model_run.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::kit {

inline constexpr Range length_limits{1e-5, 1e4};
inline constexpr Range mass_limits{1e-6, 1e6};
inline constexpr Range optional_mass_limits{0, 1e6};
inline constexpr Range speed_limits{-1e3, 1e3};
inline constexpr Range spin_limits{-1e4, 1e4};
inline constexpr Range friction_limits{0, 100};

[[nodiscard]] Setting friction(double initial, double slider_end);
[[nodiscard]] Setting static_friction(double slider_end);
/// β = m r² / I, with marks for a ball's or a wheel's usual shapes. With PREFIXbeta go PREFIXmass and PREFIXradius.
[[nodiscard]] Setting ball_beta();
[[nodiscard]] Setting wheel_beta(const std::string& name, double initial);
[[nodiscard]] Setting radius(double initial, Range slider);
[[nodiscard]] Setting mass(double initial, Range slider);
[[nodiscard]] Setting gravity();
[[nodiscard]] Setting rolling_resistance();
/// `name` is v0x or v0y.
[[nodiscard]] Setting launch_velocity(const std::string& name, double initial, double slider_end);
[[nodiscard]] Setting axle_torque(double slider_end);
[[nodiscard]] Setting drop(double initial);
/// The first word is the default.
[[nodiscard]] Setting choice(const std::string& name, std::string label, std::vector<Word> words, std::string help);
[[nodiscard]] Setting under_more(Setting setting);
[[nodiscard]] Setting marked(Setting setting, std::function<std::vector<SliderMark>(const Settings&)> marks);

[[nodiscard]] Column regime_column(std::string name, std::string label, std::initializer_list<Regime> regimes);
/// `qw qx qy qz`, and `wx wy wz`.
[[nodiscard]] std::vector<Column> attitude_columns();
[[nodiscard]] std::vector<Column> spin_columns();
/// PREFIXx, PREFIXy and PREFIXz. The axis takes the place of %1 in the label.
[[nodiscard]] std::vector<Column> vector_columns(const std::string& prefix, std::string_view unit,
                                                 const std::string& label);
[[nodiscard]] std::vector<Column> joined(std::initializer_list<std::vector<Column>> groups);

[[nodiscard]] EventKind slip_event();
[[nodiscard]] EventKind roll_event();
[[nodiscard]] EventKind stop_event();

[[nodiscard]] inline Cell cell(const std::optional<double>& value) { return value ? Cell(*value) : Cell(); }
[[nodiscard]] inline Cell cell(Regime regime) { return word_for(regime).name; }
void append(std::vector<Cell>& cells, const Vector3& vector);
void append(std::vector<Cell>& cells, const std::optional<Quaternion>& attitude);

/// The first reason that is true, for a prediction's `failed_premise`.
[[nodiscard]] std::string first_failed(std::initializer_list<std::pair<bool, std::string>> reasons);

/// Of degrees, and exact where it is 0, 1/2 or 1, so that a level floor is level.
[[nodiscard]] double sin_degrees(double angle);
[[nodiscard]] double cos_degrees(double angle);
[[nodiscard]] inline double radians(double angle) { return angle * std::numbers::pi / 180; }
[[nodiscard]] inline double degrees(double angle) { return angle * 180 / std::numbers::pi; }
[[nodiscard]] inline double square(double value) { return value * value; }

/// The largest of some magnitudes, as a typical size. It is above zero even where nothing moves.
[[nodiscard]] double typical(std::initializer_list<double> magnitudes);
/// The share of their usual sizes that coordinates have at this small angle from a balance, in radians. What grows out
/// of the angle takes a time that depends on all its digits, so errors must be judged against it.
[[nodiscard]] inline double share_near_balance(double angle) {
    return angle == 0 ? 1 : std::clamp(30 * std::abs(angle), 1e-280, 1.0);
}

// For a model whose first four positions are a quaternion.
[[nodiscard]] std::vector<Coordinate> attitude_coordinates(const Quaternion& start, double size = 1);
[[nodiscard]] inline Quaternion attitude_of(const State& state) { return Quaternion(state.q.head<4>().normalized()); }
/// `spin` is in the axes that turn.
[[nodiscard]] inline Eigen::Vector4d attitude_rate(const State& state, const Vector3& spin) {
    return (Quaternion(state.q.head<4>()) * Quaternion(0, spin.x(), spin.y(), spin.z())).coeffs() / 2;
}

/// Adds a dry torque of at most c N r to a structure whose first friction is the contact's. Its rows are r times the
/// spin.
void add_rolling_resistance(Structure& structure, int row, double coefficient);

/// Turns and shifts its shapes and arrows.
void move_picture(Picture& picture, const Eigen::Affine3d& move);
inline void turn_picture(Picture& picture, const Quaternion& turn) { move_picture(picture, Eigen::Affine3d(turn)); }

[[nodiscard]] Gauge gauge(std::string label, const Friction& friction, const Snapshot& now, int index);

/// For `Scene::run`.
template <typename SceneRun>
[[nodiscard]] std::unique_ptr<Run> start(const Settings& settings, const std::stop_token& stop) {
    return std::make_unique<SceneRun>(settings, stop);
}

}  // namespace spinlab::kit
