#pragma once

#include "mechanisms/assembly/column_span.hpp"
#include "mechanisms/description/mechanism.hpp"

namespace spinlab {
namespace mechanism {
struct Assembly;
}

/// The scene that a mechanism makes. Its settings are the sliders, and its columns those of the parts.
class MechanismScene final : public Scene {
public:
    /// Throws a MechanismError for what is wrong whatever the sliders say. The rest is a refusal of the settings.
    [[nodiscard]] static std::shared_ptr<const MechanismScene> make(Mechanism mechanism);

    [[nodiscard]] const Mechanism& mechanism() const { return mechanism_; }
    /// Works out every number. Throws a MechanismError. The scene must outlive the result.
    [[nodiscard]] mechanism::Assembly assemble(const Settings& chosen) const;

private:
    struct Layout;
    MechanismScene(Mechanism mechanism, Layout layout);

    Mechanism mechanism_;
    std::vector<Column> all_columns_;
    /// For each part, in the order of the file.
    std::vector<mechanism::ColumnSpan> spans_;
    /// The numbers of the parts, in the order in which they are built.
    std::vector<std::size_t> order_;
};

}  // namespace spinlab
