#pragma once

#include <list>
#include <mutex>

namespace spinlab {

/// Lends objects that are costly to make to one thread at a time. It stands in for `thread_local`, whose destructors
/// MinGW runs after it has freed their memory.
template <typename Scratch>
class ScratchPool {
public:
    class Loan {
    public:
        explicit Loan(ScratchPool& pool) : pool_(pool) {
            const std::scoped_lock lock(pool.mutex_);
            if (pool.idle_.empty())
                lent_.emplace_back();
            else
                lent_.splice(lent_.end(), pool.idle_, pool.idle_.begin());
        }
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        ~Loan() {
            const std::scoped_lock lock(pool_.mutex_);
            pool_.idle_.splice(pool_.idle_.begin(), lent_);
        }

        Scratch* operator->() { return &lent_.front(); }

    private:
        ScratchPool& pool_;
        std::list<Scratch> lent_;
    };

    [[nodiscard]] Loan borrow() { return Loan(*this); }

private:
    std::mutex mutex_;
    std::list<Scratch> idle_;
};

}  // namespace spinlab
