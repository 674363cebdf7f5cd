#pragma once

#include "app/presenter/ride.hpp"

namespace spinlab::presenter {

inline constexpr Colour instant_centre_colour = Colour::purple;
inline constexpr Colour centre_of_mass_colour = Colour::green;

/// What is drawn into a run's pictures to show how its bodies move.
class Aids {
public:
    /// Both must outlive it.
    Aids(const ShownRun& shown, const Inspection& inspection);

    /// Into a picture that is still seen from the room. With `only_given`, nothing is added that the run must find.
    void add_to(Picture& picture, const Ride& ride, bool only_given) const;
    /// As they are seen on the ride.
    void add_paths(Stage& stage) const;

private:
    [[nodiscard]] bool shows(Aid aid) const { return inspection_.aids.contains(aid); }
    [[nodiscard]] std::optional<Vector3> instant_centre(const Picture& picture, const Ride& ride) const;
    void add_arrows(Picture& picture, const Ride& ride, Quantity quantity) const;
    void add_field(Picture& picture, const Ride& ride) const;

    const ShownRun& shown_;
    const Inspection& inspection_;
    std::optional<std::size_t> chosen_;
    /// The chosen body, or else the one whose turning shows most.
    std::size_t turning_ = 0;
    /// An instantaneous centre beyond this is out of sight.
    Eigen::AlignedBox3d surroundings_;
};

}  // namespace spinlab::presenter
