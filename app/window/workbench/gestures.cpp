#include "app/window/workbench/gestures.hpp"

#include "app/workbench/moving.hpp"

namespace spinlab::window {
using namespace workbench;

Scale Gestures::scale_for(const Pointer& pointer) const {
    Scale scale = bench_.scale();
    scale.snaps = pointer.snaps;
    return scale;
}

std::vector<PartHandle> Gestures::handles(const Draft& draft) const {
    const Field* part =
        bench_.selection().size() == 1 && !bench_.tool() ? draft.part(bench_.selection().front()) : nullptr;
    return part ? handles_of(draft, *part, bench_.scale()) : std::vector<PartHandle>();
}

std::optional<PartHandle> Gestures::handle_at(const Vector2& place) const {
    const std::vector<PartHandle> all = handles(bench_.draft());
    const auto distance = [&](const PartHandle& handle) { return (handle.at - place).norm(); };
    const auto nearest = std::ranges::min_element(all, {}, distance);
    return nearest != all.end() && distance(*nearest) <= bench_.scale().reach() ? std::optional(*nearest)
                                                                                : std::nullopt;
}

Placing Gestures::placing(const Polyline& places) const {
    return placed(*bench_.tool(), bench_.draft(), places, scale_for({{0, 0}, snaps_}));
}

void Gestures::show_placing(const Polyline& places) {
    const Placing would = placing(places);
    marks_ = {would.guides, would.line, would.reading, would.name};
    bench_.try_out(&would.design);
}

void Gestures::keep_placing(const Placing& placing) {
    cancel();
    if (placing.name.empty()) return;
    bench_.choose_tool(nullptr);
    bench_.keep_or_object(placing.design, {placing.name});
}

void Gestures::take_hold(const Pointer& pointer) {
    handle_ = pointer.extends ? std::nullopt : handle_at(pointer.place);
    const Names here = parts_at(bench_.draft(), pointer.place, bench_.scale());
    was_selected_ =
        std::ranges::any_of(here, [&](const std::string& name) { return has_name(bench_.selection(), name); });
    holds_parts_ = !here.empty() && !pointer.extends;
    if (handle_ || !holds_parts_ || was_selected_) return;
    bench_.select({here.front()});
    if (is_spot(*bench_.draft().part(here.front()))) handle_ = handle_at(pointer.place);
}

void Gestures::press(const Pointer& pointer) {
    bench_.session().clock.set_time(0);
    bench_.object({});
    pressed_at_ = pointer.place;
    has_moved_ = false;
    snaps_ = pointer.snaps;
    if (!bench_.tool()) return take_hold(pointer);
    clicks_.push_back(pointer.place);
    show_placing(clicks_);
}

void Gestures::drag(const Pointer& pointer) {
    const Vector2 from = pressed_at_.value_or(pointer.place);
    if (!handle_ && !holds_parts_) {
        marks_ = {.band = Eigen::AlignedBox2d(from.cwiseMin(pointer.place), from.cwiseMax(pointer.place))};
        return bench_.try_out(nullptr);
    }
    const Edit edit = handle_ ? dragged(bench_.draft(), bench_.selection().front(), *handle_,
                                        pointer.place + handle_->at - from, scale_for(pointer))
                              : moved(bench_.draft(), bench_.selection(), from, pointer.place, scale_for(pointer));
    marks_ = {.guides = edit.guides, .reading = edit.reading};
    bench_.try_out(&edit.design);
}

void Gestures::move(const Pointer& pointer) {
    snaps_ = pointer.snaps;
    has_moved_ = has_moved_ || (pressed_at_ && (pointer.place - *pressed_at_).norm() > bench_.scale().reach() / 2);
    if (pressed_at_ && !has_moved_) return;
    if (bench_.tool()) {
        Polyline places = clicks_;
        places.push_back(pointer.place);
        return show_placing(places);
    }
    if (pressed_at_) return drag(pointer);
    const Names here = parts_at(bench_.draft(), pointer.place, bench_.scale());
    marks_ = {.part = here.empty() ? "" : here.front()};
    bench_.try_out(nullptr);
}

// Another click on what is selected goes on to what lies under it.
void Gestures::click(const Pointer& pointer) {
    const Names here = parts_at(bench_.draft(), pointer.place, bench_.scale());
    Names selection = pointer.extends ? bench_.selection() : Names();
    if (!here.empty() && pointer.extends && std::erase(selection, here.front()) == 0) selection.push_back(here.front());
    if (!here.empty() && !pointer.extends) {
        const auto present = was_selected_ && bench_.selection().size() == 1
                                 ? std::ranges::find(here, bench_.selection().front())
                                 : here.end();
        selection = {present == here.end() || present + 1 == here.end() ? here.front() : present[1]};
    }
    if (!handle_ || !here.empty()) bench_.select(selection);
}

void Gestures::release(const Pointer& pointer) {
    if (!pressed_at_) return;
    move(pointer);
    pressed_at_.reset();
    if (const Tool* tool = bench_.tool()) {
        if (has_moved_) clicks_.push_back(pointer.place);
        const Placing made = placing(clicks_);
        if (made.is_complete || (tool->draws_lines && has_moved_ && clicks_.size() == 2)) return keep_placing(made);
        if (made.objection.empty()) return;
        clicks_.resize(clicks_.size() - (has_moved_ ? 2 : 1));
        return bench_.object(made.objection);
    }
    const auto band = std::exchange(marks_, {}).band;
    if (!has_moved_) return click(pointer);
    if (!band) return bench_.keep_or_object(Design(bench_.shown().design()), bench_.selection());
    Names selection = pointer.extends ? bench_.selection() : Names();
    for (const std::string& name : parts_within(bench_.draft(), *band, bench_.scale())) {
        if (!has_name(selection, name)) selection.push_back(name);
    }
    bench_.select(selection);
    bench_.try_out(nullptr);
}

bool Gestures::finish() {
    if (!bench_.tool() || clicks_.empty()) return false;
    keep_placing(placing(clicks_));
    return true;
}

bool Gestures::cancel() {
    const bool was_busy = pressed_at_ || !clicks_.empty();
    pressed_at_.reset();
    clicks_.clear();
    marks_ = {};
    bench_.try_out(nullptr);
    return was_busy;
}

void Gestures::leave() {
    if (!pressed_at_ && clicks_.empty()) cancel();
}

}  // namespace spinlab::window
