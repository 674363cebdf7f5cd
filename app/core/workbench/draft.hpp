#pragma once

#include "app/core/workbench/design.hpp"
#include "app/core/workbench/fields.hpp"
#include "mechanisms/assembly/assembly.hpp"
#include "mechanisms/description/formulas.hpp"

namespace spinlab::workbench {

using Names = std::vector<std::string>;
using Polyline = std::vector<Vector2>;

[[nodiscard]] bool has_name(const Names& names, std::string_view name);

/// How large things are on the screen, which decides what counts as near and how large a new part is.
struct Scale {
    /// These are in metres.
    double pixel = 0.005;
    double grid = 0.05;
    double body = 0.2;
    /// What an arrow as long as `body` stands for.
    double speed = 1;
    double force = 5;
    bool snaps = true;

    [[nodiscard]] double reach() const { return 9 * pixel; }
    [[nodiscard]] double step() const { return snaps ? grid : grid / 10; }
};

/// A place on a body, or in the room if `body` is empty.
struct End {
    std::string body;
    Vector2 place;
    /// Of a rope's pulley or drum. It is positive if the rope goes round counter-clockwise.
    double radius = 0;
};

/// A design with as many of its parts worked out as can be. Whatever has no value is missing.
class Draft {
public:
    /// Throws as `settings_for` does.
    explicit Draft(Design design);

    [[nodiscard]] const Design& design() const { return design_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const mechanism::Assembly& assembly() const { return assembly_; }
    [[nodiscard]] std::span<const Field> parts() const { return design_.mechanism.parts.items; }
    [[nodiscard]] const Field* part(std::string_view name) const { return design_.mechanism.parts.find(name); }
    [[nodiscard]] const mechanism::Solid* solid(std::string_view name) const;
    [[nodiscard]] const mechanism::Body* body(std::string_view name) const;

    /// Only this throws: an InputError that says why it has no value.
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
    /// The place of a pin that holds this body to the room.
    [[nodiscard]] std::optional<Vector2> hinge_of(std::string_view body) const;

private:
    Design design_;
    Settings settings_;
    /// The reader of parts asks for these as if it might change them.
    mutable mechanism::Assembly assembly_;
    std::shared_ptr<mechanism::Formulas> formulas_;
};

/// The middle of a body's figure, which need not be its centre of mass.
[[nodiscard]] inline Vector2 middle_of(const mechanism::Body& body) { return body.landmarks.back().second; }
[[nodiscard]] double radius_of(const mechanism::Solid& solid);

}  // namespace spinlab::workbench
