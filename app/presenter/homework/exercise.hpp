#pragma once

#include "app/presenter/quoter.hpp"

namespace spinlab::presenter {

/// A step as a worksheet and its key state it. Its texts are markup.
struct Exercise {
    std::string question;
    std::vector<std::string> choices;
    /// The teacher's own words.
    std::string answer;
    /// What the step asks for, or else the number of the right choice. The text names both if there are both.
    Quoted solution{.text = ""};
};

[[nodiscard]] Exercise exercise_of(std::span<const Step> steps, std::size_t index, const RunOf& run_of);

/// All that a student needs to know of the step's scene, a line for each setting and part. What it asks is left out.
[[nodiscard]] std::vector<std::string> given_values(const Step& step);
[[nodiscard]] bool asks_for_setting(const Step& step);

/// The unit of the number that the step asks for. Nothing, if it asks for none.
[[nodiscard]] std::optional<std::string_view> unit_asked_for(const Step& step);
/// Within 2%, so a value of 0 must be met exactly.
[[nodiscard]] bool is_near_enough(double guess, double value);

}  // namespace spinlab::presenter
