// Tests each number in the shipped lessons against a run. A comment in each step names the quantity behind each number
// of its question and answer, in order: see "The shipped lessons" in docs/contributing/testing.md.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "app/lessons/gallery/gallery.hpp"
#include "app/lessons/lesson.hpp"
#include "engine/grains/survey.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/shipped_lessons.hpp"

namespace spinlab::test {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct StatedNumber {
    std::string digits;
    std::string unit;
    /// Where its last digit stands in the text.
    std::size_t last = 0;
};

struct QuotedNumber {
    double value = 0;
    std::string_view unit;
};

using Measure = std::function<QuotedNumber(std::string_view source)>;

/// A step's words, with all that is needed to check them.
struct StepClaims {
    std::string text;
    std::vector<std::string> sources;
    Measure motion;
    Measure before;
};

/// The longest unit of any scene that the text starts with.
std::string unit_at_start(std::string_view text) {
    std::string longest;
    const auto consider = [&](std::string_view unit) {
        const std::string written = with_unit("", unit);
        if (unit.size() <= longest.size() || !text.starts_with(written)) return;
        if (text.size() == written.size() || text.substr(written.size()).find_first_of(" \n.,;:?!)") == 0)
            longest = unit;
    };
    consider("%");
    for (const std::string_view unit : {"kg m/s", "Hz", "m²/s"}) consider(unit);
    for (const Scene& scene : catalogue()) {
        for (const Setting& setting : scene.settings) consider(setting.unit);
        for (const Column& column : scene.all_columns()) consider(column.unit);
        for (const Column& outcome : scene.outcomes) consider(outcome.unit);
    }
    return longest;
}

std::vector<StatedNumber> stated_numbers(std::string_view text) {
    std::vector<StatedNumber> numbers;
    std::size_t end = 0;
    for (std::size_t start = 0; (start = text.find_first_of("0123456789", end)) != std::string_view::npos;) {
        end = std::min(text.find_first_not_of("0123456789.", start), text.size());
        while (text[end - 1] == '.') --end;
        const std::string_view lead = text.substr(0, start);
        if (lead.ends_with('_')) continue;  // A subscript.
        const std::string sign = lead.ends_with("−") || lead.ends_with('-') ? "-" : "";
        numbers.push_back(
            {sign + std::string(text.substr(start, end - start)), unit_at_start(text.substr(end)), end - 1});
    }
    return numbers;
}

double moment_named(const Run& motion, std::string_view name) {
    if (name == "start") return 0;
    if (name == "end") return motion.end();
    const auto event = motion.time_of(name);
    return event ? *event : number_for("the time after @", name);
}

QuotedNumber quantity_in(const Run& motion, std::string_view source) {
    const Scene& scene = motion.scene();
    if (const std::size_t at = source.find('@'); at != std::string_view::npos) {
        const std::string_view column = source.substr(0, at);
        return {number_at(motion, column, moment_named(motion, source.substr(at + 1))),
                named(column, scene.all_columns(), "there is no column").unit};
    }
    if (source == "duration") return {motion.settings().duration, "s"};
    if (const Setting* setting = scene.find_setting(source)) return {motion.settings()[source], setting->unit};
    return {outcome_number(motion, source), named(source, scene.outcomes, "there is no outcome").unit};
}

Measure measure_for(const Settings& settings) {
    if (as_scene(settings.topic())) {
        const std::shared_ptr<const Run> motion = run(settings);
        EXPECT_EQ(motion->early_stop(), "");
        return [motion](std::string_view source) { return quantity_in(*motion, source); };
    }
    const grains::Summary summary = grains::survey(grains::Prober(grain_experiment(settings, {})), {}).value().summary;
    return [settings, summary](std::string_view source) {
        return QuotedNumber{source == "mean_mu" ? summary.mean_mu.value() : settings[source]};
    };
}

QuotedNumber quantity_for(const StepClaims& step, std::string_view source) {
    constexpr std::string_view earlier = "before.";
    const bool negated = source.starts_with('-');
    if (negated) source.remove_prefix(1);
    const bool from_before = source.starts_with(earlier);
    if (from_before && !step.before) throw std::runtime_error("the first step has none before it");
    QuotedNumber quantity = from_before ? step.before(source.substr(earlier.size())) : step.motion(source);
    if (negated) quantity.value = -quantity.value;
    return quantity;
}

bool states(const StatedNumber& number, QuotedNumber quantity) {
    if (number.unit == "%" && quantity.unit.empty()) quantity = {100 * quantity.value, "%"};
    const std::size_t point = number.digits.find('.');
    const double decimals = point == std::string::npos ? 0 : static_cast<double>(number.digits.size() - point - 1);
    return number.unit == quantity.unit &&
           std::abs(number_for("a number", number.digits) - quantity.value) < 0.5 * std::pow(10, -decimals);
}

std::vector<std::string> false_claims(const StepClaims& step) {
    const std::vector<StatedNumber> numbers = stated_numbers(step.text);
    if (numbers.size() != step.sources.size()) {
        return {std::to_string(numbers.size()) + " numbers, but names for " + std::to_string(step.sources.size())};
    }
    std::vector<std::string> faults;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const QuotedNumber quantity = quantity_for(step, step.sources[i]);
        if (states(numbers[i], quantity)) continue;
        faults.push_back(step.sources[i] + " is " + with_unit(brief(quantity.value), quantity.unit) + ", not " +
                         with_unit(numbers[i].digits, numbers[i].unit));
    }
    return faults;
}

std::filesystem::path shipped_lesson(std::string_view name) {
    if (const EmbeddedFile* file = find_gallery_file(name))
        return source_path("resources/gallery") / file->folder / (std::string(name) + ".spinlab");
    return source_path("resources/lessons/" + std::string(name) + ".spinlab");
}

std::vector<StepClaims> claims_of(std::string_view name) {
    constexpr std::string_view marker = "# numbers:";
    std::vector<StepClaims> steps;
    for (const std::string& line : split(read_file(shipped_lesson(name)), '\n')) {
        if (line == "[[steps]]") steps.emplace_back();
        if (line.starts_with(marker))
            steps.at(steps.size() - 1).sources = words_of(trimmed(line.substr(marker.size())));
    }
    const Lesson lesson = read_lesson(shipped_lesson(name));
    for (std::size_t i = 0; const Step& step : lesson.steps) {
        steps.at(i).text = step.question + '\n' + step.answer;
        steps[i].motion = measure_for(step.settings);
        if (i > 0) steps[i].before = steps[i - 1].motion;
        ++i;
    }
    return steps;
}

std::ptrdiff_t letters_in(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

TEST(ShippedLessons, EverySceneHasOne) {
    for (const Topic* topic : builtin_topics()) {
        const Topic& scene = *topic;
        SCOPED_TRACE(scene.name);
        const Lesson lesson = read_lesson(shipped_lesson(scene.name));
        EXPECT_EQ(&lesson.settings.topic(), &scene);
        EXPECT_NE(lesson.title, "");
        ASSERT_GE(lesson.steps.size(), 3U);
        EXPECT_LE(lesson.steps.size(), 5U);
    }
}

TEST(ShippedLessons, EveryTextFitsAProjector) {
    for (const std::string& name : shipped_lesson_names_with_gallery()) {
        const Lesson lesson = read_lesson(shipped_lesson(name));
        EXPECT_FALSE(lesson.steps.at(0).compare);
        for (const Step& step : lesson.steps) {
            EXPECT_THAT(letters_in(step.question), testing::AllOf(testing::Gt(0), testing::Lt(130))) << step.question;
            EXPECT_THAT(letters_in(step.answer), testing::AllOf(testing::Gt(0), testing::Lt(190))) << step.answer;
        }
    }
}

TEST(ShippedLessons, EveryNumberIsWhatARunGives) {
    for (const std::string& name : shipped_lesson_names_with_gallery()) {
        for (const StepClaims& step : claims_of(name)) {
            EXPECT_THAT(false_claims(step), IsEmpty()) << name << ": " << step.text;
        }
    }
}

TEST(ShippedLessons, AnyOtherLastDigitWouldBeCaught) {
    for (const std::string& name : shipped_lesson_names()) {
        for (const StepClaims& step : claims_of(name)) {
            for (const StatedNumber& number : stated_numbers(step.text)) {
                for (const char digit : std::string_view("0123456789")) {
                    StepClaims changed = step;
                    changed.text[number.last] = digit;
                    EXPECT_EQ(false_claims(changed).empty(), changed.text == step.text) << changed.text;
                }
            }
        }
    }
}

TEST(ShippedLessons, AWrongUnitSignOrQuantityWouldBeCaught) {
    // A solid ball that is bowled without spin keeps 5/7 of its speed and of its energy.
    const Measure motion = measure_for(settings_of("sphere", "spin=0 v0x=7 v0y=0 mu=0.5"));
    const auto faults = [&](const std::string& text, std::string_view sources) {
        return false_claims({text, words_of(sources), motion, nullptr});
    };
    EXPECT_THAT(faults("From v_0 = 7 m/s to 5.0 m/s, less 29 %.", "v0x final_speed energy_lost"), IsEmpty());
    EXPECT_THAT(faults("From 5 m/s to 7 m/s.", "v0x final_speed"), testing::SizeIs(2));
    for (const char* text : {"5 m", "5 m/s²", "5 km/s", "5", "−5 m/s", "50 m/s"}) {
        EXPECT_THAT(faults(text, "final_speed"), ElementsAre(HasSubstr("final_speed is 5 m/s"))) << text;
    }
    EXPECT_THAT(faults("5 m/s after 3 s", "final_speed"), ElementsAre("2 numbers, but names for 1"));
}

}  // namespace
}  // namespace spinlab::test
