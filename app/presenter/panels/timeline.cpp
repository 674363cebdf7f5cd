#include "app/presenter/panels/timeline.hpp"

#include <algorithm>
#include "app/figure/text/font.hpp"
#include "app/presenter/panels/event_marks.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/pushes/pushes.hpp"

namespace spinlab::presenter {
namespace {

bool is_within(const std::vector<Range>& stretches, double t) {
    const auto stretch = std::ranges::lower_bound(stretches, t, {}, &Range::high);
    return stretch != stretches.end() && stretch->low <= t;
}

struct TimelineArt {
    [[nodiscard]] double x_at(double t) const {
        return band.min().x() + (shown.run->end() > 0 ? t / shown.run->end() * band.sizes().x() : 0);
    }

    [[nodiscard]] figure::Box part_of_band(double left, double right) const {
        return {figure::Point(left, band.min().y()), figure::Point(right, band.max().y())};
    }

    // Slipping is hatched, for those who cannot tell red from blue.
    void add_regime(const figure::Box& box, Regime regime) {
        constexpr int spacing = 9;
        items.push_back(
            figure::note_box(box, figure::opaque(regime == Regime::free ? Colour::steel : colour_of(regime))));
        const double height = box.sizes().y();
        if (regime != Regime::slipping || height < 2) return;
        figure::Item hatching{figure::Item::Role::note};
        for (int x = static_cast<int>(box.min().x() - height) / spacing * spacing; x < box.max().x(); x += spacing)
            hatching.paths.push_back({{{x, box.max().y()}, {x + height, box.min().y()}}, 0xaaffffff, 2});
        crop(hatching, box);
        items.push_back(std::move(hatching));
    }

    void add_regimes() {
        constexpr std::size_t crowd = 100;
        if (shown.contacts.empty()) return add_regime(band, Regime::free);
        const double lane = band.sizes().y() / static_cast<double>(shown.contacts.size());
        // The lanes of a crowd are too thin to be set apart.
        const double seam = shown.contacts.size() > 1 && lane > 2 ? 0.8 : 0;
        double top = band.min().y();
        for (const ContactHistory& contact : shown.contacts) {
            // Of a crowd of short stretches, each pixel shows the one that covers its right edge.
            double left = band.min().x();
            for (const Stretch& stretch : contact.stretches) {
                const double right = x_at(stretch.end);
                if (contact.stretches.size() > crowd && std::floor(right) <= left) continue;
                add_regime({figure::Point(left, top), figure::Point(right, top + lane - seam)}, stretch.regime);
                left = right;
            }
            top += lane;
        }
    }

    /// Returns the room that their word takes above the band, if any.
    Range add_approximate_stretches() {
        const std::vector<Range>& stretches = shown.approximate_stretches;
        if (stretches.empty()) return {};
        const figure::Rgba veil = figure::with_opacity(figure::opaque(Colour::amber), 0.85);
        double veiled_to = 0;
        for (const Range& stretch : stretches) {
            const double left = std::max(veiled_to, std::floor(x_at(stretch.low)));
            veiled_to = std::max(left, std::ceil(std::max(x_at(stretch.high), x_at(stretch.low) + 3 * theme.line)));
            if (veiled_to > left) items.push_back(figure::note_box(part_of_band(left, veiled_to), veil));
        }

        const Range longest = std::ranges::max(stretches, {}, [](const Range& each) { return each.high - each.low; });
        const std::string word = i18n("approximate");
        const double width = figure::width_of(word, text_size) + theme.em(0.8);
        const double left = (x_at(longest.low) + x_at(longest.high) - width) / 2;
        const bool fits_within = left >= x_at(longest.low);
        const figure::Box place = fits_within ? part_of_band(left, left + width)
                                              : figure::box_at({kept_inside(left, width), 0}, {width, band.min().y()});
        if (!fits_within) items.push_back(figure::note_box(place, veil));
        items.push_back(figure::note_about(place.center(), word, text_size, figure::opaque(Colour::black)));
        return fits_within ? Range() : Range{place.min().x(), place.max().x()};
    }

    void add_events(Range taken, std::span<const mechanism::PushedBlow> blows) {
        const Run& run = *shown.run;
        double free_from = 0;
        const auto write = [&](const std::string& text, double middle, figure::Rgba colour) {
            const double width = figure::width_of(text, text_size);
            const double left = kept_inside(middle - width / 2, width);
            const auto is_under_handle = [&](const mechanism::PushedBlow& blow) {
                return std::abs(x_at(blow.time) - left - width / 2) < width / 2 + theme.em(0.7);
            };
            if (left < free_from || std::ranges::any_of(blows, is_under_handle) ||
                (left < taken.high && left + width > taken.low))
                return;
            items.push_back(figure::note_at({left, band.min().y() - 2 - 1.15 * text_size}, text, text_size, colour));
            free_from = left + width + theme.em(0.8);
        };
        for (const EventMark& event : event_marks(run, 3 * run.end() / band.sizes().x())) {
            const double x = x_at(event.t);
            // A crowd's many ticks would hide the veil and its word.
            const double foot = is_within(shown.approximate_stretches, event.t) ? band.min().y() : band.max().y();
            items.push_back({figure::Item::Role::note, {{{{x, band.min().y() - 3}, {x, foot}}, theme.ink(), 1.5}}});
            write(event.label_with_time(), x, theme.ink());
        }
        write(with_unit(brief(run.end(), 3), "s"), size.x(), theme.faint_ink());
    }

    [[nodiscard]] double kept_inside(double left, double width) const {
        return std::max(0.0, std::min(left, size.x() - width - 2));
    }

    const ShownRun& shown;
    Vector2 size;
    figure::Theme theme;
    std::vector<figure::Item>& items;
    figure::Box band = timeline_band(size, theme);
    double text_size = theme.text_size(0.93);
};

}  // namespace

figure::Box timeline_band(const Vector2& size, const figure::Theme& theme) {
    return {figure::Point(theme.em(0.6), theme.em(1.35)), size - Vector2(theme.em(0.6), theme.em(0.3))};
}

std::vector<figure::Item> timeline_of(const Show& show, const Vector2& size, const figure::Theme& theme) {
    std::vector items{figure::note_box(timeline_band(size, theme), figure::with_opacity(theme.ink(), 0.16))};
    const std::vector<mechanism::PushedBlow> blows = mechanism::pushed_blows(show.handled().run->settings());
    if (const SharedRun results = show.results()) {
        TimelineArt art{*results, size, theme, items};
        art.add_regimes();
        art.add_events(art.add_approximate_stretches(), blows);
    }
    const figure::Box band = timeline_band(size, theme);
    for (const mechanism::PushedBlow& blow : blows) {
        const figure::Point at(band.min().x() + std::min(blow.time / show.time_span(), 1.0) * band.sizes().x(),
                               band.min().y() - theme.em(0.55));
        const double half = theme.em(0.6);
        items.push_back({figure::Item::Role::note,
                         {{{at + Vector2(0, half), at + Vector2(half, 0), at - Vector2(0, half), at - Vector2(half, 0)},
                           theme.backdrop(),
                           theme.line,
                           figure::Path::Style::closed,
                           theme.ink(load_colour::applied)}}});
    }
    return items;
}

}  // namespace spinlab::presenter
