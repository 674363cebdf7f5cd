#pragma once

#include <Eigen/Core>
#include <array>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "scenes/scene.hpp"

namespace spinlab {

/// What can be drawn into the picture to show how bodies move.
enum class Aid : std::uint8_t { velocity, acceleration, velocity_field, instant_centre, centre_of_mass };
inline constexpr std::array<std::string_view, 5> aid_names{"velocity", "acceleration", "velocity_field",
                                                           "instant_centre", "centre_of_mass"};
/// What a ride calls the centre of mass of all bodies, unless one of them has this name.
inline constexpr std::string_view common_centre = "cm";

/// An end of a ruler.
struct Pinpoint {
    /// With none, it is fixed to the room.
    std::string body;
    /// From the body's centre of mass as that lies at the start, or from the room's origin.
    Eigen::Vector3d at = Eigen::Vector3d::Zero();

    bool operator==(const Pinpoint&) const = default;
};

/// A reading that is marked in the plots, and stands among the results.
struct PlotMark {
    enum class Reading : std::uint8_t { max, min, period };
    static constexpr std::size_t most = 12;
    static constexpr std::array<std::string_view, 3> reading_names{"max", "min", "period"};

    /// A column or a formula.
    std::string of;
    Reading reads = Reading::max;
    /// With none, the whole run is read.
    std::optional<Range> span;

    bool operator==(const PlotMark&) const = default;
};

/// What the picture and the panels look into.
struct Inspection {
    /// The chosen body's name, or empty.
    std::string body;
    /// Among the points that the Momentum panel offers. One beyond them stands for the last.
    std::size_t pivot = 0;
    /// The column that the plots run along.
    std::string abscissa = "t";
    std::set<Aid> aids;
    /// The body from which all is seen, or the `common_centre`. With none, it is seen from the room.
    std::string ride;
    bool turns_with_ride = false;
    /// Its two ends, and the three points of an angle with the corner in the middle. Each may be empty.
    std::vector<Pinpoint> ruler;
    std::vector<Pinpoint> protractor;
    /// They are plotted as columns are.
    std::vector<std::string> formulas;
    std::vector<PlotMark> marks;
    /// The times of the plots' two cursors, and those that the plots are zoomed to.
    std::optional<Range> cursors;
    std::optional<Range> zoom;

    bool operator==(const Inspection&) const = default;
};

/// How one topic is looked at.
struct ViewOptions {
    explicit ViewOptions(const Topic& topic);

    int viewpoint = 0;
    bool free_body = false;
    /// Each body stands alone beside the whole, with its forces and its equations.
    bool apart = false;
    bool strobe = false;
    /// The track and the results are hidden, so that the class can predict them.
    bool concealed = false;
    std::vector<std::string> plotted;
    MapChoice map;
    Inspection inspection;

    bool operator==(const ViewOptions&) const = default;
};

/// The same view of a mechanism that has been edited. What was at its default stays so, and what names a part that has
/// gone goes back to it.
[[nodiscard]] ViewOptions carried_over(ViewOptions view, const Scene& before, const Scene& after);
[[nodiscard]] Inspection carried_over(Inspection inspection, const Scene& after);

/// What is open under the picture.
enum class Panel : std::uint8_t { none, plots, energy, map, theory, data, momentum };
inline constexpr std::array<std::string_view, 7> panel_names{"none",   "plots", "energy",  "map",
                                                             "theory", "data",  "momentum"};

struct Camera {
    /// In degrees.
    double azimuth = -90;
    double elevation = 30;
    double distance = 1;
    Eigen::Vector3d target = Eigen::Vector3d::Zero();

    bool operator==(const Camera&) const = default;
};

}  // namespace spinlab
