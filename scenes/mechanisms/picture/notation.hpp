#pragma once

#include <map>

#include "scenes/mechanisms/assembly/link.hpp"

namespace spinlab::mechanism {

/// A mass, a force or a torque that needs a symbol. Action and reaction are one source.
struct Source {
    /// The part's own symbol, if it has one, stands for its mass or its force.
    Source(const Part& owner, std::string_view usual, int which = 0);

    [[nodiscard]] auto key() const { return std::tuple(part, letter, index); }

    std::string part;
    std::string_view letter;
    /// Tells several of one part apart, as the stretches of a rope.
    int index = 0;
    std::string wish;
};

/// The symbols of one run. Sources that wish for the same one are numbered, in the order in which they are given.
class Notation {
public:
    Notation() = default;
    explicit Notation(std::span<const Source> sources);

    [[nodiscard]] bool knows(const Source& source) const { return symbols_.contains(source.key()); }
    /// One that it does not know is named after its part.
    [[nodiscard]] std::string operator()(const Source& source) const;

private:
    std::map<std::tuple<std::string, std::string_view, int>, std::string> symbols_;
};

}  // namespace spinlab::mechanism
