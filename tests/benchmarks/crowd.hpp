#pragma once

// Crowds of bodies, stated once for every engine. The bodies are 0.2 to 1.2 m across, since Box2D is tuned for 0.1 to
// 10 m: its slop of 5 mm and the 10 mm skin of its polygons do not shrink with them.

#include <string>
#include <vector>

namespace spinlab::bench {

struct CrowdPose {
    double x = 0;
    double y = 0;
    double angle = 0;
};

/// A uniform disc or rectangle.
struct CrowdBody {
    bool is_round = false;
    double width = 0;
    double height = 0;
    double mass = 1;
    /// It starts upright.
    double x = 0;
    double y = 0;
    double vx = 0;
    double vy = 0;
    double spin = 0;
};

/// Its floor is at y = 0. Nothing bounces, and all pairs have the same friction.
struct Crowd {
    std::string name;
    double duration = 0;
    double mu = 0;
    /// The floor reaches this far to either side of x = 0.
    double half_width = 0;
    /// Of the walls at the floor's ends. With 0 there are none.
    double wall_height = 0;
    std::vector<CrowdBody> bodies;
};

/// The poses of all bodies, at each of a row of times.
using CrowdFilm = std::vector<std::vector<CrowdPose>>;

/// It lasts until all have fallen, so a longer row also runs for longer.
[[nodiscard]] Crowd domino_row(int count);
[[nodiscard]] Crowd balls_in_box(int count);
/// Ten cubes, and the ball that strikes them.
[[nodiscard]] Crowd struck_pyramid();

/// As a lesson file, in which the bodies are `body0`, `body1` and so on.
[[nodiscard]] std::string crowd_file_text(const Crowd& crowd);

struct Box2dFilm {
    CrowdFilm poses;
    /// The radius by which its rectangles' corners are rounded.
    double rounding = 0;
};

/// Takes poses every `interval`, from t = 0. With an interval of 0 it takes none.
[[nodiscard]] Box2dFilm crowd_in_box2d(const Crowd& crowd, double step, bool may_sleep, double interval);

}  // namespace spinlab::bench
