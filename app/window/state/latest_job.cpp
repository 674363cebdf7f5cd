#include "app/window/state/latest_job.hpp"

#include <QCoreApplication>
#ifdef Q_OS_LINUX
#include <unistd.h>
#endif

#include "app/window/state/failure.hpp"

namespace spinlab::window {

void LatestJob::drop() {
    stop_.request_stop();
    ended_ = {};
    const std::scoped_lock lock(mutex_);
    waiting_.reset();
}

void LatestJob::start(Work work) {
    drop();
    stop_ = std::stop_source();
    const std::scoped_lock lock(mutex_);
    waiting_ = std::make_unique<Job>(Job{std::move(work), stop_.get_token(), {}});
    ended_ = waiting_->ended.get_future();
    const auto idle = std::ranges::find(workers_, false, &Worker::busy);
    if (idle == workers_.end()) return;
    try {
        // Unlike a QThreadPool, this says so when the system has no room for another thread.
        idle->thread = std::jthread([this, &worker = *idle] { serve(worker); });
        idle->busy = true;
    } catch (...) {
        waiting_.reset();
        post_failure(stop_.get_token(), std::current_exception());
    }
}

std::unique_ptr<LatestJob::Job> LatestJob::next_job(Worker& worker) {
    const std::scoped_lock lock(mutex_);
    worker.busy = waiting_ != nullptr;
    return std::move(waiting_);
}

void LatestJob::serve(Worker& worker) {
#ifdef Q_OS_LINUX
    // On Linux this holds for one thread, while Qt's own low priorities do nothing.
    if (priority_ == Priority::low) std::ignore = nice(10);
#endif
    while (const std::unique_ptr<Job> job = next_job(worker)) {
        try {
            job->work(job->stop, [&](std::function<void()> deliver) { post(job->stop, std::move(deliver)); });
        } catch (...) {
            post_failure(job->stop, std::current_exception());
        }
        job->ended.set_value();
    }
}

void LatestJob::post(const std::stop_token& stop, std::function<void()> deliver) {
    if (stop.stop_requested()) return;
    auto if_wanted = [this, stop, deliver = std::move(deliver)] {
        try {
            if (!stop.stop_requested()) deliver();
        } catch (...) {
            report_(cause_of(std::current_exception()));
        }
    };
    QMetaObject::invokeMethod(&receiver_, std::move(if_wanted), Qt::QueuedConnection);
}

void LatestJob::post_failure(const std::stop_token& stop, const std::exception_ptr& failure) {
    // Posting takes a little memory itself, which other jobs may hold until they fail too.
    for (;;) {
        try {
            return post(stop, [failure] { std::rethrow_exception(failure); });
        } catch (const std::bad_alloc&) {
            std::this_thread::sleep_for(std::chrono::milliseconds(moment));
        }
    }
}

bool LatestJob::wait(int milliseconds) {
    if (ended_.valid() && milliseconds < 0) ended_.wait();
    const bool ended =
        !ended_.valid() || ended_.wait_for(std::chrono::milliseconds(milliseconds)) == std::future_status::ready;
    QCoreApplication::sendPostedEvents(&receiver_, QEvent::MetaCall);
    return ended;
}

}  // namespace spinlab::window
