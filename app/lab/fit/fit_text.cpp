#include "app/lab/fit/fit_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <fmt/ranges.h>
#include <array>
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

std::string with_true_minus(const std::string& number) {
    return number.starts_with('-') ? "−" + number.substr(1) : number;
}

std::string with_places(double value, int places) {
    std::string text = fmt::format("{:.{}f}", value, places);
    // The reader's own decimal sign.
    std::ranges::replace(text, '.', brief(0.5).at(1));
    return with_true_minus(text.find_first_of("123456789") == std::string::npos && value < 0 ? text.substr(1) : text);
}

}  // namespace

std::string value_with_error(const Estimate& estimate) {
    if (!estimate.standard_error) return i18n("not determined");
    const double error = std::max(*estimate.standard_error, 1e-14 * std::abs(estimate.value));
    if (!(error > 0) || !std::isfinite(error)) return with_unit(with_true_minus(brief(estimate.value)), estimate.unit);
    const int places = 1 - static_cast<int>(std::floor(std::log10(error * 1.005)));
    const double larger = std::max(std::abs(estimate.value), error);
    const int power = larger < 1e-3 || places < 0 ? static_cast<int>(std::floor(std::log10(larger))) : 0;
    const double size = std::pow(10.0, power);
    const std::string both =
        with_places(estimate.value / size, places + power) + " ± " + with_places(error / size, places + power);
    if (power == 0) return with_unit(estimate.unit.empty() ? both : "(" + both + ")", estimate.unit);
    std::string exponent = power < 0 ? "⁻" : "";
    constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    for (const char digit : std::to_string(std::abs(power))) exponent += raised.at(digit - '0');
    return with_unit("(" + both + ") × 10" + exponent, estimate.unit);
}

std::string value_of(const FixedSetting& fixed) {
    const Estimate& estimate = fixed.estimate;
    if (!fixed.choice.empty()) return fixed.choice;
    const std::string value = with_true_minus(brief(estimate.value));
    if (!estimate.standard_error) return with_unit(value, estimate.unit);
    const std::string both = value + " ± " + brief(*estimate.standard_error);
    return estimate.unit.empty() ? both : with_unit("(" + both + ")", estimate.unit);
}

std::string error_shares_of(const Estimate& estimate) {
    std::vector<std::string> phrases;
    for (const ErrorShare& share : estimate.shares)
        phrases.push_back(i18n("%1 from %2", {with_unit(rounded(share.size, 2), estimate.unit), share.source}));
    return fmt::format("{}", fmt::join(phrases, "; "));
}

std::string spread_of(const Estimate& estimate) {
    if (!estimate.spread) return {};
    // As many digits as tell the trials apart.
    const double ratio = std::abs(estimate.value) / std::max(*estimate.spread, 1e-9 * std::abs(estimate.value));
    const int digits = 2 + (ratio > 1 ? static_cast<int>(std::ceil(std::log10(ratio))) : 0);
    std::vector<std::string> values;
    values.reserve(estimate.trials.size());
    for (const double value : estimate.trials) values.push_back(with_true_minus(rounded(value, digits)));
    return i18n("the mean of %1 trials (%2), whose standard deviation is %3",
                {std::to_string(values.size()), fmt::format("{}", fmt::join(values, "; ")),
                 with_unit(rounded(*estimate.spread, 2), estimate.unit)});
}

std::string file_time(double time, const Recording& recording) {
    if (is_in_frames(recording.time_unit)) return i18n("frame %1", {brief(time)});
    const bool is_timestamp = std::abs(time) > 1e4 && std::abs(time) < 1e20;
    return with_unit(is_timestamp ? with_places(time, recording.time_unit == "s" ? 3 : 0) : brief(time),
                     recording.time_unit);
}

std::string lines_of(const Table& table, std::span<const std::size_t> rows) {
    std::vector<std::uint32_t> lines(rows.size());
    std::ranges::transform(rows, lines.begin(), [&](std::size_t row) { return table.lines.at(row); });
    return fmt::format("{}", fmt::join(lines, ", "));
}

}  // namespace spinlab
