#pragma once

#include <array>
#include "app/presenter/panels/momentum.hpp"
#include "app/presenter/shown_run.hpp"

namespace spinlab::presenter {

inline constexpr std::array<std::string_view, 7> momentum_symbols{"", "I_cm", "I_P", "ω", "L_P", "K", "p"};
inline constexpr std::array<std::string_view, 7> momentum_units{"",        "kg m²", "kg m²", "rad/s",
                                                                "kg m²/s", "J",     "kg m/s"};

struct MomentumLine {
    /// The name, and then a number for each of the symbols.
    std::array<std::string, 7> cells;
    /// The lengths of the bars for L and K, from −1 to 1.
    double momentum_share = 0;
    double energy_share = 0;
    bool stands_out = false;
};

/// The names of the senses that may count as positive.
[[nodiscard]] std::vector<std::string> momentum_axes(const ShownRun& shown);

/// How the bodies of a run turn about one point and one axis.
class MomentumTable {
public:
    /// With no `axis`, it takes the one along which the whole has the most angular momentum.
    MomentumTable(SharedRun shown, std::size_t pivot, std::optional<std::size_t> axis);

    [[nodiscard]] std::size_t axis() const { return axis_; }
    /// For the first so many bodies, the chosen one, and the whole if there are several.
    [[nodiscard]] std::vector<MomentumLine> lines(const Picture& now, std::optional<std::size_t> chosen,
                                                  std::size_t most) const;
    /// Compares the whole with what it was at the start.
    [[nodiscard]] std::string remark(const Picture& now) const;

private:
    [[nodiscard]] std::vector<Turning> turnings_in(const Picture& picture, std::size_t axis) const;
    [[nodiscard]] std::size_t main_axis() const;
    [[nodiscard]] MomentumLine line_for(std::string label, const Turning& own, const RigidBody& body,
                                        bool stands_out) const;

    SharedRun shown_;
    std::size_t pivot_;
    std::size_t axis_;
    /// The largest magnitudes in the run.
    Turning largest_{.spin = 0};
};

}  // namespace spinlab::presenter
