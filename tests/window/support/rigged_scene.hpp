#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include "scenes/run.hpp"

namespace spinlab::test {

/// While it lives, a scene's runs of one duration can be held up or made to fail, and tell what the window's thread
/// asks of them. It must outlive the window.
class RiggedScene {
public:
    static constexpr double duration = 3.25;

    explicit RiggedScene(std::string_view name);
    ~RiggedScene();
    RiggedScene(const RiggedScene&) = delete;
    RiggedScene& operator=(const RiggedScene&) = delete;

    /// Settings whose run is rigged.
    [[nodiscard]] Settings settings(std::string_view assignments = {}) const;
    /// A run that is held waits until it is let go or dropped. If nobody does either, the test fails.
    void hold(bool held);

    /// These throw std::bad_alloc off the window's thread.
    std::atomic<bool> runs_fail = false;
    std::atomic<bool> readings_fail = false;

    std::atomic<int> runs_made = 0;
    std::atomic<int> runs_alive = 0;
    /// On the window's thread: runs that were made or freed, and calls that go through a whole run.
    std::atomic<int> long_calls = 0;
    /// On the window's thread: the largest number of different times that one run was asked about.
    std::atomic<std::size_t> times_read = 0;

private:
    class Spy;

    [[nodiscard]] bool on_window_thread() const { return std::this_thread::get_id() == window_thread_; }

    Scene& scene_;
    decltype(Scene::run) own_run_;
    std::thread::id window_thread_ = std::this_thread::get_id();
    std::mutex mutex_;
    std::condition_variable_any let_go_;
    bool held_ = false;
};

}  // namespace spinlab::test
