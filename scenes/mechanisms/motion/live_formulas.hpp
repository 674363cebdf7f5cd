#pragma once

#include "scenes/mechanisms/assembly/smooth_formula.hpp"
#include "scenes/mechanisms/motion/situation.hpp"

namespace spinlab::mechanism {

/// The live formulas of one leg, each with a direct way to the columns that it names.
class LiveFormulas final : public LiveValues {
public:
    /// Both must outlive it.
    LiveFormulas(const Assembly& assembly, const Situation& situation) : assembly_(assembly), situation_(situation) {}

    /// Gives its number, or −1 if it is steady.
    int add(const Amount& amount);
    /// From the leg's start on, all are smooth. `error_in` gives that of a column.
    void smooth_out(const std::function<double(std::size_t column)>& error_in);

    [[nodiscard]] int count() const { return static_cast<int>(formulas_.size()); }
    [[nodiscard]] const SmoothFormula& operator[](int formula) const { return formulas_[formula].smooth; }
    [[nodiscard]] double value(int formula, const Frame& frame) const override;
    void read_inputs(int formula, const Frame& frame, std::span<double> inputs) const;

private:
    /// A column by its number among those of its body, its link or the centre of mass. With none of them it is the
    /// time.
    struct Input {
        int body = room;
        const Link* link = nullptr;
        std::optional<std::size_t> number;
    };

    struct Formula {
        std::shared_ptr<const LiveFormula> owner;
        SmoothFormula smooth;
        std::vector<Input> inputs;
    };

    [[nodiscard]] Input input_for(std::size_t column) const;
    [[nodiscard]] double read(const Input& input, const Frame& frame) const;

    const Assembly& assembly_;
    const Situation& situation_;
    std::vector<Formula> formulas_;
};

}  // namespace spinlab::mechanism
