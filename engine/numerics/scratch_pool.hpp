#pragma once

#include <array>
#include <atomic>
#include <list>
#include <mutex>

namespace spinlab {

/// Lends objects that are costly to make to one thread at a time. It stands in for `thread_local`, whose destructors
/// MinGW runs after it has freed their memory.
template <typename Scratch>
class ScratchPool {
    /// Threads use different shelves, so that they seldom share a lock or a line of the cache.
    struct alignas(64) Shelf {
        std::mutex mutex;
        std::list<Scratch> idle;
    };

public:
    class Loan {
    public:
        explicit Loan(Shelf& shelf) : shelf_(shelf) {
            const std::scoped_lock lock(shelf.mutex);
            if (shelf.idle.empty())
                lent_.emplace_back();
            else
                lent_.splice(lent_.end(), shelf.idle, shelf.idle.begin());
        }
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        ~Loan() {
            const std::scoped_lock lock(shelf_.mutex);
            shelf_.idle.splice(shelf_.idle.begin(), lent_);
        }

        Scratch* operator->() { return &lent_.front(); }

    private:
        Shelf& shelf_;
        std::list<Scratch> lent_;
    };

    [[nodiscard]] Loan borrow() {
        static std::atomic<std::size_t> thread_count;
        thread_local std::size_t thread_number = thread_count++;
        return Loan(shelves_[thread_number % shelves_.size()]);
    }

private:
    std::array<Shelf, 64> shelves_;
};

}  // namespace spinlab
