#include "app/lessons/recording/trials.hpp"

#include <gmock/gmock.h>

#include "app/lab/fit/acceleration.hpp"
#include "app/lessons/lesson.hpp"
#include "scenes/language/text.hpp"
#include "tests/support/lab_motions.hpp"
#include "tests/support/recordings.hpp"

namespace spinlab::test {
namespace {

/// The ramp is not quite the same each time, which no single recording can show.
FitRequest ramp_trials(int count, Random& random) {
    std::vector<Recording> trials;
    FitRequest request = student_request("incline angle=15", "t,x\n0,0\n1,1", {"beta"});
    for (int i = 0; i < count; ++i) {
        const double acceleration = rolling_acceleration(15, 1.5) * (1 + 0.01 * normal_noise(random));
        const MadeColumn place{"x (m)", from_rest(acceleration, random.between(0, 0.3), 0.1), 2e-4};
        trials.push_back(recording_of(made_file({place}, 1.2, 30, random), request.settings));
    }
    request.recording = as_trials(trials);
    return request;
}

std::string stopwatch_table(double acceleration, Random& random) {
    std::string file = "distance (m),t1 (s),t2 (s),t3 (s),t4 (s),t5 (s)";
    for (const double distance : {0.3, 0.6, 0.9, 1.2}) {
        file += "\n" + exact(distance);
        for (int i = 0; i < 5; ++i)
            file += "," + exact(std::sqrt(2 * distance / acceleration) + 0.06 * normal_noise(random));
    }
    return file;
}

TEST(Trials, GiveTheirMeanAndSpread) {
    Random random(1);
    const FitRequest request = ramp_trials(3, random);
    std::vector<double> singly;
    for (const Recording& trial : trials_of(request.recording)) {
        FitRequest one = request;
        one.recording = trial;
        singly.push_back(fit(one).estimates[0].value);
    }
    const double mean = (singly[0] + singly[1] + singly[2]) / 3;
    const double spread = std::hypot(singly[0] - mean, singly[1] - mean, singly[2] - mean) / std::sqrt(2);
    const Estimate found = fit(request).estimates[0];
    EXPECT_EQ(found.trials, singly);
    EXPECT_NEAR(found.value, mean, 1e-12);
    EXPECT_NEAR(found.spread.value_or(0), spread, 1e-12);
    EXPECT_NEAR(found.standard_error.value_or(0), spread / std::sqrt(3), 1e-12);
}

TEST(Trials, AnErrorThatAllShareDoesNotShrink) {
    Random random(1);
    FitRequest request = ramp_trials(4, random);
    request.recording.errors = {{"angle", 0.5}};
    const Estimate of_four = fit(request).estimates[0];
    request.recording.other_trials.clear();
    const double of_one = fit(request).estimates[0].shares.at(1).size;
    EXPECT_NEAR(of_four.shares.at(1).size, of_one, of_one / 10);
}

TEST(Trials, OfAStopwatchHaveHonestErrors) {
    int by_fit = 0;
    int with_no_model = 0;
    const double truth = rolling_acceleration(3, 2);
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Random random(seed);
        const FitRequest request = student_request("incline angle=3", stopwatch_table(truth, random), {"beta"});
        const auto is_within = [](const Estimate& found, double value) {
            return std::abs(found.value - value) < found.standard_error ? 1 : 0;
        };
        by_fit += is_within(fit(request).estimates.at(0), 2);
        with_no_model += is_within(accelerations_in(request.recording).at(0), truth);
    }
    EXPECT_NEAR(by_fit, 68, 14);
    EXPECT_NEAR(with_no_model, 68, 14);
}

TEST(Trials, AStopwatchTableMeansTheSameInEachLayout) {
    for (const char* file :
         {"s (m),t1 (s),t2 (s),mean time (s)\n0.5,1,1.25,1.125\n2,2,2.5,2.25",
          "Distance (cm);Trial 1;Trial 2\n0;0;0\n50;1;1,25\n200;2;2,5",
          "distance (m),trial,time (s)\n0.5,1,1\n0.5,2,1.25\n2,1,2\n2,2,2.5",
          "time (s),distance (m)\n1,0.5\n2,2\n1.25,0.5\n2.5,2", "distance (m),time (s)\n2,2\n,2.5\n0.5,1\n,1.25",
          "distance (m),time (s)\n2,2\n2,2.5",
          "r (cm),position (m),Anna (s),Ben (s),± (s)\n2,0.2,0,0,0.1\n2,0.7,1,1.25,0.1\n2,2.2,2,2.5,0.1",
          "d (m),t1,t2,t\n0.5,1,1.25,1.1\n2,2,2.5,2.2"}) {
        const std::vector<Estimate> found = accelerations_in(recording_of(file, typed_settings("incline")));
        ASSERT_EQ(found.size(), 1) << file;
        EXPECT_THAT(found[0].trials, testing::Pointwise(testing::DoubleNear(1e-12), {1.0, 0.64})) << file;
    }
}

TEST(Trials, AreNotSeenInASensorsTable) {
    for (const char* file : {"t (s),x (m)\n1,0.1\n1.1,0.1\n1.2,0.2\n1.3,0.2\n1.4,0.3\n1.5,0.3\n1.6,0.3",
                             "t1 (s),x1 (m),t2 (s),x2 (m)\n1,1,1.1,2\n2,2,2.1,3\n3,3,3.1,4",
                             "time (s),sensor time (s),x (m)\n1,1.01,1\n2,2.01,4\n3,3.02,9\n4,4.01,16",
                             "t (s),x (m),A1,A2\n1,1,5,6\n2,2,5,6\n3,3,5,6"})
        EXPECT_FALSE(recording_of(file, typed_settings("incline")).is_by_stopwatch) << file;
}

TEST(Trials, OfAnotherExperimentOrWithASlipOfThePenAreRefused) {
    for (const auto& [file, cause] :
         {std::pair("height (cm),t1,t2\n5,2.4,2.3\n10,1.7,1.6", "height"),
          {"Length (m),t1,t2\n0.4,12.6,12.7\n0.8,17.8,17.9", "Length"},
          {"d (m),t1,t2,t3\n0.4,1.2,1.3,1.2\n0.8,1.8,1.7,17.8\n1.2,2.2,2.2,2.1", "line 3: 17.8"}}) {
        EXPECT_THAT([text = file] { std::ignore = recording_of(text, typed_settings("incline")); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
    }
}

TEST(Trials, AreSavedWithTheLesson) {
    Random random(1);
    const FitRequest request = ramp_trials(3, random);
    std::vector<Recording> trials = trials_of(request.recording);
    trials[2].stretch.high = 1;
    trials.push_back(trials[1]);
    for (const Recording& recording :
         {as_trials(trials, 1), recording_of(stopwatch_table(1, random), request.settings)}) {
        Lesson lesson(request.settings);
        lesson.recording = recording;
        EXPECT_TRUE(parse_lesson(lesson_text(lesson), "a").recording == recording);
    }
}

}  // namespace
}  // namespace spinlab::test
