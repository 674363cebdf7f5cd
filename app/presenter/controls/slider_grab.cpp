#include "app/presenter/controls/slider_grab.hpp"

#include <Eigen/LU>
#include "app/lessons/typed/typed_settings.hpp"
#include "app/presenter/controls/slider_scale.hpp"

namespace spinlab::presenter {
namespace {

struct Start {
    [[nodiscard]] std::optional<Vector2> place_with(Settings settings) const {
        settings.duration = duration_limits.low;
        if (settings.refusal()) return std::nullopt;
        return place(run(settings)->picture(0, viewpoint));
    }

    /// In pixels for the slider's whole length.
    [[nodiscard]] Vector2 slope(const Settings& settings, const Vector2& at, const std::string& name) const {
        const Range slider = settings.topic().find_setting(name)->slider;
        for (const double share : {1e-4, -1e-4}) {
            Settings other = settings;
            other.set(name, settings[name] + share * (slider.high - slider.low));
            if (const auto moved = place_with(other)) return (*moved - at) / share;
        }
        return Vector2::Zero();
    }

    int viewpoint;
    PlaceOnPage place;
};

Settings moved_by_share(const Settings& settings, const std::string& name, double share) {
    const Setting& setting = *settings.topic().find_setting(name);
    const auto [low, high] = setting.slider;
    const double value = settings[name] + share * (high - low);
    if (setting.unit == "°" && high - low == 360)
        return moved_toward(settings, name, value - 360 * std::floor((value - low) / 360));
    return moved_toward(settings, name,
                        std::clamp(value, std::min(low, settings[name]), std::max(high, settings[name])));
}

}  // namespace

std::vector<std::string> settings_that_move(const ShownRun& shown, std::vector<std::string> names,
                                            const PlaceOnPage& place) {
    const Start start{shown.outlook.viewpoint, place};
    const Settings& settings = shown.run->settings();
    const std::optional<Vector2> first = names.empty() ? std::nullopt : start.place_with(settings);
    std::erase_if(names,
                  [&](const std::string& name) { return !first || start.slope(settings, *first, name).norm() < 1; });
    return names;
}

// Gauss and Newton's method, in shares of the sliders' lengths. A little damping leaves alone what the drag does not
// decide.
Grab slider_grab(const ShownRun& shown, std::vector<std::string> names, PlaceOnPage place) {
    const Start start{shown.outlook.viewpoint, std::move(place)};
    const Vector2 first = start.place_with(shown.run->settings()).value_or(Vector2::Zero());
    return {[start, first, names = std::move(names), unrounded = shown.run->settings()](const Vector2& pixels,
                                                                                        Handled& now) mutable {
        constexpr double longest_step = 0.15;
        Eigen::Matrix2Xd slopes(2, names.size());
        for (int step = 0; step < 8; ++step) {
            const std::optional<Vector2> at = start.place_with(unrounded);
            if (!at) break;
            for (Eigen::Index i = 0; i < slopes.cols(); ++i) slopes.col(i) = start.slope(unrounded, *at, names[i]);
            const Eigen::Matrix2d normal = slopes.lazyProduct(slopes.transpose()) +
                                           (1 + 1e-4 * slopes.squaredNorm()) * Eigen::Matrix2d::Identity();
            Eigen::VectorXd shares = slopes.transpose().lazyProduct(Vector2(normal.inverse() * (first + pixels - *at)));
            shares /= std::max(1.0, shares.cwiseAbs().maxCoeff() / longest_step);
            for (Eigen::Index i = 0; i < slopes.cols(); ++i) unrounded = moved_by_share(unrounded, names[i], shares[i]);
            if (slopes.lazyProduct(shares).norm() < 0.3) break;
        }
        for (const std::string& name : names)
            now.settings = moved_toward(now.settings, name,
                                        snapped(unrounded[name], step_of(*unrounded.topic().find_setting(name))));
    }};
}

}  // namespace spinlab::presenter
