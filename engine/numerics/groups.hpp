#pragma once

#include <numeric>
#include <vector>

namespace spinlab {

/// Numbers from 0 on, which start out alone and are joined into groups.
class Groups {
public:
    explicit Groups(std::size_t count) : leaders_(count) { std::iota(leaders_.begin(), leaders_.end(), 0); }

    /// The least number of its group.
    [[nodiscard]] int operator[](int member) const {
        while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
        return member;
    }
    void join(int one, int other) {
        const int first = (*this)[one];
        const int second = (*this)[other];
        leaders_[std::max(first, second)] = std::min(first, second);
    }

private:
    mutable std::vector<int> leaders_;
};

}  // namespace spinlab
