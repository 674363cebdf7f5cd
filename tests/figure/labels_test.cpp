// Labels over whole runs and under moving sliders, in figures that nobody has tuned them to.
#include <gtest/gtest.h>

#include <iostream>

#include "app/lessons/gallery/gallery.hpp"
#include "tests/figure/figure_judge.hpp"
#include "tests/support/paths.hpp"

namespace spinlab::test {
namespace {

using Frames = std::vector<std::pair<figure::Figure, Picture>>;

const figure::Viewport wide_page{{1280, 720}, figure::Theme::for_page({1280, 720}, figure::Theme::Paper::light)};

presenter::Show show_with(bool ViewOptions::*option, const presenter::SharedRun& shown) {
    ViewOptions view(shown->run->scene());
    view.*option = true;
    return {shown, view};
}

Verdict verdict_on_run(const Settings& settings) {
    constexpr int count = 40;
    const presenter::SharedRun shown = presenter::shown_run_of(settings);
    Verdict verdict;
    for (const auto option : {&ViewOptions::free_body, &ViewOptions::apart}) {
        const presenter::Show show = show_with(option, shown);
        const figure::Layout layout(std::make_shared<const figure::Subject>(show.subject()), wide_page);
        Frames frames;
        for (int i = 0; i <= count; ++i) {
            const double t = shown->run->end() * i / count;
            frames.emplace_back(layout.figure_at(show.moment(t)), shown->run->picture(t, 0));
        }
        verdict += judge(frames);
    }
    return verdict;
}

/// Each slider in turn moves by a hundredth of its range, five times.
Verdict verdict_on_drags(const Scene& scene) {
    Verdict verdict;
    for (const Setting& setting : scene.settings) {
        if (setting.more || setting.whole || !setting.choices.empty()) continue;
        Settings settings(scene);
        std::optional<figure::Layout> layout;
        Frames frames;
        for (int i = 0; i < 6 && !settings.refusal(); ++i) {
            const presenter::SharedRun shown = presenter::shown_run_of(settings);
            const presenter::Show show = show_with(&ViewOptions::free_body, shown);
            layout = figure::Layout(std::make_shared<const figure::Subject>(show.subject()), wide_page,
                                    layout ? &*layout : nullptr, true);
            frames.emplace_back(layout->figure_at(show.moment(0)), shown->samples.front());
            settings.set(setting.name, settings[setting.name] + (setting.slider.high - setting.slider.low) / 100);
        }
        verdict += judge(frames);
    }
    return verdict;
}

std::vector<const Scene*> shipped_scenes() {
    std::vector<const Scene*> scenes;
    for (const Scene& scene : catalogue()) scenes.push_back(&scene);
    for (const EmbeddedFile& file : gallery_files()) scenes.push_back(&gallery_scene(file));
    return scenes;
}

class Labels : public testing::Test {
protected:
    void add(std::string_view name, const Verdict& verdict) {
        EXPECT_EQ(verdict.touching, 0) << name;
        EXPECT_EQ(verdict.dropped, 0) << name;
        EXPECT_EQ(verdict.namesakes, 0) << name;
        all_ += verdict;
    }

    /// An arrow that sweeps across a line takes its label along, which then must either hop or part the line.
    void expect_rare(double gaps, double hops) const {
        std::cout << all_.labels << " labels, " << all_.in_gaps << " in gaps, " << all_.hops << " hops\n";
        EXPECT_GT(all_.labels, 1000);
        EXPECT_LT(all_.in_gaps, gaps * all_.labels);
        EXPECT_LT(all_.hops, hops * all_.labels);
    }

private:
    Verdict all_;
};

TEST_F(Labels, StayClearAndInPlaceThroughEveryShippedScene) {
    for (const Scene* scene : shipped_scenes()) add(scene->name, verdict_on_run(Settings(*scene)));
    expect_rare(0.02, 0.003);
}

TEST_F(Labels, StayClearAndInPlaceUnderEverySlider) {
    for (const Scene* scene : shipped_scenes()) add(scene->name, verdict_on_drags(*scene));
    expect_rare(0.005, 0.012);
}

TEST_F(Labels, StayClearAndInPlaceInThePlayground) {
    for (const auto& file : std::filesystem::directory_iterator(source_path("tests/data/playground"))) {
        Settings settings = read_lesson(file.path()).settings;
        // Crowds have no labels, and the late rattling of the others is slow to run.
        settings.duration = std::min(settings.duration, settings.scene().columns.size() > 110 ? 0.02 : 1.5);
        add(file.path().stem().string(), verdict_on_run(settings));
    }
    expect_rare(0.02, 0.01);
}

}  // namespace
}  // namespace spinlab::test
