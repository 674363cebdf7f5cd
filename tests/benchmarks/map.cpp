#include <fmt/core.h>

#include "app/explore/sweeps/sweep_map.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "tests/benchmarks/ball.hpp"
#include "tests/benchmarks/harness.hpp"

namespace spinlab::bench {

void regime_map() {
    const Scene& scene = scene_named("sphere");
    Settings held(scene);
    held.duration = BallProblem().duration;
    const Sweep sweep(held, {SweepAxis::typed(scene, "spin=0:80:200"), SweepAxis::typed(scene, "v0x=-3:3:200")});
    const double map_time = least_milliseconds([&] {
        SweepMap map(sweep);
        while (!map.is_finished()) map.refine();
    });
    fmt::print("A map of the sphere over spin and v0x, with the CPU time of all {} threads\n", core_count());
    fmt::print("{:<28} {:>12} {:>10}\n", "work", "CPU (ms)", "ratio");
    fmt::print("{:<28} {:>12.0f} {:>10.2f}\n", "Spinlab, 200 x 200 runs", map_time, 1.0);
#ifdef SPINLAB_HAVE_ODE
    const double ode_time = 400 * least_milliseconds([] { std::ignore = ball_in_ode({}, 1e-3); });
    fmt::print("{:<28} {:>12.0f} {:>10.2f}\n", "ODE, dt = 0.001, 400 runs", ode_time, ode_time / map_time);
#else
    fmt::print("ODE was not installed when this was built.\n");
#endif
}

}  // namespace spinlab::bench
