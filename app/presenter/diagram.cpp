#include "app/presenter/diagram.hpp"

#include <algorithm>
#include "app/figure/page/subject.hpp"
#include "app/presenter/body_points.hpp"

namespace spinlab::presenter {
namespace {

std::vector<LeverArm> lever_arms_of(const RigidBody& body, const Pivot& pivot, Panel panel) {
    const bool is_held_there = std::ranges::any_of(body.loads, [&](const Arrow& load) {
        return (load.from - pivot.at).norm() <= 1e-6 * (body.centre - pivot.at).norm();
    });
    if (panel == Panel::momentum || (is_held_there && panel != Panel::theory))
        return body.lever_arms(pivot.at, pivot.drawn_at);
    return body.lever_arms(body.centre, body.drawn_as * body.centre);
}

/// The torques that the scene shows of those forces stay, unless the diagram is of one body. The components of a spin
/// would crowd them.
void show_loads(Picture& picture, std::optional<std::size_t> chosen) {
    std::vector<std::size_t> bodies;
    for (std::size_t body = 0; body < picture.bodies.size(); ++body) {
        if (chosen.value_or(body) == body && is_drawn(picture, body)) bodies.push_back(body);
    }
    std::vector<Arrow> loads;
    for (const std::size_t body : bodies)
        std::ranges::move(picture.bodies[body].free_body(bodies.size() == 1), std::back_inserter(loads));
    std::erase_if(picture.arrows, [&](const Arrow& arrow) {
        return arrow.is_component || arrow.quantity == Quantity::force ||
               (arrow.is_load() && (chosen || std::ranges::count(loads, arrow.symbol, &Arrow::symbol) > 0));
    });
    std::erase_if(loads, [&](const Arrow& load) { return load.is_inner && !chosen; });
    picture.arrows.insert(picture.arrows.begin(), loads.begin(), loads.end());
}

/// Unless the scene has done so already.
void name_body(Picture& picture, const RigidBody& body, const std::string& name) {
    const auto names_it = [&](const Label& label) { return label.text.starts_with(name + " = "); };
    if (std::ranges::none_of(picture.labels, names_it))
        picture.labels.push_back({body.drawn_as * body.centre, name, Colour::black, Vector3::Zero(), body.name});
}

void name_masses(Picture& picture, std::optional<std::size_t> chosen) {
    for (std::size_t i = 0; i < picture.bodies.size(); ++i) {
        const bool is_named = picture.bodies.size() <= figure::Subject::most_labelled_bodies || chosen == i;
        if (is_named && picture.bodies[i].mass > 0 && is_drawn(picture, i))
            name_body(picture, picture.bodies[i], picture.bodies[i].symbol);
    }
}

}  // namespace

bool is_drawn(const Picture& picture, std::size_t body) { return shape_of(picture, body) != nullptr; }

void Diagram::apply_to(Picture& picture) const {
    const Pivot about = pivot_of(*start, picture, pivot);
    picture.pivots.clear();
    if (panel == Panel::momentum) picture.pivots = {{about.drawn_at, "P"}};
    if (!has_loads || is_apart) picture.gauges.clear();

    if (is_apart) {
        std::erase_if(picture.arrows, [](const Arrow& arrow) { return arrow.is_load() || arrow.is_component; });
        picture.lever_arms.clear();
        picture.board.clear();
        name_masses(picture, chosen);
        return;
    }
    if (names_masses && !chosen) name_masses(picture, chosen);
    if (has_loads) show_loads(picture, chosen);
    if (!chosen || !is_drawn(picture, *chosen)) return;
    const RigidBody& body = picture.bodies[*chosen];
    if (has_loads && !body.loads.empty()) picture.lever_arms = lever_arms_of(body, about, panel);
    if (picture.bodies.size() > 1) name_body(picture, body, body.label);
}

}  // namespace spinlab::presenter
