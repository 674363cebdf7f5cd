#include "engine/dynamics/sparse_range_space_system.hpp"

#include <gtest/gtest.h>

#include <Eigen/LU>
#include <numeric>

#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {

/// A system with sparse rows, and the same written out.
struct BothForms {
    BothForms(const Eigen::VectorXd& masses, int row_count)
        : sparse{masses}, dense(Eigen::MatrixXd::Zero(masses.size() + row_count, masses.size() + row_count)) {
        dense.diagonal().head(masses.size()) = masses;
    }

    void add(int column, double value) {
        const Eigen::Index row = sparse.mass.size() + sparse.rows.count();
        sparse.rows.add<1>({column}, {value});
        dense(column, row) = dense(row, column) += value;
    }

    [[nodiscard]] bool is_taken_by(SparseRangeSpaceSystem& system) const {
        std::vector<int> rows(sparse.rows.count());
        std::iota(rows.begin(), rows.end(), 0);
        return system.plan(sparse, rows, Eigen::VectorXd::Ones(sparse.mass.size())) &&
               system.factor(sparse.rows.values());
    }

    SparseMatrices sparse;
    Eigen::MatrixXd dense;
};

// The rows form loops, may name a column twice, and may be odd in number.
TEST(SparseRangeSpaceSystem, AgreesWithEliminationOnTheWholeMatrix) {
    Random random(1);
    const auto drawn = [&](Eigen::Index count, double low, double high) -> Eigen::VectorXd {
        return Eigen::VectorXd::NullaryExpr(count, [&] { return random.between(low, high); });
    };
    for (const int row_count : {1, 2, 3, 8, 15, 141}) {
        const int size = 2 * row_count + 1;
        BothForms both(drawn(size, 0.5, 5), row_count);
        for (int row = 0; row < row_count; ++row) {
            both.add(row, 4);
            for (const double place : drawn(3, 0, size)) both.add(static_cast<int>(place), random.between(-1, 1));
            both.sparse.rows.end_row();
        }
        SparseRangeSpaceSystem system;
        ASSERT_TRUE(both.is_taken_by(system)) << row_count;
        const Eigen::VectorXd known = drawn(size + row_count, -1, 1);
        BasicResponse<Large> response{Eigen::VectorXd::Zero(size), Eigen::VectorXd::Zero(row_count)};
        system.solve(known.head(size), -known.tail(row_count), response);

        const auto whole = both.dense.partialPivLu();
        const Eigen::VectorXd expected = whole.solve(known);
        EXPECT_LT((response.acceleration - expected.head(size)).norm(), 1e-13) << row_count;
        EXPECT_LT((response.force + expected.tail(row_count)).norm(), 1e-13) << row_count;
        Determinant determinant;
        for (const double pivot : whole.matrixLU().diagonal()) determinant.multiply(pivot);
        EXPECT_NEAR(system.determinant().over(determinant), 1, 1e-12) << row_count;
    }
}

TEST(SparseRangeSpaceSystem, DeclinesWhereItWouldLoseDigits) {
    const auto takes = [](double second_mass, double angle_between_rows) {
        BothForms both(Eigen::Vector2d(1, second_mass), 2);
        for (const double angle : {0.0, angle_between_rows}) {
            both.add(0, std::cos(angle));
            both.add(1, std::sin(angle));
            both.sparse.rows.end_row();
        }
        SparseRangeSpaceSystem system;
        return both.is_taken_by(system);
    };
    EXPECT_TRUE(takes(2, 1));
    EXPECT_FALSE(takes(2, 1e-3));
    EXPECT_FALSE(takes(1e-6, 1));
    EXPECT_FALSE(takes(0, 1));
}

}  // namespace
}  // namespace spinlab::test
