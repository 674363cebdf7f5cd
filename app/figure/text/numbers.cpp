#include "app/figure/text/numbers.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include "scenes/language/text.hpp"

namespace spinlab::figure {

std::string shown_number(double value, std::string_view unit, int digits) {
    if (unit == "rad") return shown_number(value * 180 / std::numbers::pi, "°", digits);
    return with_unit((value < 0 ? "−" : "") + rounded(std::abs(value), digits), unit);
}

std::string_view unit_of(Quantity quantity) {
    constexpr std::array<std::string_view, 7> units{"N", "N m", "m/s", "rad/s", "kg m²/s", "N s", "m/s²"};
    return units.at(static_cast<std::size_t>(quantity));
}

double round_step(double at_least) {
    const double power = std::pow(10.0, std::floor(std::log10(at_least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= at_least * (1 - 1e-9)) return factor * power;
    }
    return 10 * power;
}

}  // namespace spinlab::figure
