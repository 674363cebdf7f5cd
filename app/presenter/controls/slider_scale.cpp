#include "app/presenter/controls/slider_scale.hpp"

#include <algorithm>
#include <cmath>

#include "app/figure/text/numbers.hpp"

namespace spinlab::presenter {

double step_of(Range range) { return figure::round_step((range.high - range.low) / 400); }

double step_of(const Setting& setting) { return std::max(setting.whole ? 1.0 : 0.0, step_of(setting.slider)); }

double snapped(double value, double step, std::span<const SliderMark> marks, double reach) {
    const auto nearest =
        std::ranges::min_element(marks, {}, [&](const SliderMark& mark) { return std::abs(mark.value - value); });
    if (nearest != marks.end() && std::abs(nearest->value - value) <= reach) return nearest->value;
    const double steps = std::round(value / step);
    return step < 1 ? steps / std::round(1 / step) : steps * step;
}

double share_of(Range range, double value) {
    return std::clamp((value - range.low) / (range.high - range.low), 0.0, 1.0);
}

double value_at(Range range, double share) { return std::lerp(range.low, range.high, std::clamp(share, 0.0, 1.0)); }

bool is_main_slider(const Topic& topic, const Setting& setting) {
    const auto has_it = [&](const Pad& pad) { return pad.across == setting.name || pad.up == setting.name; };
    return !setting.more && std::ranges::none_of(topic.pads, has_it);
}

std::vector<SliderMark> marks_on_show(const Setting& setting, const Settings& settings) {
    const auto decides = [&](const Setting& other) {
        return other.follows == setting.name && other.marks && !settings.is_following(other.name);
    };
    if (!setting.marks || std::ranges::any_of(settings.topic().settings, decides)) return {};
    std::vector<SliderMark> marks = setting.marks(settings);
    const Range range = setting.slider;
    std::erase_if(marks,
                  [&](const SliderMark& mark) { return !(mark.value >= range.low && mark.value <= range.high); });
    std::ranges::stable_sort(marks, {}, &SliderMark::value);
    return marks;
}

}  // namespace spinlab::presenter
