#include "app/lessons/lesson_clumps.hpp"

#include "app/lessons/toml/toml_text.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

grains::Clump clump_in(const TomlValue& list) {
    grains::Clump clump;
    for (const TomlValue& item : list.items(most_spheres)) {
        const std::vector<TomlValue> numbers = item.items(4);
        if (clump.spheres.empty()) clump.dimension = numbers.size() == 3 ? 2 : 3;
        if (std::ssize(numbers) != clump.dimension + 1)
            item.fail(i18n("every sphere must be [x, y, z, radius], or every disc [x, y, radius]"));
        grains::Sphere& sphere = clump.spheres.emplace_back();
        for (int axis = 0; axis < clump.dimension; ++axis) sphere.centre[axis] = numbers[axis].number();
        sphere.radius = numbers.back().number();
        if (sphere.radius <= 0) item.fail(i18n("a radius must be above 0"));
    }
    if (clump.spheres.empty()) list.fail(i18n("a clump needs at least one sphere"));
    return clump;
}

std::string clump_lines(std::string_view key, const std::optional<grains::Clump>& clump) {
    if (!clump) return {};
    std::string text = std::string(key) + " = [\n";
    for (const grains::Sphere& sphere : clump->spheres) {
        text += "  [";
        for (int axis = 0; axis < clump->dimension; ++axis) text += toml_number(sphere.centre[axis]) + ", ";
        text += toml_number(sphere.radius) + "],\n";
    }
    return text + "]\n";
}

}  // namespace

OwnClumps read_clumps(const TomlValue& table, const Topic& topic) {
    if (!is_grain(topic)) table.fail(i18n("%1 has no clumps", {topic.name}));
    table.require_keys_among({"central", "tracer"});
    OwnClumps clumps;
    if (const auto list = table.find("central")) clumps.central = clump_in(*list);
    if (const auto list = table.find("tracer")) clumps.tracer = clump_in(*list);
    return clumps;
}

std::string clumps_section(const OwnClumps& clumps) {
    if (clumps == OwnClumps()) return {};
    return "\n[clumps]\n" + clump_lines("central", clumps.central) + clump_lines("tracer", clumps.tracer);
}

}  // namespace spinlab
