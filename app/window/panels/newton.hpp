#pragma once

#include <QString>

#include "scenes/picture.hpp"

namespace spinlab::window {

/// One component of ΣF = m a or Στ = I α.
struct Balance {
    struct Term {
        std::string symbol;
        Colour colour;
        double value = 0;
    };

    std::string direction;
    bool is_of_torques = false;
    /// These and their `sum` are rounded to one decimal place, in such a way that they still add up.
    std::vector<Term> terms;
    double sum = 0;
    /// The mass or the moment of inertia. A body that is not alike about all axes has none, and `rate` is then dL/dt.
    std::optional<double> inertia;
    double rate = 0;
};

/// Those in which anything acts. Torques are about the centre of mass.
[[nodiscard]] std::vector<Balance> balances_of(const RigidBody& body);
/// A line of rich text for each.
[[nodiscard]] QString newton_text(const RigidBody& body);

}  // namespace spinlab::window
