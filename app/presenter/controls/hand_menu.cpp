#include "app/presenter/controls/hand_menu.hpp"

#include "app/figure/panes/framing.hpp"
#include "app/figure/text/markup.hpp"
#include "app/lessons/column_formula.hpp"
#include "app/presenter/panels/plots.hpp"
#include "app/presenter/wording.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/pushes/pushes.hpp"

namespace spinlab::presenter {
namespace {

MenuGroup aids_group(const Inspection& inspection) {
    const std::array labels{i18n("Velocity"), i18n("Acceleration"), i18n("Velocities across a body"),
                            i18n("Instantaneous centre"), i18n("Centre of mass")};
    MenuGroup group{i18n("Show")};
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const auto aid = static_cast<Aid>(i);
        group.entries.push_back(
            {std::string(aid_names.at(i)), labels.at(i), inspection.aids.contains(aid), [aid](Handled& now) {
                 if (now.inspection.aids.erase(aid) == 0) now.inspection.aids.insert(aid);
             }});
    }
    return group;
}

// Of many bodies, only the chosen one is offered.
MenuGroup ride_group(const Show& show) {
    constexpr std::size_t most = 8;
    const Inspection& inspection = show.options.inspection;
    const Picture& start = show.handled().samples.front();
    MenuGroup group{i18n("Ride with")};
    const auto offer = [&](const std::string& name, std::string label) {
        group.entries.push_back({"ride_" + name, std::move(label), inspection.ride == name, [name](Handled& now) {
                                     now.inspection.ride = now.inspection.ride == name ? "" : name;
                                 }});
    };
    for (std::size_t i = 0; i < start.bodies.size(); ++i) {
        const RigidBody& body = start.bodies[i];
        const bool is_wanted =
            start.bodies.size() <= most || body.name == inspection.body || body.name == inspection.ride;
        if (is_wanted && shape_of(start, i) && !body.name.empty()) offer(body.name, figure::plain_text(body.label));
    }
    if (start.bodies.size() > 1 && !body_named(start, common_centre))
        offer(std::string(common_centre), i18n("the centre of mass"));
    group.entries.push_back({"turn_with_ride", i18n("and turn with it"), inspection.turns_with_ride});
    if (body_named(start, inspection.ride))
        group.entries.back().act = [](Handled& now) {
            now.inspection.turns_with_ride = !now.inspection.turns_with_ride;
        };
    return group;
}

// Each is laid on the chosen body or the first that moves, from where its ends can be dragged.
MenuGroup instruments_group(const Show& show) {
    const ShownRun& shown = show.handled();
    const Picture& start = shown.samples.front();
    MenuGroup group{i18n("Measure")};
    if (start.bodies.empty()) return group;
    const std::vector<RigidBody>& later = shown.samples[shown.samples.size() / 4].bodies;
    const auto moving = std::ranges::find_if(later, [](const RigidBody& body) { return !body.velocity.isZero(0); });
    const RigidBody& body =
        start.bodies[show.chosen_body().value_or(moving == later.end() ? 0 : moving - later.begin())];
    std::vector<Vector3> extent;
    figure::add_extent(shown.stage, extent);
    figure::add_extent(shown.stage, start, extent);
    Eigen::AlignedBox3d box;
    for (const Vector3& point : extent) box.extend(point);
    const Vector3 centre = body.drawn_as * body.centre;
    const Vector3 aside =
        centre + std::copysign(box.sizes().maxCoeff() / 4, box.center().x() - centre.x()) * Vector3::UnitX();
    const Vector3 corner =
        aside + std::copysign(box.sizes().maxCoeff() / 6, box.center().z() - centre.z()) * Vector3::UnitZ();
    const auto offer = [&](const char* name, std::string label, std::vector<Pinpoint> Inspection::*instrument,
                           const std::vector<Pinpoint>& points) {
        group.entries.push_back(
            {name, std::move(label), !(show.options.inspection.*instrument).empty(), [=](Handled& now) {
                 now.inspection.*instrument = (now.inspection.*instrument).empty() ? points : std::vector<Pinpoint>();
             }});
    };
    offer("ruler", i18n("Ruler"), &Inspection::ruler, {{{}, aside}, {body.name}});
    offer("protractor", i18n("Protractor"), &Inspection::protractor,
          {{body.name}, {{}, corner}, {{}, corner + (centre - aside) / 1.5}});
    return group;
}

MenuEntry mark_entry(const Show& show, const Column& column, PlotMark::Reading reads) {
    const PlotMark mark{column.name, reads, show.options.inspection.cursors};
    return {"mark_" + std::string(PlotMark::reading_names.at(static_cast<std::size_t>(reads))) + "_" + column.name,
            figure::plain_text(label_of_mark(reads, column)),
            std::ranges::count(show.options.inspection.marks, mark) > 0,
            [mark](Handled& now) { toggle_mark(now, mark.of, mark.reads); }};
}

MenuGroup plots_group(const Show& show) {
    constexpr std::size_t most_columns = 4;
    const Inspection& inspection = show.options.inspection;
    MenuGroup group{i18n("In the plots"), {{"cursors", i18n("Two cursors"), inspection.cursors.has_value()}}, true};
    const SharedRun shown = show.results();
    if (!shown || !(shown->run->end() > 0)) return group;
    const Range times = plotted_times(*shown);
    const double length = times.high - times.low;
    const Range first = with_cursor_moved(*shown, with_cursor_moved(*shown, times, false, times.low + length / 4), true,
                                          times.high - length / 4);
    group.entries.back().act = [first](Handled& now) {
        now.inspection.cursors = now.inspection.cursors ? std::nullopt : std::optional(first);
    };
    const std::vector<std::string> names = show.plotted();
    // The formulas come last, and are the likeliest to be asked about.
    for (const std::string& name : std::span(names).last(std::min(names.size(), most_columns))) {
        const auto column = std::ranges::find(shown->columns, name, &Column::name);
        if (column == shown->columns.end()) continue;
        for (const PlotMark::Reading reads :
             {PlotMark::Reading::max, PlotMark::Reading::min, PlotMark::Reading::period})
            group.entries.push_back(mark_entry(show, *column, reads));
    }
    group.entries.push_back({"clear_plots", i18n("Remove marks, formulas and zoom")});
    if (inspection.marks.empty() && inspection.formulas.empty() && !inspection.zoom) return group;
    group.entries.back().act = [](Handled& now) {
        now.inspection.marks.clear();
        now.inspection.formulas.clear();
        now.inspection.zoom.reset();
    };
    return group;
}

MenuGroup pushes_group(const Show& show, double t) {
    const Settings& settings = show.handled().run->settings();
    MenuGroup group{i18n("Pushes"),
                    {{"move_blow", i18n("Move the nearest blow to now")},
                     {"remove_blow", i18n("Remove the nearest blow")},
                     {"remove_pushes", i18n("Take back all pushes")}}};
    if (!settings.pushed.items.empty()) group.entries[2].act = [](Handled& now) { now.settings.pushed = {}; };
    const std::vector<mechanism::PushedBlow> blows = mechanism::pushed_blows(settings);
    if (blows.empty()) return group;
    const mechanism::PushedBlow nearest =
        std::ranges::min(blows, {}, [&](const auto& blow) { return std::abs(blow.time - t); });
    group.entries[0].act = [=](Handled& now) {
        now.settings =
            mechanism::with_blow(now.settings, {nearest.name, nearest.hold, mechanism::tidy(t), nearest.impulse});
    };
    group.entries[1].act = [=](Handled& now) { now.settings = mechanism::with_blow(now.settings, {nearest.name}); };
    return group;
}

}  // namespace

std::vector<MenuGroup> hand_menu(const Show& show, double t) {
    return {aids_group(show.options.inspection), ride_group(show), instruments_group(show), plots_group(show),
            pushes_group(show, t)};
}

void toggle_mark(Handled& now, const std::string& column, PlotMark::Reading reads) {
    const PlotMark mark{column, reads, now.inspection.cursors};
    std::vector<PlotMark>& marks = now.inspection.marks;
    if (std::erase(marks, mark) > 0) return;
    if (marks.size() == PlotMark::most) marks.erase(marks.begin());
    marks.push_back(mark);
}

void plot_formula(Handled& now, std::string_view formula) {
    const std::string text(trimmed(formula));
    std::vector<std::string>& formulas = now.inspection.formulas;
    std::ignore = formula_of_columns(text, now.settings);
    std::erase(formulas, text);
    if (formulas.size() == most_plotted_formulas) formulas.erase(formulas.begin());
    formulas.push_back(text);
}

}  // namespace spinlab::presenter
