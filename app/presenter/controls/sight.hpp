#pragma once

#include "app/figure/layout.hpp"
#include "app/presenter/show.hpp"

namespace spinlab::presenter {

/// What a hand can change.
struct Handled {
    Settings settings;
    Inspection inspection;
};

/// Something in the picture that the pointer holds.
struct Grab {
    /// Brings it toward the pointer, which has moved by so many pixels since it took hold. Where that is impossible, it
    /// stays where it was.
    std::function<void(const Vector2& pixels, Handled& now)> follow;
    /// If it is the tip of an arrow: the pixels for a unit of its quantity, which must stay while it is held.
    double scale = 0;
    Quantity quantity = Quantity::force;
};

/// A figure as it is on show.
struct Sight {
    const Show& show;
    double t;
    /// The run's own, at that time.
    const Picture& picture;
    const figure::Figure& figure;
    const figure::ArrowPlan& arrows;
};

}  // namespace spinlab::presenter
