#pragma once

#include <QObject>
#include <array>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>

namespace spinlab::window {

/// Work off the window's thread, where starting anew drops what was under way.
class LatestJob {
public:
    /// Has a function called on the window's thread, unless the job has been dropped by then.
    using Post = std::function<void(std::function<void()>)>;
    using Work = std::function<void(const std::stop_token&, const Post&)>;
    /// Is told in plain words, on the window's thread, what a job or a function that it posted has thrown.
    using Report = std::function<void(const std::string& cause)>;

    /// Nearly all work is done within so many milliseconds, and is then shown in the frame that asked for it.
    static constexpr int moment = 12;

    /// Work of low priority, and the threads that it starts, get a core mostly when the picture does not need it.
    enum class Priority : std::uint8_t { normal, low };

    explicit LatestJob(Report report, Priority priority = Priority::normal)
        : report_(std::move(report)), priority_(priority) {}
    ~LatestJob() { drop(); }
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;

    void start(Work work);
    /// Starts `work(stop)`, and hands its result to `take` on the window's thread.
    template <typename Find, typename Take>
    void start(Find work, Take take) {
        start([work = std::move(work), take = std::move(take)](const std::stop_token& stop, const Post& post) {
            post([take, found = work(stop)] { take(found); });
        });
    }
    void drop();
    /// Waits at most this long, or without limit if it is negative, and then delivers what has been posted. True if
    /// the job has ended. A dropped job is not waited for.
    bool wait(int milliseconds);

private:
    struct Job {
        Work work;
        std::stop_token stop;
        std::promise<void> ended;
    };
    struct Worker {
        bool busy = false;
        std::jthread thread;
    };

    void serve(Worker& worker);
    [[nodiscard]] std::unique_ptr<Job> next_job(Worker& worker);
    void post(const std::stop_token& stop, std::function<void()> deliver);
    void post_failure(const std::stop_token& stop, const std::exception_ptr& failure);

    Report report_;
    Priority priority_;
    QObject receiver_;
    std::stop_source stop_;
    std::future<void> ended_;
    std::mutex mutex_;
    std::unique_ptr<Job> waiting_;
    /// With two, a new job need not wait for a dropped one that is slow to stop. They stand last, to be joined first.
    std::array<Worker, 2> workers_;
};

}  // namespace spinlab::window
