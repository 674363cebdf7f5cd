#pragma once

#include "app/figure/notes/formula.hpp"
#include "app/presenter/show.hpp"

namespace spinlab::presenter {

/// How well the simulated value agrees with the predicted one, in words.
[[nodiscard]] std::string agreement(const Prediction& prediction);
/// The predicted value and the simulated one, each with its name.
[[nodiscard]] std::array<figure::Readout, 2> compared_values(const Prediction& prediction);
/// The formula from its = or ≈ on, with each term's value in its place. Nothing if it does not apply.
[[nodiscard]] std::string with_numbers(const Prediction& prediction);

/// A formula in symbols and then in numbers.
struct WorkedFormula {
    /// It is set at this size, to be scaled.
    static constexpr double size = 40;

    WorkedFormula() = default;
    WorkedFormula(const Prediction& prediction, figure::Rgba colour);

    /// On one line if that is no wider than the `room`, and otherwise on two.
    [[nodiscard]] figure::Formula within(double room) const;

    figure::Formula symbols;
    figure::Formula numbers;
    std::string spoken;
};

/// One component of ΣF = m a or Στ = I α, in words and numbers.
struct NewtonLine {
    struct Term {
        /// With its sign.
        std::string number;
        std::string name;
        Colour colour;
    };

    std::string direction;
    /// Such as "ΣF =".
    std::string start;
    std::vector<Term> terms;
    std::string sum;
    std::string effect;
};

struct NewtonSheet {
    std::string title;
    std::vector<NewtonLine> lines;
    /// It stands in for the lines if there are none.
    std::string remark;
};

/// For the chosen body, or else the one in focus, or else the first that can turn. Nothing while it is concealed.
[[nodiscard]] std::optional<NewtonSheet> newton_sheet(const Show& show, const Picture& now);

}  // namespace spinlab::presenter
