// The judge of contacts must find wrong motions, and pass right ones.

#include <gmock/gmock.h>

#include "engine/motion/simulate.hpp"
#include "tests/support/faults.hpp"

namespace spinlab::test {
namespace {
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct WithoutFloor final : Model {
    explicit WithoutFloor(std::shared_ptr<const Model> model) : whole(std::move(model)) {}

    [[nodiscard]] Structure structure() const override {
        Structure bare = whole->structure();
        bare.constraints.clear();
        bare.frictions.clear();
        return bare;
    }
    void evaluate(const State& state, Equations& equations) const override { whole->evaluate(state, equations); }

    std::shared_ptr<const Model> whole;
};

TEST(ContactJudge, RejectsASlideThatStaticFrictionWouldHavePrevented) {
    Trajectory slide = motions_of(*run_of("incline", "mu=0.05 mu_s=0.05 rolling_resistance=0.1")).at(3);
    EXPECT_THAT(contact_faults_in(slide), IsEmpty());
    slide.structure.frictions.front().holding = 0.4;
    EXPECT_THAT(contact_faults_in(slide), ElementsAre(HasSubstr("static friction could hold it")));

    Trajectory roll = motions_of(*run_of("incline", "mu=0.05 mu_s=0.4 rolling_resistance=0.1")).at(3);
    roll.structure.frictions.front().holding = 0.28;
    EXPECT_THAT(contact_faults_in(roll), Contains(HasSubstr("holds without the load")));
}

TEST(ContactJudge, RejectsAFallThroughTheFloor) {
    const Trajectory landing = motions_of(*run_of("sphere", "height=0.5", 1)).front();
    EXPECT_THAT(contact_faults_in(landing), IsEmpty());
    Trajectory fall = simulate(std::make_shared<WithoutFloor>(landing.model), 1);
    fall.structure.constraints = landing.structure.constraints;
    EXPECT_THAT(contact_faults_in(fall), ElementsAre(HasSubstr("gives way")));
}

TEST(ContactJudge, PassesAFreeFallInWhichEveryForceIsZero) {
    const auto fall = run_of("atwood",
                             "m1=0.053326698228828184 m2=0 pulley_mass=0.053326698228828184 pulley_beta=2.5 "
                             "rope_mu=1.8968841088202912e-05 pulley_radius=0.21624219049332594 drop=1e-05 g=1.62");
    EXPECT_NEAR(number_at(*fall, "a", 0), 1.62, 1e-12);
    EXPECT_THAT(contact_faults(*fall), IsEmpty());
}

}  // namespace
}  // namespace spinlab::test
