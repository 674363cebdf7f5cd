#include "app/lessons/typed/sweep_axis.hpp"

#include <cmath>

#include "app/lessons/typed/typed_settings.hpp"
#include "app/lessons/typed/variables.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

double end_of_axis(const Setting& setting, std::string_view text) {
    if (setting.choices.empty()) return number_for(setting.name, text, setting.unit);
    return static_cast<double>(index_of_name(text, names_of(setting.choices), i18n("%1 cannot be", {setting.name})));
}

}  // namespace

SweepAxis::SweepAxis(const Setting& setting, double from, double to, std::int64_t count)
    : setting_(&setting), from_(from), to_(to), count_(count) {
    const double largest = std::max({std::abs(from), std::abs(to), 1.0}) * static_cast<double>(count);
    for (double power = 1; largest * power < 1e15 && power_ == 0; power *= 10) {
        if (std::round(from * power) / power == from && std::round(to * power) / power == to) power_ = power;
    }
}

SweepAxis SweepAxis::typed(const Scene& scene, std::string_view text) {
    constexpr std::string_view form = "NAME=FROM:TO:COUNT";
    const auto [name, values] = split_assignment(text, form);
    const Setting& setting = variable_named(scene, name);
    if (std::ranges::count(values, ':') != 2)
        throw InputError(i18n("%1 is not of the form %2", {in_quotes(text), form}));
    const std::size_t first = values.find(':');
    const std::size_t second = values.rfind(':');
    const double from = end_of_axis(setting, values.substr(0, first));
    const double to = end_of_axis(setting, values.substr(first + 1, second - first - 1));
    const double count = parse_number(values.substr(second + 1)).value_or(0);
    if (count < 1 || count != std::round(count) || count > max_sweep_points) {
        throw InputError(i18n("the count for %1 must be a whole number from 1 to %2, not %3",
                              {setting.name, std::to_string(max_sweep_points), in_quotes(values.substr(second + 1))}));
    }
    if (!setting.choices.empty() && count > 1 && std::fmod(to - from, count - 1) != 0) {
        throw InputError(i18n("%1 is a choice, and has no values in between. A count of %2 takes each one",
                              {setting.name, brief(std::abs(to - from) + 1)}));
    }
    return {setting, from, to, static_cast<std::int64_t>(count)};
}

double SweepAxis::operator[](std::int64_t index) const {
    if (index == 0) return from_;
    const auto steps = static_cast<double>(count_ - 1);
    const auto done = static_cast<double>(index);
    if (power_ == 0) return std::lerp(from_, to_, done / steps);
    // Dividing one whole number by another rounds once, and so gives the double nearest the decimal.
    return (std::round(from_ * power_) * (steps - done) + std::round(to_ * power_) * done) / (steps * power_);
}

void SweepAxis::apply(Settings& settings, std::int64_t index) const {
    set_variable(settings, *setting_, (*this)[index]);
}

}  // namespace spinlab
