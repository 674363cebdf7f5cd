// Whether standard errors are honest: for every lab model, from 50 to 100,000 points, and with the start cut off.

#include <gmock/gmock.h>

#include <numbers>

#include "engine/numerics/parallel.hpp"
#include "tests/support/lab_motions.hpp"
#include "tests/support/recordings.hpp"

namespace spinlab::test {
namespace {

struct Lab {
    std::string settings;
    /// The first is the one that is judged.
    std::vector<std::string> free;
    double truth = 0;
    double length = 0;
    std::function<std::vector<MadeColumn>()> columns;
};

std::ostream& operator<<(std::ostream& stream, const Lab& lab) { return stream << lab.settings; }

auto one_column(const std::string& heading, const Curve& value, double noise) {
    return [=] { return std::vector<MadeColumn>{{heading, value, noise}}; };
}

Curve part_of_state(const std::function<LabState(double)>& motion, int index) {
    return [=](double t) { return motion(t).at(index); };
}

std::vector<MadeColumn> wave_on_film() {
    const Curve x = part_of_state(ball_on_wave(), 0);
    return {{"x (m)", x, 0.001}, {"y (m)", [=](double t) { return 0.3 * std::cos(2.5 * x(t)) - 0.1 * x(t); }, 0.001}};
}

std::vector<MadeColumn> gyroscope() {
    const auto spin = tumbling_phone();
    return {{"Gyroscope x (rad/s)", part_of_state(spin, 0), 0.1},
            {"Gyroscope y (rad/s)", part_of_state(spin, 1), 0.1},
            {"Gyroscope z (rad/s)", part_of_state(spin, 2), 0.1}};
}

/// The third entry of its state is the time.
std::function<LabState(double)> driven_wheel() {
    return integrated({0, 0, 0}, 12, [](const LabState& now) {
        return LabState{now[1], (0.012 * std::sin(4.4 * now[2]) - 0.06 * now[0] - 0.0015 * now[1]) / 0.002, 1};
    });
}

std::vector<Lab> labs() {
    const auto place = [](double acceleration) { return one_column("x (m)", from_rest(acceleration, 0, 0.2), 0.002); };
    const auto swing = [](const std::string& heading, int index, double noise) {
        return [=] { return one_column(heading, part_of_state(swinging_bob(0.37, 0.1, 0.4, 8), index), noise)(); };
    };
    // The bar with its masses has a moment of inertia of 0.023, and a damping of 0.004.
    const Curve twist = [decay = 0.004 / 0.046](double t) {
        const double rate = std::sqrt(0.3 / 0.023 - decay * decay);
        return 0.7 * std::exp(-decay * t) * (std::cos(rate * t) + decay / rate * std::sin(rate * t));
    };
    const double sine = std::sin(std::numbers::pi / 6);
    return {
        {"incline angle=15", {"beta"}, 1.5, 1.2, place(rolling_acceleration(15, 1.5))},
        {"rolling_wheel angle=8 r=0.05",
         {"beta"},
         2,
         1.4,
         one_column("Angle (rad)", from_rest(rolling_acceleration(8, 2) / 0.05, 0), 0.02)},
        {"curved_track beta=2.4", {"beta", "c"}, 1.5, 1.3, wave_on_film},
        {"rough_block angle=30", {"mu"}, 0.4, 1, place(lab_g * (sine - 0.4 * std::sqrt(1 - sine * sine)))},
        {"cart m1=0.4 m2=0.03", {"mu"}, 0.01, 1.4, place(lab_g * (0.03 - 0.01 * 0.4) / 0.43)},
        {"flywheel mass=0.05 wheel_radius=0.048",
         {"wheel_mass"},
         0.12,
         1,
         one_column("Angle (rad)", from_rest(lab_g / 0.024 / (1 + 0.12 * 2 / 0.05), 0), 0.05)},
        {"atwood m1=0.11 m2=0.1", {"pulley_mass"}, 0.08, 2, place(lab_g * 0.01 / 0.25)},
        {"spin_down I=0.02",
         {"tau"},
         0.03,
         6,
         one_column(
             "Spin (rad/s)", [](double t) { return 14 - 1.5 * t; }, 0.05)},
        {"pendulum", {"L", "b"}, 0.37, 6, swing("Angle (rad)", 0, 0.004)},
        {"swinging_body m=0.5 d=0.25", {"I", "b"}, 0.015, 6, swing("Gyroscope z (rad/s)", 1, 0.02)},
        {"torsion_pendulum", {"D"}, 0.3, 8, one_column("Angle (rad)", twist, 0.01)},
        {"falling_filter m=0.003",
         {"c"},
         0.012,
         1.2,
         one_column(
             "x (m)", [](double t) { return 0.25 * std::log(std::cosh(std::sqrt(4 * lab_g) * t)); }, 0.002)},
        {"driven_wheel w=4.4",
         {"D", "b", "tau"},
         0.06,
         10,
         one_column("Angle (rad)", part_of_state(driven_wheel(), 0), 0.01)},
        {"sphere radius=0.02", {"restitution", "height"}, 0.75, 1.5, one_column("y (m)", bouncing(0.8, 0.75), 0.002)},
        {"top", {"iy", "iz"}, 0.81, 0.88, gyroscope}};
}

class Coverage : public testing::TestWithParam<Lab> {};

// SPINLAB_RECORDINGS=400 makes the test sharper.
TEST_P(Coverage, TheTruthIsWithinOneStandardErrorTwoTimesInThree) {
    const Lab& lab = GetParam();
    const char* asked = std::getenv("SPINLAB_RECORDINGS");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
    const int count = asked ? std::stoi(asked) : 30;
    const std::vector<MadeColumn> columns = lab.columns();
    const auto errors_off = [&](Chunk seeds, const std::stop_token& /*stop*/) {
        Random random(seeds.begin);
        // Most recordings are small, which also keeps the test quick.
        const double share = std::pow(static_cast<double>(seeds.begin) / (count - 1), 2);
        std::vector<MadeColumn> late = columns;
        const double cut = random.between(0.02, 0.15) * lab.length;
        for (MadeColumn& column : late) column.value = [=, whole = column.value](double t) { return whole(t + cut); };
        const std::string file = made_file(late, lab.length, static_cast<int>(50 * std::pow(2000, share)), random);
        const Estimate found = fit(student_request(lab.settings, file, lab.free)).estimates.front();
        return std::abs(found.value - lab.truth) / found.standard_error.value_or(0);
    };
    int within = 0;
    double squares = 0;
    work_in_order(count, 1, {}, errors_off, [&](Chunk seeds, double off) {
        EXPECT_LT(off, 4.5) << "recording " << seeds.begin;
        within += off <= 1 ? 1 : 0;
        squares += off * off;
    });
    RecordProperty("within", within);
    // Three times what chance does to each.
    EXPECT_NEAR(within, 0.683 * count, 3 * std::sqrt(0.683 * 0.317 * count));
    EXPECT_NEAR(std::sqrt(squares / count), 1, 3 / std::sqrt(2 * count));
}

INSTANTIATE_TEST_SUITE_P(EachLabModel, Coverage, testing::ValuesIn(labs()),
                         [](const auto& each) { return each.param.settings.substr(0, each.param.settings.find(' ')); });

}  // namespace
}  // namespace spinlab::test
