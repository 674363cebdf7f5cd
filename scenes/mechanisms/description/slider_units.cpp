#include "scenes/mechanisms/description/slider_units.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <sstream>

#include "scenes/language/typed_text.hpp"

namespace spinlab::mechanism {
namespace {

struct SimpleUnit {
    std::string_view spellings;
    double in_si = 1;
    bool is_angle = false;
};

constexpr double radians_in_turn = 2 * std::numbers::pi;

constexpr auto simple_units = std::to_array<SimpleUnit>({
    {"1 m kg s sec N J W Hz Nm Ns kgm"},
    {"km kN kJ kW kHz kNm", 1e3},
    {"dm", 0.1},
    {"cm cN Ncm centimetre centimetres centimeter centimeters zentimeter", 0.01},
    {"mm millimetre millimetres millimeter millimeters g gram grams gramm ms msec mN mJ mW mNm Nmm", 1e-3},
    {"µm μm um mg µs μs us", 1e-6},
    {"nm ns", 1e-9},
    {"t", 1e3},
    {"in inch inches", 0.0254},
    {"ft foot feet", 0.3048},
    {"yd", 0.9144},
    {"lb lbs", 0.45359237},
    {"oz", 0.45359237 / 16},
    {"lbf", 0.45359237 * 9.80665},
    {"min minutes", 60},
    {"h", 3600},
    {"kph kmh", 1 / 3.6},
    {"mph", 0.44704},
    {"rpm", radians_in_turn / 60},
    {"rad radian radians", 1, true},
    {"° deg degree degrees grad", radians_in_turn / 360, true},
    {"rev turn turns U", radians_in_turn, true},
});

const SimpleUnit* simple_unit(std::string_view written) {
    static const auto by_spelling = [] {
        std::map<std::string, const SimpleUnit*> units;
        for (const SimpleUnit& unit : simple_units) {
            std::istringstream spellings{std::string(unit.spellings)};
            for (std::string spelling; spellings >> spelling;) units.emplace(spelling, &unit);
        }
        return units;
    }();
    // Letter case counts first, since it tells Nm from nm.
    for (const std::string& spelling : {std::string(written), lower_case(written)}) {
        if (const auto found = by_spelling.find(spelling); found != by_spelling.end()) return found->second;
    }
    return nullptr;
}

std::string in_plain_signs(std::string_view unit) {
    using Signs = std::pair<std::string_view, std::string_view>;
    std::string plain(unit);
    for (const auto& [sign, letters] :
         {Signs{"²", "2"}, {"³", "3"}, {"¹", "1"}, {"⁻", "-"}, {"^", ""}, {"·", " "}, {"⋅", " "}, {"*", " "}}) {
        for (std::size_t at = plain.find(sign); at != std::string::npos; at = plain.find(sign, at))
            plain.replace(at, sign.size(), letters);
    }
    std::erase_if(plain, [](char letter) { return letter == '(' || letter == ')'; });
    return plain;
}

/// Of a factor such as cm2 or s-1.
std::optional<double> size_of_power(std::string_view factor) {
    const std::size_t digits = std::min(factor.find_first_of("-123", 1), factor.size());
    const SimpleUnit* unit = simple_unit(factor.substr(0, digits));
    const std::optional<double> power = digits == factor.size() ? 1.0 : c_number(factor.substr(digits));
    // ms-1 is metres per second.
    if (!unit || !power || factor.starts_with("ms-")) return std::nullopt;
    return std::pow(unit->in_si, *power);
}

}  // namespace

double unit_size_of(const Setting& slider) {
    const std::string unit = in_plain_signs(trimmed(slider.unit));
    if (unit == "g" && same_name(slider.name, "g")) return 9.80665;
    if (const SimpleUnit* angle = simple_unit(unit); angle && angle->is_angle)
        return angle->in_si / (radians_in_turn / 360);
    double size = 1;
    for (std::size_t start = 0, end = 0; start < unit.size(); start = end + 1) {
        end = std::min(unit.find_first_of(" /", start), unit.size());
        if (end == start) continue;
        const std::optional<double> factor = size_of_power(std::string_view(unit).substr(start, end - start));
        if (!factor) return 1;
        size = unit.find('/') < start ? size / *factor : size * *factor;
    }
    return size;
}

}  // namespace spinlab::mechanism
