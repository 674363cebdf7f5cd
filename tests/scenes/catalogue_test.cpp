// What holds for every scene in the catalogue, at its presets and at seeded random settings.

#include <gmock/gmock.h>

#include <set>

#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/typed_text.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/random_settings.hpp"

namespace spinlab::test {
namespace {
using testing::Contains;
using testing::IsSubsetOf;

class EveryScene : public testing::TestWithParam<std::string_view> {
protected:
    static const Scene& scene() { return scene_named(GetParam()); }

    /// Each seed gives other settings, so that the checks together cover more ground.
    static void expect_no_faults(Faults (*find)(const spinlab::Run&), std::uint64_t seed, int draws,
                                 Settings (*draw)(const Scene&, Random&) = random_settings) {
        std::vector<Settings> cases;
        for (const Preset& preset : scene().presets) cases.push_back(scene().settings_for(preset));
        Random random(seed);
        for (int i = 0; i < draws; ++i) cases.push_back(draw(scene(), random));
        int failures = 0;
        for (const Settings& settings : cases) {
            const Faults faults = find(*run(settings));
            if (faults.empty()) continue;
            ADD_FAILURE() << faults.front() << "\n    spinlab-cli " << call_for(settings);
            if (++failures == 5) return;
        }
    }
};

TEST_P(EveryScene, RunsToItsEndWithoutChatter) { expect_no_faults(ending_faults, 1, 400); }

TEST_P(EveryScene, StatesRowsThatAreTheDerivativesOfItsGaps) { expect_no_faults(row_faults, 2, 40); }

TEST_P(EveryScene, KeepsItsConstraints) { expect_no_faults(constraint_faults, 3, 200); }

TEST_P(EveryScene, SlipsOnlyWhereStaticFrictionCannotHold) {
    expect_no_faults(contact_faults, 9, 400, contested_settings);
}

TEST_P(EveryScene, BalancesItsEnergy) { expect_no_faults(energy_faults, 4, 200); }

TEST_P(EveryScene, AgreesWithItsTheory) { expect_no_faults(theory_faults, 5, 400); }

TEST_P(EveryScene, WritesOnlyWhatItDeclares) { expect_no_faults(table_faults, 6, 100); }

TEST_P(EveryScene, CanBeDrawn) { expect_no_faults(picture_faults, 7, 100); }

TEST_P(EveryScene, RefersOnlyToNamesThatItHas) {
    const std::vector<Column> columns = scene().all_columns();
    const auto settings = names_of(scene().settings);
    EXPECT_THAT(scene().readouts, IsSubsetOf(names_of(columns)));
    EXPECT_THAT(scene().plotted, IsSubsetOf(names_of(columns)));
    EXPECT_THAT((std::array{scene().map.across, scene().map.up}), IsSubsetOf(settings));
    EXPECT_THAT(names_of(scene().outcomes), Contains(scene().map.outcome));
    for (const Pad& pad : scene().pads) EXPECT_THAT((std::array{pad.across, pad.up}), IsSubsetOf(settings));
}

TEST_P(EveryScene, UsesNoNameTwice) {
    const std::vector<Column> columns = scene().all_columns();
    for (const auto& names :
         {names_of(columns), names_of(scene().settings), names_of(scene().presets), names_of(scene().outcomes)}) {
        EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size()) << listed(names);
    }
}

TEST_P(EveryScene, OpensOnItsFirstPresetWithSlidersInsideTheLimits) {
    ASSERT_FALSE(scene().presets.empty());
    const Settings defaults(scene());
    EXPECT_TRUE(scene().settings_for(scene().presets.front()) == defaults);
    for (const Setting& setting : scene().settings) {
        if (!setting.choices.empty()) continue;
        const std::array order{setting.limits.low, setting.slider.low, defaults[setting.name], setting.slider.high,
                               setting.limits.high};
        EXPECT_TRUE(std::ranges::is_sorted(order)) << setting.name;
    }
}

TEST_P(EveryScene, StaysPossibleWhereverASliderIsDragged) {
    Random random(8);
    Settings settings(scene());
    for (int drag = 0; drag < 300; ++drag) {
        const Setting& setting = scene().settings[random.below(scene().settings.size())];
        settings = moved_toward(settings, setting.name, random_settings(scene(), random)[setting.name]);
        ASSERT_FALSE(settings.refusal()) << call_for(settings);
    }
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryScene, testing::ValuesIn(names_of(catalogue())),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace spinlab::test
