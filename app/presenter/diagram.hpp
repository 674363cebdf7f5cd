#pragma once

#include "app/lessons/view_options.hpp"
#include "app/presenter/pivots.hpp"

namespace spinlab::presenter {

/// Which of a picture's forces and notes are on show.
struct Diagram {
    /// Makes `arrows` hold all that the whole scene shows.
    void apply_to(Picture& picture) const;

    /// The loads of the bodies take the place of the scene's usual forces.
    bool has_loads = false;
    /// The loads go to the bodies apart, and the whole names its bodies.
    bool is_apart = false;
    /// It alone has its loads, with their lever arms.
    std::optional<std::size_t> chosen;
    /// Lever arms are taken about P while the Momentum panel shows that, and about the body's centre while the Theory
    /// panel sums torques there. Otherwise a body that is held at P has them about P.
    Panel panel = Panel::none;
    /// The picture at the start, and which of its pivots is P.
    const Picture* start = nullptr;
    std::size_t pivot = 0;
    /// The bodies carry the symbols of their masses, as they do beside the bodies apart.
    bool names_masses = false;
};

/// Whether the picture has a shape for this one of its bodies.
[[nodiscard]] bool is_drawn(const Picture& picture, std::size_t body);

}  // namespace spinlab::presenter
