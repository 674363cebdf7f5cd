#include "app/core/models/ending_gates.hpp"

#include "app/core/workbench/design.hpp"
#include "language/typed_text.hpp"
#include "mechanisms/mechanism_scene.hpp"

namespace spinlab {

std::optional<Settings> without_ending_gates(const Settings& settings) {
    const MechanismScene* scene = as_mechanism(settings.topic());
    if (!scene) return std::nullopt;
    Mechanism mechanism = scene->mechanism();
    for (Field& part : mechanism.parts.items)
        std::erase_if(part.items, [](const Field& field) { return same_name(field.key, "ends") && field.number != 0; });
    if (mechanism == scene->mechanism()) return std::nullopt;
    return workbench::carried_over(settings, *MechanismScene::make(std::move(mechanism)));
}

}  // namespace spinlab
