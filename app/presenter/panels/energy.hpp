#pragma once

#include <array>
#include "app/presenter/shown_run.hpp"

namespace spinlab::presenter {

/// Translation, rotation, potential, heat, work, and the total.
using Energies = std::array<double, 6>;
inline constexpr std::size_t work_row = 4;
inline constexpr std::size_t total_row = 5;

struct EnergyRow {
    /// How it enters the total.
    std::string_view sign;
    std::string name;
    Colour colour;
};
[[nodiscard]] std::array<EnergyRow, 6> energy_rows();

/// One scale for the bars of a whole run.
struct EnergyScale {
    EnergyScale() = default;
    /// Unfinished if it is stopped.
    explicit EnergyScale(const ShownRun& shown, const std::stop_token& stop = {});

    /// Without what is only rounding.
    [[nodiscard]] Energies energies_at(const Run& run, double t) const;
    /// Where a bar ends, as a share of the room for it.
    [[nodiscard]] double place_of(double energy) const;
    /// Compares the total with that at the start.
    [[nodiscard]] std::string remark(double total, std::size_t bodies) const;
    /// What share of its kinetic energy is in its rotation, in words. Nothing for a body at rest.
    [[nodiscard]] std::string share_in_rotation(const RigidBody& body) const;
    /// The lengths of its bars for translation and rotation, as shares of the room for both.
    [[nodiscard]] std::pair<double, double> bars_of(const RigidBody& body) const;

    double first_total = 0;
    /// Whether the total can be drawn as its terms end to end, all through the run.
    bool stacks = false;

private:
    [[nodiscard]] double without_noise(double energy) const { return std::abs(energy) < 1e-10 * span_ ? 0 : energy; }

    double lowest_ = 0;
    double span_ = 1;
    double most_in_a_body_ = 0;
};

}  // namespace spinlab::presenter
