#include "scenes/mechanisms/faulty_run.hpp"

#include "scenes/mechanisms/mechanism_scene.hpp"
#include "scenes/mechanisms/picture/standstill.hpp"

namespace spinlab::mechanism {

FaultyRun::FaultyRun(const Settings& settings, std::vector<MechanismError> faults)
    : Run(settings), faults_(std::move(faults)) {
    std::vector<MechanismError> known;
    const Assembly assembly = as_mechanism(settings.topic())->assemble(settings, &known);
    Eigen::AlignedBox2d view = assembly.bounds;
    if (view.isEmpty()) view.extend(Vector2::Zero());
    const double size = view.sizes().isZero(0) ? 2 : std::max(view.sizes().x(), 1.6 * view.sizes().y());
    const Proportions proportions{size / 110};
    view = {view.min() - Vector2::Constant(size / 20), view.max() + Vector2::Constant(size / 20)};

    stage_ = {.ground = std::nullopt,
              .landmarks = {proportions.place(view.min(), 1), proportions.place(view.max(), 1)},
              .elevation = 0,
              .is_planar = true,
              .is_framed_by_landmarks = true};
    for (const Solid& solid : assembly.solids) {
        if (solid.is_fixed()) add_track(solid, 1, view, proportions, stage_.lines);
    }
    picture_ = picture_at_start(assembly, proportions);
    conclude(0, {}, faults_.front().what());
}

}  // namespace spinlab::mechanism
