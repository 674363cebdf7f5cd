#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

namespace spinlab {

[[nodiscard]] inline int core_count() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

/// The items from `begin` up to, but without, `end`.
struct Chunk {
    std::int64_t begin = 0;
    std::int64_t end = 0;
};

struct Workers {
    int threads = core_count();
    std::stop_token stop;
};

/// Cuts `count` items into chunks and calls `work(chunk, stop)` on other threads. Each result goes to
/// `consume(chunk, result)` on this thread, in order, so that nothing depends on the number of threads. Only a few
/// results wait at a time. What either function throws comes out here, after all threads have ended. False if it was
/// stopped; a result that the stop may have cut short is never consumed.
template <typename Work, typename Consume>
bool work_in_order(std::int64_t count, std::int64_t chunk_size, const Workers& workers, const Work& work,
                   const Consume& consume) {
    struct Slot {
        std::optional<std::invoke_result_t<Work, Chunk, std::stop_token>> result;
        std::exception_ptr failure;
    };
    const std::int64_t chunks = (count + chunk_size - 1) / chunk_size;
    // Threads far beyond the cores gain nothing, and their stacks alone could use up a limit on memory.
    const int useful_threads = std::clamp(workers.threads, 1, std::max(core_count(), 4));
    const std::int64_t thread_count = std::min<std::int64_t>(useful_threads, chunks);
    const std::int64_t most_waiting = 8 * thread_count;
    const auto chunk_at = [&](std::int64_t i) { return Chunk{i * chunk_size, std::min(count, (i + 1) * chunk_size)}; };

    std::vector<Slot> waiting(most_waiting);
    std::int64_t started = 0;
    std::int64_t taken = 0;
    std::mutex mutex;
    std::condition_variable_any room;
    std::condition_variable_any ready;

    const auto serve = [&](const std::stop_token& stop) {
        std::unique_lock lock(mutex);
        while (room.wait(lock, stop, [&] { return started < taken + most_waiting; })) {
            if (stop.stop_requested() || started == chunks) return;
            const std::int64_t mine = started++;
            lock.unlock();
            Slot done;
            try {
                done.result.emplace(work(chunk_at(mine), stop));
            } catch (...) {
                done.failure = std::current_exception();
            }
            lock.lock();
            waiting[mine % most_waiting] = std::move(done);
            if (mine == taken) ready.notify_one();
        }
    };
    // However this function is left, each thread is told to stop and is joined before the things above go.
    std::vector<std::jthread> threads;
    threads.reserve(thread_count);
    for (std::int64_t i = 0; i < thread_count; ++i) threads.emplace_back(serve);

    for (std::int64_t next = 0; next < chunks; ++next) {
        std::unique_lock lock(mutex);
        Slot& slot = waiting[next % most_waiting];
        ready.wait(lock, workers.stop, [&] { return slot.result || slot.failure; });
        if (workers.stop.stop_requested()) return false;
        Slot done = std::exchange(slot, {});
        ++taken;
        lock.unlock();
        room.notify_one();
        if (done.failure) std::rethrow_exception(done.failure);
        consume(chunk_at(next), std::move(*done.result));
    }
    return true;
}

}  // namespace spinlab
