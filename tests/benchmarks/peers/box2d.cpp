// Box2D with the iterations that its manual advises, no sleeping, and no shapes, so that it looks for no collisions.

#include <box2d/box2d.h>

#include <vector>

#include "tests/benchmarks/chain.hpp"

namespace spinlab::bench {

ChainEnd chain_in_box2d(const Chain& chain, double step) {
    constexpr float g = 9.81F;
    b2World world({0, -g});
    world.SetAllowSleeping(false);
    world.SetContinuousPhysics(false);
    const b2BodyDef room;
    std::vector<b2Body*> bodies{world.CreateBody(&room)};
    for (int i = 0; i < chain.rods; ++i) {
        b2BodyDef rod;
        rod.type = b2_dynamicBody;
        rod.position = {static_cast<float>(i) + 0.5F, 0};
        bodies.push_back(world.CreateBody(&rod));
        const b2MassData mass{1, {0, 0}, 1.0F / 12};
        bodies.back()->SetMassData(&mass);
        b2RevoluteJointDef pin;
        pin.Initialize(bodies[i], bodies.back(), {static_cast<float>(i), 0});
        world.CreateJoint(&pin);
    }
    for (long steps = std::lround(chain.duration / step); steps > 0; --steps)
        world.Step(static_cast<float>(step), 8, 3);

    ChainEnd end{bodies.back()->GetAngle()};
    for (const b2Body* body : bodies) {
        const float spin = body->GetAngularVelocity();
        end.energy += static_cast<double>(body->GetLinearVelocity().LengthSquared() / 2 + spin * spin / 24 +
                                          g * body->GetPosition().y);
    }
    return end;
}

}  // namespace spinlab::bench
