#pragma once

#include "app/figure/page/lens.hpp"
#include "scenes/topic.hpp"

namespace spinlab::presenter {

/// A handle of the picture that the pointer holds.
struct Grab {
    /// Where its setting is to go for the pointer's new place. It snaps to the setting's marks.
    [[nodiscard]] double value_for(const figure::Point& now, const Settings& settings) const;

    std::string setting;
    /// The pointer and the setting's value when it was taken.
    figure::Point pointer;
    double value = 0;
    Vector2 pixels_per_unit;
};

/// The handle under the pointer, if there is one. A small one is caught from `reach` pixels away.
[[nodiscard]] std::optional<Grab> grab_at(const Picture& picture, const figure::Lens& lens,
                                          const figure::Point& pointer, const Settings& settings, double reach);

}  // namespace spinlab::presenter
