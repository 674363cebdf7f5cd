#include "app/lessons/recording/quantities.hpp"

#include <algorithm>
#include <array>

#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

struct QuantityNames {
    std::string_view si;
    /// Whole names, with a space after each.
    std::string_view symbols;
    /// These are pieces of names.
    std::array<std::string_view, 8> stems;
};

/// The first that fits counts, so "angular velocity" stands before "velocity" and "angle".
constexpr auto quantity_names = std::to_array<QuantityNames>({
    {"rad/s²", "α alpha ", {"angularacc", "winkelbeschl"}},
    {"rad/s",
     "ω w wx wy wz gx gy gz ",
     {"omega", "angularvel", "angularspeed", "winkelgeschw", "gyro", "spin", "drehrate"}},
    {"m/s²", "a ax ay az ", {"acc", "beschl", "acel", "aksel"}},
    {"m/s", "v vx vy vz ", {"veloc", "speed", "geschw", "vitesse", "snelheid", "hastighet"}},
    {"rad", "θ θr φ theta phi ", {"angle", "winkel", "angulo"}},
    {"N", "f ", {"force", "kraft", "tension"}},
    {"s", "t tid ", {"time", "zeit", "temps", "tiempo", "tempo", "tijd", "second"}},
    {"m",
     "x y z s d h weg ort ",
     {"pos", "dist", "displacement", "height", "strecke", "abstand", "höhe", "entfernung"}},
});

}  // namespace

std::string_view unit_of(const TableColumn& column) {
    // One letter is more often a symbol, as s is for a distance.
    const bool is_named_by_unit = column.unit.empty() && column.name.size() > 1 && !known_unit(column.name).empty();
    return is_named_by_unit ? column.name : column.unit;
}

std::string_view quantity_of(const TableColumn& column) {
    if (const std::string_view unit = known_unit(unit_of(column)); !unit.empty()) return si_unit_of(unit);
    const std::string name = without_punctuation(column.name);
    // Video tools number their markers, as in X1.
    const std::string symbol = name.substr(0, name.find_last_not_of("0123456789") + 1);
    const auto has = [&](std::string_view stem) { return !stem.empty() && name.find(stem) != std::string::npos; };
    for (const QuantityNames& names : quantity_names) {
        if (is_among(symbol, names.symbols) || std::ranges::any_of(names.stems, has)) return names.si;
    }
    return {};
}

char axis_of(std::string_view name) {
    const auto is_axis = [](char letter) { return letter >= 'x' && letter <= 'z'; };
    const auto is_letter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string text = lower_case(name);
    std::erase(text, '}');
    if (text.empty()) return 0;
    // The y of "velocity" is no axis: at most one letter may stand before it.
    const std::size_t size = text.size();
    if (is_axis(text.back()) && (size < 3 || !is_letter(text[size - 2]) || !is_letter(text[size - 3])))
        return text.back();
    return size > 1 && is_axis(text[0]) && !is_letter(text[1]) ? text[0] : '\0';
}

}  // namespace spinlab
