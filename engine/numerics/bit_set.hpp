#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace spinlab {

/// As much of `std::bitset` as the engine needs, with no limit on its length. The first 64 bits need no allocation.
class BitSet {
public:
    [[nodiscard]] bool operator[](std::size_t index) const { return ((word(index / width) >> index % width) & 1) != 0; }
    BitSet& set(std::size_t index, bool value = true) {
        if ((*this)[index] != value) own_word(index / width) ^= std::uint64_t{1} << index % width;
        return *this;
    }
    void reset(std::size_t index) { set(index, false); }
    void reset() {
        first_ = 0;
        others_.clear();
    }

    [[nodiscard]] std::size_t count() const {
        std::size_t count = 0;
        for (std::size_t i = 0; i <= others_.size(); ++i) count += std::popcount(word(i));
        return count;
    }
    [[nodiscard]] bool any() const { return count() > 0; }
    [[nodiscard]] bool operator==(const BitSet& other) const {
        for (std::size_t i = std::max(others_.size(), other.others_.size()); i > 0; --i) {
            if (word(i) != other.word(i)) return false;
        }
        return first_ == other.first_;
    }

    BitSet& operator|=(const BitSet& other) {
        for (std::size_t i = 0; i <= other.others_.size(); ++i) own_word(i) |= other.word(i);
        return *this;
    }
    friend BitSet operator|(BitSet one, const BitSet& other) { return one |= other; }
    friend BitSet operator&(BitSet one, const BitSet& other) {
        for (std::size_t i = 0; i <= one.others_.size(); ++i) one.own_word(i) &= other.word(i);
        return one;
    }

private:
    static constexpr std::size_t width = 64;

    [[nodiscard]] std::uint64_t word(std::size_t i) const {
        return i == 0 ? first_ : i <= others_.size() ? others_[i - 1] : 0;
    }
    std::uint64_t& own_word(std::size_t i) {
        if (i > others_.size()) others_.resize(i);
        return i == 0 ? first_ : others_[i - 1];
    }

    std::uint64_t first_ = 0;
    std::vector<std::uint64_t> others_;
};

}  // namespace spinlab
