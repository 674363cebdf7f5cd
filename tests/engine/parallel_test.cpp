#include "engine/numerics/parallel.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <set>

namespace spinlab::test {
namespace {

void wait_until_stopped(const std::stop_token& stop) {
    while (!stop.stop_requested()) std::this_thread::yield();
}

TEST(WorkInOrder, EveryItemComesOnceAndInOrderAndFewResultsWait) {
    for (const int threads : {1, 2, 9}) {
        for (const std::int64_t count : {0, 1, 7, 5000}) {
            std::atomic<std::int64_t> begun = 0;
            std::int64_t consumed = 0;
            std::int64_t next = 0;
            const auto work = [&](Chunk chunk, const std::stop_token&) {
                ++begun;
                return chunk.begin;
            };
            const auto consume = [&](Chunk chunk, std::int64_t result) {
                EXPECT_EQ(result, next);
                EXPECT_LE(begun - ++consumed, 8 * threads);
                next = chunk.end;
            };
            EXPECT_TRUE(work_in_order(count, 3, {threads}, work, consume));
            EXPECT_EQ(next, count);
        }
    }
}

TEST(WorkInOrder, ThreadsWorkAtTheSameTime) {
    std::latch all_there(4);
    int sum = 0;
    const auto meet = [&](Chunk, const std::stop_token&) {
        all_there.arrive_and_wait();
        return 1;
    };
    work_in_order(4, 1, {4}, meet, [&](Chunk, int one) { sum += one; });
    EXPECT_EQ(sum, 4);
}

TEST(WorkInOrder, ThreadsFarBeyondTheCoresAreNotStarted) {
    std::set<std::thread::id> seen;
    const auto sign = [](Chunk, const std::stop_token&) { return std::this_thread::get_id(); };
    work_in_order(5000, 1, {1024}, sign, [&](Chunk, std::thread::id thread) { seen.insert(thread); });
    EXPECT_LE(std::ssize(seen), std::max(core_count(), 4));
}

TEST(WorkInOrder, AFailureComesOutInItsTurnAndStopsTheRest) {
    const auto work = [](Chunk chunk, const std::stop_token& stop) {
        if (chunk.begin == 5) throw std::range_error("fifth");
        if (chunk.begin > 5) wait_until_stopped(stop);
        return 1;
    };
    int consumed = 0;
    EXPECT_THROW(work_in_order(100, 1, {3}, work, [&](Chunk, int) { ++consumed; }), std::range_error);
    EXPECT_EQ(consumed, 5);
    EXPECT_THROW(work_in_order(100, 1, {3}, work, [](Chunk, int) { throw std::domain_error("full"); }),
                 std::domain_error);
}

TEST(WorkInOrder, AStopReachesWorkUnderWayAndItsResultIsNotUsed) {
    std::stop_source source;
    const auto work = [&](Chunk, const std::stop_token& stop) {
        source.request_stop();
        wait_until_stopped(stop);
        return 0;
    };
    EXPECT_FALSE(work_in_order(100, 1, {3, source.get_token()}, work, [](Chunk, int) { ADD_FAILURE(); }));
}

}  // namespace
}  // namespace spinlab::test
