#pragma once

#include "app/window/map/map_shading.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// The map of the session's settings, as far as it has been found.
class MapState final : public QObject {
    Q_OBJECT
public:
    explicit MapState(Session& session);

    /// Whether the sweep is that of the present topic. A widget may ask before this state has heard of a new topic.
    [[nodiscard]] bool has_map() const;
    /// The session's choice, or the scene's own if that one cannot be drawn.
    [[nodiscard]] MapChoice choice() const;
    /// There is one only if `has_map`.
    [[nodiscard]] const Sweep& sweep() const { return *sweep_; }
    [[nodiscard]] Settings settings() const { return session_.document.settings(); }
    [[nodiscard]] std::size_t outcome() const { return outcome_; }
    /// Empty until the first points are there, and while results are concealed.
    [[nodiscard]] const std::optional<MapShading>& shading() const { return shading_; }
    /// What went wrong in finding it, if anything.
    [[nodiscard]] const QString& problem() const { return problem_; }

    /// Nothing is computed unless it is watched.
    void set_watched(bool watched);
    void settle();

signals:
    void changed();

private:
    /// Only a scene has a map, and it needs two settings that are numbers, and an outcome.
    [[nodiscard]] bool can_have_map() const;
    [[nodiscard]] Sweep wanted_sweep() const;
    void follow_session();
    void start();
    void shade();

    Session& session_;
    std::optional<Sweep> sweep_;
    std::size_t outcome_ = 0;
    std::shared_ptr<const SweepMap> map_;
    std::optional<MapShading> shading_;
    QString problem_;
    bool watched_ = false;
    bool started_ = false;
    LatestJob job_;
};

}  // namespace spinlab::window
