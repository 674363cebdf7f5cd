#include "app/tables/units.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

struct LabUnit {
    std::string_view name;
    std::string_view si;
    double size = 1;
    /// With a space after each.
    std::string_view other_spellings;
};

constexpr double one_degree = std::numbers::pi / 180;
constexpr double one_turn = 2 * std::numbers::pi;

constexpr auto lab_units = std::to_array<LabUnit>({
    {"s", "s", 1, "sec secs sek second seconds sekunden "},
    {"ms", "s", 1e-3, "msec millis milliseconds "},
    {"µs", "s", 1e-6, "μs us micros "},
    {"ns", "s", 1e-9},
    {"min", "s", 60, "minutes "},
    {"1/24 s", "s", 1.0 / 24, "24fps "},
    {"1/25 s", "s", 1.0 / 25, "25fps "},
    {"1/30 s", "s", 1.0 / 30, "30fps "},
    {"1/50 s", "s", 1.0 / 50, "50fps "},
    {"1/60 s", "s", 1.0 / 60, "60fps "},
    {"1/120 s", "s", 1.0 / 120, "120fps "},
    {"1/240 s", "s", 1.0 / 240, "240fps "},
    {"m", "m", 1, "meter meters metre metres "},
    {"cm", "m", 0.01},
    {"mm", "m", 0.001},
    {"in", "m", 0.0254, "inch inches "},
    {"ft", "m", 0.3048, "feet "},
    {"px", "m", 1, "pix pixel pixels "},
    {"m/s", "m/s", 1, "ms-1 m/sec "},
    {"cm/s", "m/s", 0.01, "cms-1 "},
    {"mm/s", "m/s", 0.001},
    {"km/h", "m/s", 1 / 3.6},
    {"in/s", "m/s", 0.0254},
    {"ft/s", "m/s", 0.3048},
    {"px/s", "m/s", 1, "pixel/s pixels/s "},
    {"m/s²", "m/s²", 1, "m/s2 m/s/s ms-2 "},
    {"cm/s²", "m/s²", 0.01, "cm/s2 cm/s/s "},
    {"mm/s²", "m/s²", 0.001, "mm/s2 "},
    {"ft/s²", "m/s²", 0.3048, "ft/s2 "},
    {"g", "m/s²", 9.80665},
    {"rad", "rad", 1, "radian radians "},
    {"°", "rad", one_degree, "deg degree degrees grad "},
    {"rev", "rad", one_turn, "turns "},
    {"rad/s", "rad/s", 1, "1/s rads-1 "},
    {"°/s", "rad/s", one_degree, "deg/s grad/s dps "},
    {"rev/s", "rad/s", one_turn, "u/s "},
    {"rpm", "rad/s", one_turn / 60, "rev/min u/min "},
    {"rad/s²", "rad/s²", 1, "rad/s2 rad/s/s "},
    {"°/s²", "rad/s²", one_degree, "°/s2 deg/s2 deg/s² "},
    {"N", "N", 1, "newton newtons "},
    {"mN", "N", 0.001},
    {"J", "J", 1},
    {"mJ", "J", 0.001},
});

const LabUnit* lab_unit(std::string_view written) {
    const std::string plain = without_punctuation(written);
    const auto found = std::ranges::find_if(lab_units, [&](const LabUnit& unit) {
        return plain == lower_case(unit.name) || (!plain.empty() && is_among(plain, unit.other_spellings));
    });
    return found == lab_units.end() ? nullptr : &*found;
}

}  // namespace

bool is_among(std::string_view word, std::string_view spaced) {
    return (" " + std::string(spaced)).find(" " + std::string(word) + " ") != std::string::npos;
}

std::string without_punctuation(std::string_view text) {
    std::string plain = lower_case(text);
    std::erase_if(plain, [](char letter) { return std::string_view(" ^_{}*").find(letter) != std::string_view::npos; });
    return plain;
}

std::vector<std::string_view> units_for(std::string_view scene_unit) {
    std::vector<std::string_view> units{scene_unit};
    for (const LabUnit& unit : lab_units) {
        if (unit.si == scene_unit && unit.name != scene_unit) units.push_back(unit.name);
    }
    return units;
}

double size_of_unit(std::string_view unit) {
    const auto found = std::ranges::find(lab_units, unit, &LabUnit::name);
    return found == lab_units.end() ? 1 : found->size;
}

std::string_view si_unit_of(std::string_view unit) {
    const auto found = std::ranges::find(lab_units, unit, &LabUnit::name);
    return found == lab_units.end() ? unit : found->si;
}

std::optional<std::string_view> unit_meant(std::string_view written, std::string_view scene_unit) {
    if (without_punctuation(ascii_unit(written)) == without_punctuation(ascii_unit(scene_unit))) return scene_unit;
    const LabUnit* unit = lab_unit(written);
    return unit && unit->si == scene_unit ? std::optional(unit->name) : std::nullopt;
}

std::string_view known_unit(std::string_view written) {
    const LabUnit* unit = lab_unit(written);
    return unit ? unit->name : "";
}

bool are_different_units(std::string_view one, std::string_view other) {
    const std::string_view known = known_unit(one);
    return known.empty() ? without_punctuation(one) != without_punctuation(other) : known != known_unit(other);
}

}  // namespace spinlab
