#include "app/web/player/figure_view.hpp"

#include "app/figure/text/markup.hpp"
#include "app/presenter/controls/body_grab.hpp"
#include "app/presenter/controls/orbit.hpp"

namespace spinlab::web {

void FigureView::set_subject(const presenter::Show& show, bool follows) {
    subject_ = std::make_shared<const figure::Subject>(show.subject({.flashes = show.flashes()}));
    follows_ = follows;
}

Json FigureView::draw(const Visit& visit, const presenter::Show& show, double t, const Picture& now, Bulk& bulk) {
    // Equations are set smaller than labels, so on a small page fewer bodies must stand apart to keep them legible.
    const double least = visit.view.apart ? 13 : 10;
    const double text = std::round(std::clamp(std::min(viewport.size.x() / 36, viewport.size.y() / 26), least, 16.0));
    viewport.theme = {.text = text, .line = std::max(0.8, text / 15)};
    // The camera stays put while a handle is held, or the handle would run away from the pointer.
    viewport.camera = grab_ && layout_ ? layout_->lens().camera() : visit.camera;
    viewport.handled_scale = grab_ ? grab_->scale : 0;
    viewport.handled = grab_ ? grab_->quantity : Quantity::force;
    if (!layout_ || layout_->subject() != subject_ || layout_->viewport() != viewport) {
        const bool follows =
            layout_ && (follows_ || layout_->subject() == subject_) && layout_->viewport().size == viewport.size;
        layout_ = figure::Layout(subject_, viewport, follows ? &*layout_ : nullptr, is_held);
    }
    picture_ = now;
    show_ = show;
    time_ = t;
    const figure::Moment moment = show.moment(t, now);
    const figure::Figure& drawn = figure_.emplace(layout_->figure_at(moment));
    Json readouts = Json::array();
    for (const auto& [label, value] : moment.readouts)
        readouts.push_back({{"label", figure::html_of(label)}, {"value", figure::html_of(value)}});
    return {{"readouts", std::move(readouts)},
            {"drawing", drawing_of(drawn.items, drawn.size, bulk)},
            {"solids", solids_of(drawn.solids, bulk)},
            {"isFlat", drawn.lens.is_flat()},
            {"spoken", presenter::spoken_summary(visit.settings.topic().title, moment)},
            {"clock", figure::plain_text(moment.clock)},
            {"time", t},
            {"span", show.time_span()}};
}

const presenter::Show* FigureView::show_of(const Visit& visit) const {
    return show_ && show_->handled().run->settings() == visit.settings ? &*show_ : nullptr;
}

void FigureView::take_hold(Visit& visit, const Json& command) {
    const presenter::Show* show = show_of(visit);
    if (!show || !figure_ || !layout_) return;
    const presenter::Sight sight{*show, time_, picture_, *figure_, layout_->arrows()};
    const figure::Point at(command.at("x").get<double>(), command.at("y").get<double>());
    if (command.at("do") == "push") {
        visit.is_playing = false;
        return visit.handle([&](presenter::Handled& now) { nudge(sight, at, command.at("launches"), now); });
    }
    pressed_at_ = at;
    if (command.contains("size")) {
        const auto [width, height] = command.at("size").get<std::array<double, 2>>();
        grab_ = timeline_grab(*show, {width, height}, timeline_theme, at, command.at("reach"));
    } else {
        grab_ = grab_at(sight, at, command.at("reach"), command.at("launches"));
    }
    is_held = grab_.has_value();
    if (!grab_) return;
    visit.is_playing = false;
    visit.time = time_;
}

bool FigureView::steer(Visit& visit, const Json& command) {
    const std::string verb = command.at("do");
    if (verb != "press" && verb != "push" && verb != "drag" && verb != "zoom" && verb != "release") return false;
    if (!layout_ || !figure_) return true;
    const figure::Point at(command.at("x").get<double>(), command.at("y").get<double>());
    const figure::Lens lens(visit.camera.value_or(layout_->lens().camera()), subject_->stage, layout_->lens().frame());
    if (verb == "press" || verb == "push") {
        take_hold(visit, command);
    } else if (verb == "release") {
        if (command.at("isTap")) visit.view.inspection.body = figure_->part_at(at);
        grab_.reset();
        is_held = false;
    } else if (grab_) {
        visit.handle([&](presenter::Handled& now) { grab_->follow(at - pressed_at_, now); });
    } else if (verb == "zoom") {
        visit.camera = presenter::zoomed(lens, command.at("factor"), at);
    } else {
        // A finger that brushes a flat figure must not turn it edge on.
        const Vector2 shift(command.at("right").get<double>(), command.at("down").get<double>());
        visit.camera =
            command.at("pans") || lens.is_flat() ? presenter::panned(lens, shift) : presenter::orbited(lens, shift);
    }
    return true;
}

}  // namespace spinlab::web
