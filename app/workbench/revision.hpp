#pragma once

#include "app/workbench/snapping.hpp"

namespace spinlab::workbench {

/// What a gesture makes of a design.
struct Edit {
    Design design;
    /// The lines that it has snapped to, and the number that is being changed, for showing beside the pointer.
    std::vector<Segment> guides;
    std::string reading;
};

/// A design that is being changed, beside the draft that it started from. Its changes keep formulas.
class Revision {
public:
    explicit Revision(const Draft& before) : before_(before), design_(before.design()) {}

    [[nodiscard]] const Draft& before() const { return before_; }
    [[nodiscard]] Design& design() { return design_; }
    /// It must exist.
    [[nodiscard]] Field& part(std::string_view name) { return *entry_of(design_.mechanism.parts, name); }

    /// A formula gets a number added to it.
    void set_number(Field& field, double value);
    void set_point(Field& field, const Vector2& place);
    /// The same for a size or an angle, where a formula that is just a slider's name moves that slider.
    void set_measure(Field& field, double value);
    void set_measure(Field& table, std::string_view key, double value);

    /// Moves the places that a part gives in numbers. A body that is `on` a track goes along it.
    void shift(std::string_view name, const Vector2& by);
    /// Stands a disc, a block or a point on this place, by its own numbers.
    void rest(std::string_view name, const TrackPlace& foot);
    /// Puts a body on a seat, or with none, its middle at this place.
    void seat(std::string_view name, const std::optional<Seat>& seat, const Vector2& middle);

private:
    [[nodiscard]] std::optional<double> present(const Field& field) const;
    void shift_places(Field& field, const Vector2& by);

    const Draft& before_;
    Design design_;
    /// It works out the formulas once a slider has been moved.
    std::optional<Draft> with_moved_slider_;
};

}  // namespace spinlab::workbench
