#pragma once

#include <QObject>
#include <QThreadPool>
#include <functional>
#include <memory>
#include <stop_token>

namespace spinlab::window {

/// Work off the window's thread, where starting anew drops what was under way.
class LatestJob {
public:
    /// Has a function called on the window's thread, unless the job has been dropped by then.
    using Post = std::function<void(std::function<void()>)>;
    using Work = std::function<void(const std::stop_token&, const Post&)>;

    LatestJob() { pool_.setMaxThreadCount(1); }
    ~LatestJob();
    LatestJob(const LatestJob&) = delete;
    LatestJob& operator=(const LatestJob&) = delete;

    void start(Work work);
    void drop();
    /// Waits at most this long, or without limit if it is negative, and then delivers what has been posted.
    bool wait(int milliseconds);

private:
    QObject receiver_;
    std::stop_source stop_;
    QThreadPool pool_;
};

}  // namespace spinlab::window
