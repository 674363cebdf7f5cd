#include "scenes/settings.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "scenes/language/text.hpp"
#include "scenes/scene.hpp"

namespace spinlab {
namespace {

std::optional<double> initial_value(const Setting& setting) {
    return setting.follows.empty() ? std::optional(setting.initial) : std::nullopt;
}

std::optional<Refusal> outside(std::string_view name, double value, Range limits, std::string_view unit) {
    if (value >= limits.low && value <= limits.high) return std::nullopt;
    return Refusal{name, i18n("%1 must be from %2 to %3, not %4",
                              {name, brief(limits.low), with_unit(brief(limits.high), unit), brief(value, 15)})};
}

}  // namespace

Settings::Settings(const Topic& topic) : duration(topic.duration), topic_(topic.shared()) {
    values_.reserve(topic.settings.size());
    for (const Setting& setting : topic.settings) values_.push_back(initial_value(setting));
}

const Scene& Settings::scene() const { return dynamic_cast<const Scene&>(*topic_); }

std::size_t Settings::index_of(std::string_view name) const {
    const auto found = std::ranges::find(topic_->settings, name, &Setting::name);
    if (found == topic_->settings.end()) throw std::out_of_range("no setting is called " + std::string(name));
    return found - topic_->settings.begin();
}

double Settings::operator[](std::string_view name) const {
    const std::size_t index = index_of(name);
    const std::optional<double>& value = values_[index];
    return value ? *value : (*this)[topic_->settings[index].follows];
}

bool Settings::is_following(std::string_view name) const { return !values_[index_of(name)]; }

void Settings::set(std::string_view name, double value) { values_[index_of(name)] = value; }

void Settings::reset(std::string_view name) {
    const std::size_t index = index_of(name);
    values_[index] = initial_value(topic_->settings[index]);
}

Settings Settings::carried_over(const Topic& other) const {
    Settings carried(other);
    for (const Setting& own : topic_->settings) {
        const Setting* same = other.find_setting(own.name);
        const double value = (*this)[own.name];
        if (same && value != own.initial) carried.set(own.name, std::clamp(value, same->limits.low, same->limits.high));
    }
    carried.duration = duration;
    carried.pushed = pushed;
    if (!pushed.items.empty() && carried.refusal()) carried.pushed = {};
    return carried;
}

std::optional<Refusal> Settings::refusal() const {
    for (std::size_t i = 0; const Setting& setting : topic_->settings) {
        const std::optional<double> value = values_[i++];
        if (!value) continue;
        if (auto refused = outside(setting.name, *value, setting.limits, setting.unit)) return refused;
        if (!setting.choices.empty() && *value != std::round(*value)) {
            return Refusal{setting.name, i18n("%1 is a choice, and has no values in between", {setting.name})};
        }
        if (setting.whole && *value != std::round(*value)) {
            return Refusal{setting.name, i18n("%1 must be a whole number, not %2", {setting.name, brief(*value, 15)})};
        }
        if (!setting.follows.empty() && *value < (*this)[setting.follows]) {
            return Refusal{setting.name, i18n("%1 (%2) may not be smaller than %3 (%4)",
                                              {setting.name, brief(*value, 15), setting.follows,
                                               brief((*this)[setting.follows], 15)})};
        }
    }
    if (auto refused = outside("duration", duration, duration_limits, "s")) return refused;
    if (!pushed.items.empty() && is_builtin(*topic_))
        return Refusal{{}, i18n("only a mechanism has parts that can be pushed")};
    return topic_->check ? topic_->check(*this) : std::nullopt;
}

}  // namespace spinlab
