#include "app/window/state/latest_job.hpp"

#include <gmock/gmock.h>

#include <QTest>
#include <latch>

namespace spinlab::test {
namespace {
using window::LatestJob;

TEST(LatestJob, ReportsWhateverIsThrownAndWorksOnAfterwards) {
    std::vector<std::string> told;
    LatestJob job([&](const std::string& cause) { told.push_back(cause); });
    const auto throwing = [&](auto thrown) {
        job.start([thrown](const std::stop_token&, const LatestJob::Post&) { throw thrown; });
        job.wait(-1);
    };
    throwing(std::bad_alloc());
    throwing(std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again)));
    throwing(std::runtime_error("no such thing"));
    throwing(7);
    job.start([](const std::stop_token&) { return 1; }, [](int) { throw std::runtime_error("in delivery"); });
    job.wait(-1);
    EXPECT_THAT(told, testing::ElementsAre("There is not enough memory.", "There is not enough memory.",
                                           "no such thing", "The cause is unknown.", "in delivery"));
}

TEST(LatestJob, ADroppedJobThatWillNotStopHoldsNothingUpAndIsNeverHeardOf) {
    std::latch begun(1);
    std::latch released(1);
    std::vector<std::string> told;
    {
        LatestJob job([&](const std::string& cause) { told.push_back(cause); });
        job.start([&](const std::stop_token&, const LatestJob::Post& post) {
            begun.count_down();
            released.wait();
            post([&] { told.emplace_back("old"); });
            throw std::runtime_error("old failure");
        });
        begun.wait();
        EXPECT_FALSE(job.wait(0));
        job.start([](const std::stop_token&) { return "new"; }, [&](const char* found) { told.emplace_back(found); });
        EXPECT_TRUE(job.wait(20'000));
        released.count_down();
        QTest::qWait(30);
    }
    EXPECT_THAT(told, testing::ElementsAre("new"));
}

}  // namespace
}  // namespace spinlab::test
