#include "app/presenter/readouts.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "app/presenter/wording.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab::presenter {

std::string clock_text(double t, double length) {
    const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(std::max(length, 1e-9)))), 1, 9);
    std::string number = fmt::format("{:.{}f}", t, decimals);
    std::ranges::replace(number, '.', brief(0.5)[1]);
    return "t = " + number + " s";
}

figure::LegendKey state_at(const ShownRun& shown, double t, const Picture& picture) {
    if (shown.contacts.size() != 1) return {};
    const std::vector<Stretch>& stretches = shown.contacts.front().stretches;
    const Regime regime =
        std::prev(std::ranges::upper_bound(stretches.begin() + 1, stretches.end(), t, {}, &Stretch::start))->regime;
    const auto is_at_rest = [&](const RigidBody& body) {
        const auto is_slight = [&](const Vector3& rate, std::string_view unit) {
            return rate.norm() <= 1e3 * shown.rounding_in(unit);
        };
        return is_slight(body.velocity, "m/s") && is_slight(body.spin, "rad/s") &&
               is_slight(body.acceleration, "m/s²") && is_slight(body.angular_acceleration, "rad/s²");
    };
    const auto falls_freely = [](const RigidBody& body) {
        return body.loads.size() == 1 && body.loads.front().colour == load_colour::weight;
    };

    figure::LegendKey state{word_for(regime).label, figure::LegendKey::Mark::line, colour_of(regime)};
    if (regime == Regime::rolling && std::ranges::all_of(picture.bodies, is_at_rest))
        return {i18n("at rest"), state.mark, Colour::grey};
    // Of a machine in motion, "holding" would be taken to mean the whole, and not its rope or its foot.
    const bool says_nothing =
        regime == Regime::airborne ? std::ranges::none_of(picture.bodies, falls_freely) : regime > Regime::rolling;
    if (says_nothing) state.text.clear();
    return state;
}

std::vector<figure::Readout> readouts_at(const ShownRun& shown, double t) {
    const std::vector<Cell> row = shown.clean_row(t);
    std::vector<double> ends = shown.run->column_ends();
    std::ranges::sort(ends, std::greater());
    std::vector<figure::Readout> readouts;
    for (const std::string_view name : shown.readouts) {
        const auto column = std::ranges::find(shown.columns, name, &Column::name);
        const auto index = static_cast<std::size_t>(column - shown.columns.begin());
        Cell cell = row.at(index);
        // A lane that has finished keeps its value at the line, to be compared with the others.
        for (const double end : ends) {
            if (end < t && std::holds_alternative<std::monostate>(cell)) cell = shown.clean_row(end).at(index);
        }
        readouts.push_back({spoken_name(*column), shown_cell(*column, cell)});
    }
    return readouts;
}

std::vector<std::string> notices_at(const ShownRun& shown, double t, bool shows_forces) {
    const Run& run = *shown.run;
    std::vector<std::string> sentences = shown.warnings;
    const auto rope_end = std::ranges::find(run.events(), "end", &Event::name);
    if (rope_end != run.events().end() && as_mechanism(run.scene()) && t >= run.end())
        sentences.push_back(i18n("The run ends here, because an end of %1 has reached a pulley.", {rope_end->part}));
    else if (!run.early_stop().empty())
        sentences.push_back(run.early_stop());
    else if (shows_forces && !shown.remark.empty())
        sentences.push_back(shown.remark);
    return sentences;
}

}  // namespace spinlab::presenter
