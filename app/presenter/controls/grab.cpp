#include "app/presenter/controls/grab.hpp"

#include "app/figure/text/numbers.hpp"
#include "app/presenter/controls/slider_scale.hpp"

namespace spinlab::presenter {

double Grab::value_for(const figure::Point& now, const Settings& settings) const {
    const Setting* own = settings.topic().find_setting(setting);
    const double pixels = pixels_per_unit.norm();
    if (!own || !(pixels > 0)) return value;
    return snapped(value + (now - pointer).dot(pixels_per_unit) / (pixels * pixels), figure::round_step(1 / pixels),
                   own->marks ? own->marks(settings) : std::vector<SliderMark>(), 8 / pixels);
}

std::optional<Grab> grab_at(const Picture& picture, const figure::Lens& lens, const figure::Point& pointer,
                            const Settings& settings, double reach) {
    for (const Handle& handle : picture.handles) {
        const figure::Point place = lens.project(handle.at);
        if (!((place - pointer).norm() < std::max(reach, handle.radius / lens.pixel_at(handle.at)))) continue;
        const double probe = 10 * lens.pixel();
        return Grab{handle.setting, pointer, settings[handle.setting],
                    (lens.project(handle.at + probe * handle.per_unit) - place) / probe};
    }
    return std::nullopt;
}

}  // namespace spinlab::presenter
