#include "app/window/state/latest_job.hpp"

#include <QCoreApplication>

namespace spinlab::window {

LatestJob::~LatestJob() {
    drop();
    pool_.waitForDone();
}

void LatestJob::drop() {
    stop_.request_stop();
    pool_.clear();
}

void LatestJob::start(Work work) {
    drop();
    stop_ = std::stop_source();
    pool_.start([this, work = std::move(work), stop = stop_.get_token()] {
        work(stop, [this, stop](std::function<void()> deliver) {
            const auto if_wanted = [stop, deliver = std::move(deliver)] {
                if (!stop.stop_requested()) deliver();
            };
            QMetaObject::invokeMethod(&receiver_, if_wanted, Qt::QueuedConnection);
        });
    });
}

bool LatestJob::wait(int milliseconds) {
    const bool finished = pool_.waitForDone(milliseconds);
    QCoreApplication::sendPostedEvents(&receiver_, QEvent::MetaCall);
    return finished;
}

}  // namespace spinlab::window
