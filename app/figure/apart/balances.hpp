#pragma once

#include "scenes/picture.hpp"

namespace spinlab::figure {

/// One component of ΣF = m a or Στ = I α.
struct Balance {
    struct Term {
        /// It belongs to the body.
        const Arrow* load = nullptr;
        std::string symbol;
        double value = 0;
    };

    [[nodiscard]] bool is_of_torques() const { return row >= 3; }

    /// 0 to 2 for forces, and 3 to 5 for torques.
    std::size_t row = 0;
    std::string direction;
    /// The unit vector that counts as positive.
    Vector3 way = Vector3::Zero();
    std::vector<Term> terms;
    double sum = 0;
    /// The mass or the moment of inertia. A body that is not alike about all axes has none, and `rate` is then dL/dt.
    std::optional<double> inertia;
    /// It is 0 where it would be only rounding.
    double rate = 0;
};

/// Those in which anything acts. Torques are about the centre of mass.
[[nodiscard]] std::vector<Balance> balances_of(const RigidBody& body);
/// The terms and their sum end at one decimal place, and still add up.
[[nodiscard]] Balance rounded_together(Balance balance);

}  // namespace spinlab::figure
