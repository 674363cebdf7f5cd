#include "app/window/stage/diagram.hpp"

namespace spinlab::window {

Diagram::Diagram(const Session& session) : body(session.chosen_body()) {
    if (std::ranges::count(session.runner.shown()->samples.front().shapes, body, &Shape::body) == 0) body.reset();
    is_free_body = session.view.options().free_body || (body && !session.view.options().concealed);
}

std::vector<Arrow> Diagram::arrows_of(const Picture& picture) const {
    std::vector<Arrow> arrows = picture.arrows;
    if (!is_free_body) return arrows;
    // The components of a spin would crowd the forces.
    std::erase_if(arrows, [](const Arrow& arrow) { return arrow.is_load() || arrow.is_component; });
    const std::vector<Arrow> loads = body ? picture.bodies.at(*body).free_body() : picture.free_body;
    arrows.insert(arrows.end(), loads.begin(), loads.end());
    return arrows;
}

std::vector<LeverArm> lever_arms_of(const RigidBody& body, const Pivot& pivot, Panel panel) {
    const bool is_held_there = std::ranges::any_of(body.loads, [&](const Arrow& load) {
        return (load.from - pivot.at).norm() <= 1e-6 * (body.centre - pivot.at).norm();
    });
    if (panel == Panel::momentum || (is_held_there && panel != Panel::theory))
        return body.lever_arms(pivot.at, pivot.drawn_at);
    return body.lever_arms(body.centre, body.drawn_as * body.centre);
}

}  // namespace spinlab::window
