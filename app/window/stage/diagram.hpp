#pragma once

#include "app/window/state/pivots.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Which forces the picture shows: the scene's usual ones, or the free-body diagram of the whole or of one body.
struct Diagram {
    explicit Diagram(const Session& session);

    /// All arrows of a picture that are to be drawn.
    [[nodiscard]] std::vector<Arrow> arrows_of(const Picture& picture) const;

    /// The chosen one, if the picture shows it.
    std::optional<std::size_t> body;
    bool is_free_body = false;
};

/// Those of the chosen body's forces. They are taken about P while the Momentum panel shows that, and about the
/// body's centre while the Theory panel sums torques there. Otherwise a body that is held at P has them about P.
[[nodiscard]] std::vector<LeverArm> lever_arms_of(const RigidBody& body, const Pivot& pivot, Panel panel);

}  // namespace spinlab::window
