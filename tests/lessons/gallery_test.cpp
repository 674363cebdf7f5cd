// The numbers in the gallery's questions and answers are tested with those of the shipped lessons.

#include <gmock/gmock.h>

#include "app/lessons/gallery_lesson.hpp"
#include "app/lessons/lesson_mechanism.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/files.hpp"
#include "tests/support/mechanism_soak.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/random_settings.hpp"

namespace spinlab::test {
namespace {

std::vector<std::string> gallery_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : gallery_files()) names.emplace_back(file.name);
    return names;
}

void expect_sound_gallery_run(const Settings& settings) {
    SCOPED_TRACE(call_for(settings));
    ASSERT_FALSE(settings.refusal().has_value());
    const auto motion = run(settings);
    EXPECT_EQ(motion->early_stop(), "");
    EXPECT_EQ(energy_fault_of_mechanism(*motion), "");
    EXPECT_THAT(theory_faults(*motion), testing::IsEmpty());
    // Only a formula that states a premise may fail to apply, and not at the first settings.
    const std::vector<Field>& claims = as_mechanism(settings.topic())->mechanism().theory.items;
    for (std::size_t i = 0; const Prediction& prediction : motion->theory()) {
        const bool may_fail = claims.at(i++).find("unless") && settings != Settings(settings.topic());
        EXPECT_TRUE(may_fail || prediction.failed_premise.empty()) << prediction.failed_premise;
    }
}

class GalleryScene : public testing::TestWithParam<std::string> {
protected:
    const EmbeddedFile& file = *find_gallery_file(GetParam());
    const Scene& scene = gallery_scene(file);
};

TEST_P(GalleryScene, HasItsWordsItsFormulaItsQuestionAndItsPicture) {
    EXPECT_EQ(&topic_named(file.name), &scene);
    EXPECT_EQ(std::ranges::count(gallery_subjects(), file.folder, &Word::name), 1);
    EXPECT_TRUE(std::filesystem::exists(source_path("docs/pictures/gallery/" + GetParam() + ".png")));
    // The sentence stands under the picture whatever the sliders say, so no number in it could stay true.
    EXPECT_TRUE(!scene.summary.empty() && scene.summary.find_first_of("0123456789") == std::string::npos);
    const Mechanism& mechanism = as_mechanism(scene)->mechanism();
    EXPECT_FALSE(mechanism.theory.items.empty());
    for (const Field& slider : mechanism.sliders.items)
        EXPECT_TRUE(slider.key == "g" || (slider.find("label") && slider.find("range"))) << slider.key;
    const Lesson lesson = gallery_lesson(file);
    EXPECT_FALSE(lesson.steps.empty());
    for (const Step& step : lesson.steps) EXPECT_EQ(&step.settings.topic(), &scene);
}

TEST_P(GalleryScene, RunsToItsEndAndAgreesWithItsFormulasWithinItsSliders) {
    expect_sound_gallery_run(Settings(scene));
    for (const Step& step : gallery_lesson(file).steps) expect_sound_gallery_run(step.settings);
    Random random(1);
    for (int i = 0; i < 20; ++i) {
        Settings settings = random_settings(scene, random);
        // What is seen from above has no weight in the picture's plane.
        if (Settings(scene)["g"] == 0) settings.set("g", 0);
        expect_sound_gallery_run(settings);
    }
}

TEST_P(GalleryScene, IsSavedByItsNameAndItsPartsCanBeSavedToo) {
    const Lesson lesson = gallery_lesson(file);
    const std::string text = lesson_text(lesson);
    EXPECT_THAT(text, testing::HasSubstr("scene = \"" + GetParam() + "\""));
    EXPECT_EQ(parse_lesson(text, "saved"), lesson);

    const Mechanism& mechanism = as_mechanism(scene)->mechanism();
    const Lesson own = parse_lesson("format = 2\n" + mechanism_sections(mechanism), "own");
    EXPECT_EQ(as_mechanism(own.settings.topic())->mechanism().theory, mechanism.theory);
}

INSTANTIATE_TEST_SUITE_P(Gallery, GalleryScene, testing::ValuesIn(gallery_names()),
                         [](const testing::TestParamInfo<std::string>& name) { return name.param; });

TEST(Gallery, AStepMayNameOneOfItsScenes) {
    const Lesson lesson =
        parse_lesson("format = 2\nscene = 'atwood'\n[[steps]]\nscene = 'Skater'\nsettings = { m = 1 }", "lecture");
    EXPECT_EQ(&lesson.steps.at(0).settings.topic(), &topic_named("skater"));
    EXPECT_EQ(lesson.steps.at(0).settings["m"], 1);
}

TEST(Gallery, TheCommandLineListsItsScenesAndTakesThemByName) {
    const std::string list = run_cli({"list"}).out;
    for (const std::string& name : gallery_names()) EXPECT_THAT(list, testing::HasSubstr("\n" + name + " "));
    EXPECT_THAT(list, testing::ContainsRegex("\nskater +Angular momentum: Skater\n"));
    EXPECT_THAT(run_cli({"describe", "skater"}).out, testing::HasSubstr("final_body_omega"));
    EXPECT_THAT(run_cli({"run", "skater", "--set", "m=1"}).out, testing::HasSubstr("body_omega"));
    EXPECT_THAT(run_cli({"run", "skatr"}).err, testing::HasSubstr("Did you mean 'skater'?"));
}

TEST(Gallery, AUsersFileKeepsItsNameButAFolderHidesNoScene) {
    const TemporaryFolder folder;
    write_file(folder / "loop", "format = 1\nscene = 'top'\n");
    std::filesystem::create_directory(folder / "beam");
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    EXPECT_TRUE(names_a_lesson("loop"));
    EXPECT_FALSE(names_a_lesson("beam"));
    std::filesystem::current_path(before);
}

}  // namespace
}  // namespace spinlab::test
