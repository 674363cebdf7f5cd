#include "app/lab/models/ending_gates.hpp"

#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab {

std::optional<Settings> without_ending_gates(const Settings& settings) {
    const MechanismScene* scene = as_mechanism(settings.topic());
    if (!scene) return std::nullopt;
    Mechanism mechanism = scene->mechanism();
    for (Field& part : mechanism.parts.items)
        std::erase_if(part.items, [](const Field& field) { return same_name(field.key, "ends") && field.number != 0; });
    if (mechanism == scene->mechanism()) return std::nullopt;
    return settings.carried_over(*MechanismScene::make(std::move(mechanism)));
}

}  // namespace spinlab
