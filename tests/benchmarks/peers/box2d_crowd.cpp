// Box2D with the iterations that its manual advises. Its polygons and edges have a skin, so each is set back by as
// much, and the skin's outside is the stated shape. At these steps nothing can tunnel, so it is spared the search for
// that.

#include <box2d/box2d.h>

#include <cmath>

#include "tests/benchmarks/crowd.hpp"

namespace spinlab::bench {
namespace {

constexpr float polygon_skin = b2_polygonRadius;

float single(double number) { return static_cast<float>(number); }

/// A pair's friction is the geometric mean of its members', which all have the same.
void add_fixture(b2Body& body, const b2Shape& shape, const Crowd& crowd) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.friction = single(crowd.mu);
    body.CreateFixture(&fixture);
}

void add_room(b2World& world, const Crowd& crowd) {
    const b2BodyDef fixed;
    b2Body& room = *world.CreateBody(&fixed);
    const float x = single(crowd.half_width) + polygon_skin;
    b2EdgeShape edge;
    edge.SetTwoSided({-x, -polygon_skin}, {x, -polygon_skin});
    add_fixture(room, edge, crowd);
    if (crowd.wall_height == 0) return;
    for (const float side : {-x, x}) {
        edge.SetTwoSided({side, -polygon_skin}, {side, single(crowd.wall_height)});
        add_fixture(room, edge, crowd);
    }
}

const b2Body* add_member(b2World& world, const CrowdBody& stated, const Crowd& crowd) {
    b2BodyDef start;
    start.type = b2_dynamicBody;
    start.position = {single(stated.x), single(stated.y)};
    start.linearVelocity = {single(stated.vx), single(stated.vy)};
    start.angularVelocity = single(stated.spin);
    b2Body& body = *world.CreateBody(&start);
    if (stated.is_round) {
        b2CircleShape disc;
        disc.m_radius = single(stated.width / 2);
        add_fixture(body, disc, crowd);
    } else {
        b2PolygonShape block;
        block.SetAsBox(single(stated.width / 2) - polygon_skin, single(stated.height / 2) - polygon_skin);
        add_fixture(body, block, crowd);
    }
    const double gyration = (stated.width * stated.width + stated.height * stated.height) / (stated.is_round ? 16 : 12);
    const b2MassData mass{single(stated.mass), {0, 0}, single(stated.mass * gyration)};
    body.SetMassData(&mass);
    return &body;
}

std::vector<CrowdPose> poses_of(const std::vector<const b2Body*>& bodies) {
    std::vector<CrowdPose> poses;
    poses.reserve(bodies.size());
    for (const b2Body* body : bodies) poses.push_back({body->GetPosition().x, body->GetPosition().y, body->GetAngle()});
    return poses;
}

}  // namespace

Box2dFilm crowd_in_box2d(const Crowd& crowd, double step, bool may_sleep, double interval) {
    b2World world({0, -9.81F});
    world.SetAllowSleeping(may_sleep);
    world.SetContinuousPhysics(false);
    add_room(world, crowd);
    std::vector<const b2Body*> bodies;
    bodies.reserve(crowd.bodies.size());
    for (const CrowdBody& body : crowd.bodies) bodies.push_back(add_member(world, body, crowd));

    Box2dFilm film{.rounding = polygon_skin};
    const long steps = std::lround(crowd.duration / step);
    const long steps_per_pose = std::lround(interval / step);
    for (long done = 0; done < steps; ++done) {
        if (steps_per_pose > 0 && done % steps_per_pose == 0) film.poses.push_back(poses_of(bodies));
        world.Step(single(step), 8, 3);
    }
    return film;
}

}  // namespace spinlab::bench
