#pragma once

#include <mutex>

#include "scenes/mechanisms/assembly/column_span.hpp"
#include "scenes/mechanisms/description/mechanism.hpp"

namespace spinlab {
namespace mechanism {
struct Assembly;
struct Rehearsal;
}  // namespace mechanism

/// The scene that a mechanism makes. Its settings are the sliders, and its columns those of the parts.
class MechanismScene final : public Scene {
public:
    /// The name of every mechanism that the program does not bring along.
    static constexpr std::string_view own_name = "mechanism";

    /// Throws a MechanismError for what is wrong whatever the sliders say. The rest is a refusal of the settings.
    [[nodiscard]] static std::shared_ptr<const MechanismScene> make(Mechanism mechanism,
                                                                    std::string_view name = own_name);
    /// One that is still being built. It refuses no settings: where it has faults, its run is a FaultyRun. This throws
    /// only for bad names, kinds and sliders, and beyond the limits.
    [[nodiscard]] static std::shared_ptr<const MechanismScene> make_draft(Mechanism mechanism);

    [[nodiscard]] const Mechanism& mechanism() const { return mechanism_; }
    [[nodiscard]] bool is_draft() const { return !check; }
    /// Works out every number. The scene must outlive the result. It throws a MechanismError, unless it is given a list
    /// of `faults`. Then it leaves out each part that cannot be built.
    [[nodiscard]] mechanism::Assembly assemble(const Settings& chosen,
                                               std::vector<MechanismError>* faults = nullptr) const;
    /// All that keeps it from running with these settings.
    [[nodiscard]] std::vector<MechanismError> faults(const Settings& chosen) const;

    /// That of the newest run with a blow by hand, for as long as that run lives.
    [[nodiscard]] std::shared_ptr<const mechanism::Rehearsal> rehearsal() const;
    void remember(const std::shared_ptr<const mechanism::Rehearsal>& newest) const;

private:
    struct Layout;
    [[nodiscard]] static Layout layout_of(const Mechanism& mechanism);
    MechanismScene(Mechanism mechanism, Layout layout);

    Mechanism mechanism_;
    std::vector<Column> all_columns_;
    /// For each part, in the order of the file.
    std::vector<mechanism::ColumnSpan> spans_;
    mechanism::ColumnSpan measure_columns_;
    mechanism::ColumnSpan centre_columns_;
    /// The numbers of the parts, in the order in which they are built.
    std::vector<std::size_t> order_;
    mutable std::mutex mutex_;
    mutable std::weak_ptr<const mechanism::Rehearsal> rehearsal_;
};

/// Null if the topic is of another kind.
[[nodiscard]] inline const MechanismScene* as_mechanism(const Topic& topic) {
    return dynamic_cast<const MechanismScene*>(&topic);
}
/// The same, but also null for one that comes with the program.
[[nodiscard]] inline const MechanismScene* as_own_mechanism(const Topic& topic) {
    return topic.name == MechanismScene::own_name ? as_mechanism(topic) : nullptr;
}

}  // namespace spinlab
