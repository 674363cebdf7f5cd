#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace spinlab::mechanism {

enum class Operation : std::uint8_t {
    constant,
    column,
    add,
    subtract,
    multiply,
    divide,
    power,
    negate,
    sqrt,
    abs,
    min,
    max,
    sin,
    cos,
    tan,
    asin,
    acos,
    atan,
    atan2,
    exp,
    ln,
    hypot
};

/// Angles are in degrees. A function of one value is given that twice.
[[nodiscard]] double result_of(Operation operation, double first, double second);

/// A formula that names columns, as operations in the order in which they are done. Any thread may work it out.
class Expression {
public:
    struct Node {
        Operation operation = Operation::constant;
        /// The earlier nodes that it works on. For a column, the first is that column's number.
        int first = 0;
        int second = 0;
        double value = 0;
    };

    /// One value for each node. Those of the columns come first, and the result is last.
    class Values {
    public:
        explicit Values(std::size_t count) : many_(count > few_.size() ? count : 0), count_(count) {}

        [[nodiscard]] std::span<double> all() { return {many_.empty() ? few_.data() : many_.data(), count_}; }

    private:
        std::array<double, 48> few_;
        std::vector<double> many_;
        std::size_t count_;
    };

    /// For each kink, 1 or −1: the sign that its `lead` is taken to have.
    using Sides = std::span<const double>;

    /// Of those nodes that `root` needs.
    Expression(std::span<const Node> nodes, int root);

    /// Among `Scene::all_columns`, each once.
    [[nodiscard]] const std::vector<std::size_t>& columns() const { return columns_; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    /// The nodes of `abs`, `min` and `max`.
    [[nodiscard]] const std::vector<int>& kinks() const { return kinks_; }
    /// The nodes that `exp` is taken of.
    [[nodiscard]] const std::vector<int>& exponents() const { return exponents_; }

    /// Fills in the values after those of the columns. With `sides`, it goes on smoothly past its kinks, as far as that
    /// has a value.
    double work_out(std::span<double> values, Sides sides = {}) const;
    /// `input` gives the value of each of its `columns`, by their order.
    template <typename Input>
    [[nodiscard]] double value(const Input& input, Sides sides = {}) const {
        Values values(size());
        const std::span<double> all = values.all();
        for (std::size_t i = 0; i < columns_.size(); ++i) all[i] = input(i);
        return work_out(all, sides);
    }
    /// It changes its sign at that kink.
    [[nodiscard]] double lead(std::size_t kink, std::span<const double> values) const;
    /// By how much each node's value could be off, if the columns are off by these errors.
    [[nodiscard]] std::vector<double> errors(std::span<const double> inputs,
                                             std::span<const double> input_errors) const;
    [[nodiscard]] double lead_error(std::size_t kink, std::span<const double> errors) const;
    /// The lesser of this and a number.
    [[nodiscard]] Expression capped(double most) const;

private:
    std::vector<Node> nodes_;
    std::vector<std::size_t> columns_;
    std::vector<int> kinks_;
    std::vector<int> exponents_;
};

}  // namespace spinlab::mechanism
