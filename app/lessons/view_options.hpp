#pragma once

#include <Eigen/Core>
#include <array>
#include <string_view>
#include <vector>

#include "scenes/scene.hpp"

namespace spinlab {

/// What the picture and the panels look into.
struct Inspection {
    /// The chosen body's name, or empty.
    std::string body;
    /// Among the points that the Momentum panel offers. One beyond them stands for the last.
    std::size_t pivot = 0;
    /// The column that the plots run along.
    std::string abscissa = "t";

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
