#pragma once

#include <cstdint>
#include <functional>

#include "scenes/scene.hpp"

namespace spinlab {

/// Names one value of a step, as NAME or COLUMN@WHEN. Before that may stand a minus, and "before." for the step before.
struct Quotation {
    enum class Source : std::uint8_t { setting, duration, outcome, column };

    /// `before` is the topic of the step before, if there is one. Throws an InputError that says what is unknown.
    [[nodiscard]] static Quotation named(std::string_view text, const Topic& topic, const Topic* before = nullptr);
    [[nodiscard]] static std::optional<Quotation> found(std::string_view text, const Topic& topic,
                                                        const Topic* before = nullptr);

    Source source = Source::setting;
    /// Among the topic's settings, its outcomes or all its columns.
    std::size_t index = 0;
    /// A time, or one of `moment_names`.
    std::variant<double, std::string> when;
    bool is_negated = false;
    bool is_of_step_before = false;
};

/// "start", "end", the scene's events, and its gates.
[[nodiscard]] std::vector<std::string_view> moment_names(const Scene& scene);

/// Offers `replace` what stands in each pair of braces, except for those of the markup, as in T_{a} and \frac{g}{L}.
[[nodiscard]] std::string with_braces_replaced(
    std::string_view text, const std::function<std::optional<std::string>(std::string_view)>& replace);

}  // namespace spinlab
