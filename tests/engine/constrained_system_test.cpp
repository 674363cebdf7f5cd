#include "engine/dynamics/constrained_system.hpp"

#include <gtest/gtest.h>

#include "tests/support/random.hpp"

namespace spinlab {
namespace {

constexpr double g = 9.81;
constexpr double pulley_radius = 0.07;

/// Velocities: each weight downward, and the pulley's spin. Rows: the rope on each side, whose force is its tension.
Equations atwood(double m1, double m2, double inertia) {
    Equations equations;
    equations.mass.diagonal().head<3>() << m1, m2, inertia;
    equations.force.head<2>() << m1 * g, m2 * g;
    equations.rows.topLeftCorner<2, 3>() << -1, 0, pulley_radius, 0, -1, -pulley_radius;
    return equations;
}

void expect_textbook_atwood(ConstrainedSystem& system, double m1, double m2, double inertia) {
    const Equations equations = atwood(m1, m2, inertia);
    ASSERT_TRUE(system.prepare(equations, 0b11));
    Response response;
    system.solve(equations.force, equations.bias, response);
    const double rim_mass = inertia / (pulley_radius * pulley_radius);
    const double total = m1 + m2 + rim_mass;
    EXPECT_NEAR(response.acceleration[0] / ((m1 - m2) * g / total), 1, 1e-14);
    EXPECT_NEAR(response.force[0] / (m1 * g * (2 * m2 + rim_mass) / total), 1, 1e-14);
    EXPECT_NEAR(response.force[1] / (m2 * g * (2 * m1 + rim_mass) / total), 1, 1e-14);
}

TEST(ConstrainedSystem, PulleyMayBeMassless) {
    ConstrainedSystem system(3);
    expect_textbook_atwood(system, 2.3, 1.4, 0);
}

TEST(ConstrainedSystem, TensionsKeepTheirDigitsAtAMassRatioOfATrillion) {
    ConstrainedSystem system(3);
    expect_textbook_atwood(system, 3e6, 3e-6, 0);
    expect_textbook_atwood(system, 3e-6, 3e6, 2e-9);
}

TEST(ConstrainedSystem, ChangedMassIsNotAnsweredFromTheLastSolve) {
    ConstrainedSystem system(3);
    expect_textbook_atwood(system, 2.3, 1.4, 0.004);
    expect_textbook_atwood(system, 2.3, 1.4, 0.009);
}

TEST(ConstrainedSystem, MasslessPulleyWithNoRopeIsSingular) {
    EXPECT_FALSE(ConstrainedSystem(3).prepare(atwood(2.3, 1.4, 0), 0b00));
}

TEST(ConstrainedSystem, RowThatRepeatsTwoOthersIsSingular) {
    Equations equations = atwood(2.3, 1.4, 0.004);
    equations.rows.row(2) = 0.3 * equations.rows.row(0) + 0.7 * equations.rows.row(1);
    EXPECT_FALSE(ConstrainedSystem(3).prepare(equations, 0b111));
}

TEST(ConstrainedSystem, MasslessMotionThatMixesCoordinatesIsSingular) {
    // One point mass that is moved by two coordinates at once.
    test::Random random(5);
    for (int trial = 0; trial < 100; ++trial) {
        const Vector2 lever{random.between(0.1, 3), random.between(0.1, 3)};
        Equations equations;
        equations.mass.topLeftCorner<2, 2>() = 2.3 * lever.lazyProduct(lever.transpose());
        ASSERT_FALSE(ConstrainedSystem(2).prepare(equations, 0)) << trial;
    }
}

TEST(ConstrainedSystem, LockedPulleyDoesNotCreep) {
    Equations equations = atwood(2.3, 1.4, 0.004);
    equations.rows(2, 2) = 1;
    ConstrainedSystem system(3);
    ASSERT_TRUE(system.prepare(equations, 0b111));
    Response response;
    system.solve(equations.force, equations.bias, response);
    EXPECT_EQ(response.acceleration.norm(), 0);
    EXPECT_NEAR(response.force[2], -(2.3 - 1.4) * g * pulley_radius, 1e-14);
}

TEST(ConstrainedSystem, AnyLinkageObeysNewtonAndItsRows) {
    test::Random random(11);
    const auto any = [&] { return random.between(-1, 1); };
    for (int trial = 0; trial < 200; ++trial) {
        const int held = trial % capacity;
        const Matrix root = Matrix::NullaryExpr(any);
        Equations equations;
        equations.mass = root.lazyProduct(root.transpose()) + 0.3 * Matrix::Identity();
        equations.rows = RowMatrix::NullaryExpr(any);
        equations.force = Vector::NullaryExpr(any);
        equations.bias = ByRow::NullaryExpr(any);
        ConstrainedSystem system(capacity);
        ASSERT_TRUE(system.prepare(equations, (1U << held) - 1));
        Response response;
        system.solve(equations.force, equations.bias, response);
        const Vector unbalanced = equations.mass.lazyProduct(response.acceleration) - equations.force -
                                  equations.rows.transpose().lazyProduct(response.force);
        const ByRow change = equations.rows.lazyProduct(response.acceleration) + equations.bias;
        EXPECT_LT(unbalanced.norm(), 1e-11);
        for (int row = 0; row < capacity; ++row) EXPECT_NEAR(row < held ? change[row] : response.force[row], 0, 1e-11);
    }
}

TEST(ConstrainedSystem, TheRangeSpaceAgreesWithEliminationOrDeclines) {
    test::Random random(12);
    const auto any = [&] { return random.between(-1, 1); };
    const Structure structure{.velocities = std::vector<Coordinate>(capacity)};
    Equations equations;
    equations.mass.diagonal() = Vector::NullaryExpr(any).array() + 1.5;
    equations.rows = RowMatrix::NullaryExpr(any);
    equations.force = Vector::NullaryExpr(any);
    equations.bias = ByRow::NullaryExpr(any);
    ConstrainedSystem elimination(structure);
    RangeSpaceSystem range_space(structure);
    for (const RowSet held : {0b0U, 0b100U, 0b1011U, 0b1101100101U}) {
        ASSERT_TRUE(elimination.prepare(equations, held) && range_space.prepare(equations, held));
        Response expected;
        Response found;
        elimination.solve(equations.force, equations.bias, expected);
        range_space.solve(equations.force, equations.bias, found);
        EXPECT_LT((found.acceleration - expected.acceleration).norm() + (found.force - expected.force).norm(), 1e-12);
    }
    equations.rows.row(1) = equations.rows.row(0) + 1e-3 * equations.rows.row(2);
    EXPECT_FALSE(range_space.prepare(equations, 0b11));
    equations.mass(0, 0) = 1e-9;
    EXPECT_FALSE(range_space.prepare(equations, 0b1));
}

}  // namespace
}  // namespace spinlab
