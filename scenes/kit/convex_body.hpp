#pragma once

// A convex body on the level floor z = 0. Positions: the quaternion of its principal axes, and its centre of mass.
// Velocities: that of the centre in the room's axes, and the spin in the principal ones, where its inertia is constant.

#include "scenes/kit/touching_body.hpp"

namespace spinlab::kit {

class ConvexBody : public Model {
public:
    enum Position : std::uint8_t { x = 4, y, z };
    enum Velocity : std::uint8_t { vx, vy, vz, wx };
    enum Row : std::uint8_t { normal, slip_x, slip_y };

    /// The way from the centre of mass to the lowest point, and how fast the body itself sees that change.
    struct Arm {
        Vector3 value;
        Vector3 rate;
    };
    /// In the principal axes, in which the room's vertical is `up`.
    [[nodiscard]] virtual Arm arm(const Vector3& up, const Vector3& up_rate) const = 0;
    /// If the shape has an edge: a length that falls to zero where the model stops being true.
    [[nodiscard]] virtual double room_left(const Vector3& /*up*/) const { return 0; }

    [[nodiscard]] Structure structure() const override { return layout_; }
    void evaluate(const State& state, Equations& equations) const override;

    [[nodiscard]] static Vector3 up(const State& state) { return attitude_of(state).conjugate() * Vector3::UnitZ(); }
    [[nodiscard]] static Vector3 spin(const State& state) { return attitude_of(state) * state.u.segment<3>(wx); }
    [[nodiscard]] static Vector3 axis(const State& state) { return attitude_of(state) * Vector3::UnitZ(); }
    [[nodiscard]] Vector3 contact(const State& state) const;
    [[nodiscard]] Energy energy(const State& state) const;

    double mass;
    double g;
    Vector3 moments;

protected:
    ConvexBody(const Settings& settings, Vector3 principal_moments);

    struct Start {
        Quaternion attitude;
        /// In the room's axes.
        Vector3 spin;
        /// Its contact is at rest. Otherwise its centre is.
        bool rolls = false;
        /// A typical one of the body.
        double length = 1;
        std::string_view landing = "land";
        /// What happens when there is no `room_left`.
        std::string_view last_event;
    };
    /// For the constructor of a shape, once `arm` can answer.
    void set_down(const Settings& settings, const Start& start);

private:
    Structure layout_;
};

class ConvexRun : public ModelRun {
public:
    [[nodiscard]] static std::vector<Column> columns();
    [[nodiscard]] static std::vector<EventKind> event_kinds(Word landing = {"land", i18n("lands")});
    [[nodiscard]] Reading read(double t) const override;

protected:
    /// `skew` turns the body's own axes into its principal ones, about z.
    ConvexRun(const Settings& settings, std::shared_ptr<const ConvexBody> body, const std::stop_token& stop,
              double skew = 0);

    [[nodiscard]] const ConvexBody& body() const { return model<ConvexBody>(); }
    /// The first shape is the body. All are given in its own axes, about its centre of mass.
    [[nodiscard]] Picture body_picture(const Snapshot& now, Word name, std::vector<Shape> shapes) const;
    [[nodiscard]] std::vector<TrackPoint> floor_track() const;
    [[nodiscard]] Quaternion attitude(const State& state) const { return attitude_of(state) * unskew_; }
    /// Rolling makes no heat.
    [[nodiscard]] Prediction energy_kept() const;
    [[nodiscard]] bool only_rolls() const;

private:
    [[nodiscard]] TouchingBody touching(const Snapshot& now) const;

    Quaternion unskew_;
};

/// For settings that are principal moments. None may be more than the other two together.
[[nodiscard]] std::optional<Refusal> refusal_of_moments(const Settings& settings,
                                                        const std::array<std::string_view, 3>& names);

}  // namespace spinlab::kit
