// Judges figures by what is on them. It shares no geometry with the code that lays them out.
#pragma once

#include "app/presenter/stills.hpp"

namespace spinlab::test {

struct Verdict {
    Verdict& operator+=(const Verdict& other);

    /// Counted once in each frame.
    int labels = 0;
    /// Labels on another text, on an arrow or on a line.
    int touching = 0;
    /// Labels for which an outline or a rope had to leave a gap.
    int in_gaps = 0;
    /// Forces without an arrow, and arrows without a label.
    int dropped = 0;
    /// Forces that share a symbol, though they are not equal and opposite.
    int namesakes = 0;
    /// Times that a label has jumped while its arrow has hardly moved.
    int hops = 0;
};

/// The figures follow each other, in time or under a slider. Each has the picture of the run that it shows.
[[nodiscard]] Verdict judge(std::span<const std::pair<figure::Figure, Picture>> frames);

/// The arrow of this symbol on this part, or else null.
[[nodiscard]] const figure::Item* arrow_in(const figure::Figure& drawn, std::string_view part, std::string_view symbol);
/// From its tail to its tip.
[[nodiscard]] Vector2 span_of(const figure::Item& arrow);
[[nodiscard]] std::vector<std::string> texts_in(const figure::Figure& drawn);

}  // namespace spinlab::test
