#pragma once

#include "app/workbench/design.hpp"
#include "app/workbench/meanings.hpp"
#include "scenes/mechanisms/description/formulas.hpp"

namespace spinlab::workbench {

/// A design with as many of its parts worked out as can be. Whatever has no value is missing. All its tracks
/// lie in the room, and only their `carrier` tells that a body carries them.
class Draft {
public:
    /// Throws as `settings_for` does.
    explicit Draft(Design design);

    [[nodiscard]] const Design& design() const { return design_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Assembly& assembly() const { return assembly_; }
    [[nodiscard]] std::span<const Field> parts() const { return design_.mechanism.parts.items; }
    [[nodiscard]] const Field* part(std::string_view name) const { return design_.mechanism.parts.find(name); }
    [[nodiscard]] const Solid* solid(std::string_view name) const { return assembly_.find_solid(name); }
    [[nodiscard]] const Body* body(std::string_view name) const { return assembly_.find_body(name); }

    /// Only these two throw: an InputError that says why it has no value.
    [[nodiscard]] bool is_live(const Field& field) const { return formulas_->term_of(field).node.has_value(); }
    [[nodiscard]] double value_of(const Field& field) const { return formulas_->value_of(field); }
    [[nodiscard]] std::optional<double> number(const Field* field) const;
    [[nodiscard]] std::optional<Vector2> point(const Field* field) const;
    /// What a slider stands for each time that it occurs in the formula. None if it has no value.
    [[nodiscard]] std::vector<double> values_in(std::string_view formula, std::string_view slider) const;
    /// Also of a rope's pulley or hand.
    [[nodiscard]] std::optional<End> end(const Field* field) const;
    /// Where a pin, a force or a trace is.
    [[nodiscard]] std::optional<Vector2> place_of(const Field& part) const;
    /// The bodies and tracks that a part names.
    [[nodiscard]] Names named_by(const Field& part) const;
    /// The part that a column or an outcome is of, or nothing.
    [[nodiscard]] std::string owner_of(std::string_view column) const;
    /// A disc on an axle, or one that meets nothing, is there for a rope to go round.
    [[nodiscard]] bool is_pulley(const Solid& solid) const;
    [[nodiscard]] bool has_rope_round(std::string_view disc) const;
    /// The place of a pin that holds this body to the room.
    [[nodiscard]] std::optional<Vector2> hinge_of(std::string_view body) const;

private:
    Design design_;
    Settings settings_;
    /// The reader of parts asks for these as if it might change them.
    mutable Assembly assembly_;
    std::shared_ptr<Formulas> formulas_;
};

}  // namespace spinlab::workbench
