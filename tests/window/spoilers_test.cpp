// Nothing in the window depends on a hidden run. Each step of each shipped lesson is shown twice: with its own run, and
// with an impostor that only starts alike.

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <atomic>
#include <set>

#include "app/presenter/homework/exercise.hpp"
#include "app/window/controls/presets.hpp"
#include "app/window/controls/slider.hpp"
#include "app/window/support/words.hpp"
#include "tests/support/shipped_lessons.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

std::vector<Cell> falsified(std::vector<Cell> cells) {
    for (Cell& cell : cells) {
        if (auto* number = std::get_if<double>(&cell)) *number = 7 - 3 * *number;
    }
    return cells;
}

/// It ends sooner, goes elsewhere, and has other forces, events and results.
class Impostor final : public Run {
public:
    explicit Impostor(std::unique_ptr<Run> own) : Run(own->settings()), own_(std::move(own)) {
        std::vector<Event> sooner = own_->events();
        for (Event& event : sooner) event.t /= 20;
        conclude(own_->end() / 11, std::move(sooner), "it is an impostor");
    }

    [[nodiscard]] std::vector<ContactHistory> contacts() const override {
        return {{"", Regime::holding, {{0, end(), Regime::holding}}}};
    }
    [[nodiscard]] std::vector<double> times_to_draw() const override { return drawing_times(end(), 1, {}); }
    [[nodiscard]] Reading read(double t) const override { return {falsified(own_->read(t).cells), {1, 2, 3}}; }
    [[nodiscard]] std::vector<Cell> outcomes() const override { return falsified(own_->outcomes()); }
    [[nodiscard]] std::vector<Prediction> theory() const override { return {}; }
    [[nodiscard]] Stage stage(int viewpoint) const override {
        Stage other = own_->stage(viewpoint);
        other.tracks = {{{Vector3::Zero(), Regime::slipping}, {Vector3(-9, 5, 1), Regime::slipping}}};
        if (!is_builtin(scene())) other.landmarks.emplace_back(-9, 5, 1);
        return other;
    }
    [[nodiscard]] Picture picture(double t, int viewpoint) const override {
        Picture other = own_->picture(t, viewpoint);
        for (Shape& shape : other.shapes) shape.centre.x() -= t > 0 ? 3 : 0;
        for (Arrow& arrow : other.arrows) arrow.value *= t > 0 || arrow.is_load() ? -5 : 1;
        for (RigidBody& body : other.bodies) {
            for (Arrow& load : body.loads) load.value *= -5;
        }
        other.board = {"1. impostor\t0 s"};
        other.gauges = {{"impostor", 1, 2}};
        return other;
    }

private:
    std::unique_ptr<Run> own_;
};

/// While it lives, the run of these settings is an impostor. Other threads may be running the scene at any time, as for
/// a map, so the scene itself is changed only once, before it is first shown.
class SwappedRun {
public:
    static void prepare(const Scene& scene) {
        static std::set<const Scene*> prepared;
        if (!prepared.insert(&scene).second) return;
        // Programs see scenes as constant, but they are not constant objects.
        const_cast<Scene&>(scene).run = [own_run = scene.run](const Settings& settings,
                                                              const std::stop_token& stop) -> std::unique_ptr<Run> {
            const std::shared_ptr<const Settings> sought = swapped_settings.load();
            if (!sought || *sought != settings) return own_run(settings, stop);
            return std::make_unique<Impostor>(own_run(settings, stop));
        };
    }

    explicit SwappedRun(const Settings& swapped) { swapped_settings = std::make_shared<const Settings>(swapped); }
    ~SwappedRun() { swapped_settings.store({}); }
    SwappedRun(const SwappedRun&) = delete;
    SwappedRun& operator=(const SwappedRun&) = delete;

private:
    static inline std::atomic<std::shared_ptr<const Settings>> swapped_settings;
};

class Spoilers : public testing::TestWithParam<std::string> {
protected:
    /// What the class sees, and what a screen reader says.
    struct Sight {
        QImage pixels;
        std::string words;
    };

    std::string words_on_show() {
        QStringList words;
        for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
            if (!widget->isVisible()) continue;
            words << widget->accessibleDescription() << widget->toolTip();
            if (const auto* label = qobject_cast<const QLabel*>(widget)) words << label->text();
            if (const auto* box = qobject_cast<const QComboBox*>(widget)) words << box->currentText();
            if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) words << button->text();
            if (const auto* slider = qobject_cast<const QSlider*>(widget)) words << QString::number(slider->value());
        }
        words.removeAll(QString());
        return words.join('\n').toStdString();
    }
    Sight sight() {
        const QImage pixels = user.window.screenshot();
        return {pixels, words_on_show()};
    }
    /// The window finds the step's run anew.
    Sight question(std::size_t index, Panel panel) {
        Settings other = user.window.lecture().steps().at(index).settings;
        other.duration /= 2;
        user.session().document.open(other);
        user.session().document.clear_ghosts();
        user.session().runner.settle();
        user.window.lecture().show_step(index, true);
        user.session().view.set_panel(panel);
        return sight();
    }
    std::string words_at(double t) {
        user.session().clock.set_time(t);
        user.window.canvas().draw_now();
        return words_on_show();
    }
    std::string words_at_the_end() {
        user.window.playback().finish();
        return words_at(user.run().end());
    }
    /// These follow from the settings alone, so an impostor does not change them.
    void expect_no_telling_words(const Step& step, const std::string& answer) {
        const QString words = qt(words_on_show());
        EXPECT_FALSE(words.contains(with_subscripts(answer)));
        for (const Preset& preset : step.settings.topic().presets) {
            EXPECT_FALSE(words.split('\n').contains(qt(preset.title))) << preset.title;
            EXPECT_FALSE(!preset.what_to_watch.empty() && words.contains(with_subscripts(preset.what_to_watch)));
        }
        for (const Slider* slider : user.window.findChildren<Slider*>()) EXPECT_TRUE(slider->marks().empty());
    }
    void expect_no_sign_of_an_impostor(std::size_t index, Panel panel) {
        const Sight own = question(index, panel);
        const double early = user.run().end() / 30;
        const std::string while_playing = words_at(early);
        const std::string results = words_at_the_end();

        const SwappedRun swap(user.session().document.settings());
        const Sight swapped = question(index, panel);
        EXPECT_EQ(swapped.words, own.words);
        EXPECT_TRUE(swapped.pixels == own.pixels);
        EXPECT_EQ(words_at(early), while_playing);
        // Once it has been played, the swap shows.
        EXPECT_NE(words_at_the_end(), results);
    }

    User user{"sphere"};
};

TEST_P(Spoilers, NothingDependsOnTheHiddenRun) {
    Lesson lesson = shipped_lesson_named(GetParam()).value();
    // A question may choose to state a value of its run, such as the speed at the start.
    std::vector<std::string> answers;
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        const presenter::Exercise exercise = presenter::exercise_of(lesson.steps, index, presenter::remembering_runs());
        lesson.steps[index].question = exercise.question;
        answers.push_back(exercise.answer);
    }
    for (const Step& step : lesson.steps) {
        if (const Scene* scene = as_scene(step.settings.topic())) SwappedRun::prepare(*scene);
    }
    user.window.lecture().open(lesson, {}, lesson);
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        SCOPED_TRACE("step " + std::to_string(index + 1));
        const Step& step = lesson.steps[index];
        user.window.lecture().show_step(index, true);
        QApplication::processEvents();
        EXPECT_EQ(user.session().view.panel(), Panel::none);
        expect_no_telling_words(step, answers[index]);
        // The panels take turns at being opened by hand.
        const auto panel = static_cast<Panel>((index + GetParam().size()) % panel_names.size());
        if (as_scene(step.settings.topic())) expect_no_sign_of_an_impostor(index, panel);
        question(index, Panel::none);
        user.window.lecture().explain();
        EXPECT_TRUE(qt(words_on_show()).contains(with_subscripts(answers[index])));
    }
}

INSTANTIATE_TEST_SUITE_P(ShippedLessons, Spoilers, testing::ValuesIn(shipped_lesson_names()),
                         [](const testing::TestParamInfo<std::string>& lesson) { return lesson.param; });

// The gallery's scenes are all drawn by the same code, so these stand for a track, a trace and forces at rest.
INSTANTIATE_TEST_SUITE_P(Gallery, Spoilers, testing::Values("loop", "hinged_stick", "beam"),
                         [](const testing::TestParamInfo<std::string>& lesson) { return lesson.param; });

}  // namespace
}  // namespace spinlab::test
