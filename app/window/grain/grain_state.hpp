#pragma once

#include "app/window/state/session.hpp"
#include "app/window/support/colour_scale.hpp"
#include "engine/grains/survey.hpp"
#include "scenes/grain.hpp"

namespace spinlab::window {

struct GrainMap {
    std::shared_ptr<const grains::Prober> prober;
    grains::Survey survey;
    ColourScale scale;
    /// A finer one is to come.
    bool coarse = false;
};

/// The user's own clumps, the grain's friction map and the chosen spot on it. The map is found off the window's thread,
/// coarse at first.
class GrainState final : public QObject {
    Q_OBJECT
public:
    explicit GrainState(Session& session);

    [[nodiscard]] Session& session() const { return session_; }
    /// The last one that could be made, if any.
    [[nodiscard]] const std::shared_ptr<const GrainMap>& map() const { return map_; }
    /// Why there is none for the present settings, or nothing.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }
    /// At the point nearest the chosen direction, in its first orientation. There must be a map.
    [[nodiscard]] grains::Probe chosen_probe() const;
    void choose(const Vector3& direction);
    [[nodiscard]] const OwnClumps& clumps() const { return clumps_; }
    void set_clumps(OwnClumps clumps);
    /// Waits at most this long for the fine map. True if no work is left.
    bool wait(int milliseconds) { return job_.wait(milliseconds); }
    void settle() { job_.wait(-1); }

signals:
    void changed();

private:
    void start();

    Session& session_;
    OwnClumps clumps_;
    std::shared_ptr<const GrainMap> map_;
    std::string refusal_;
    Vector3 chosen_ = Vector3(0.9, -0.15, 0.42).normalized();
    LatestJob job_;
};

}  // namespace spinlab::window
