#include "app/figure/notes/heading.hpp"

#include <algorithm>
#include "app/figure/text/font.hpp"

namespace spinlab::figure {
namespace {

/// The room that it takes does not depend on the word, so that the read-outs stay in place.
void add_state(const LegendKey& state, const Box& room, const Theme& theme, std::vector<Item>& items) {
    if (state.text.empty()) return;
    const double size = size_to_fit(state.text, theme.em(1.3), room.sizes().x() - theme.em(1));
    const Box pill = box_at(room.min(), {width_of(state.text, size) + theme.em(1), room.sizes().y()});
    items.push_back(note_box(pill, theme.paper == Theme::Paper::print ? theme.ink() : opaque(state.colour)));
    items.push_back(note_about(pill.center(), state.text, size, 0xffffffff));
}

void add_readout(const Readout& readout, const Point& at, double width, const Theme& theme, std::vector<Item>& items) {
    items.push_back(note_at(at, readout.label, size_to_fit(readout.label, theme.em(1), width), theme.faint_ink()));
    items.push_back(note_at(at + Point(0, theme.em(1.25)), readout.value,
                            size_to_fit(readout.value, theme.em(1.3), width), theme.ink()));
}

void add_down_the_left(const Moment& moment, const Box& box, const Theme& theme, std::vector<Item>& items) {
    Point at = box.min() + Point(theme.em(0.7), theme.em(0.4));
    const double width = box.max().x() - at.x();
    items.push_back(note_at(at, moment.clock, size_to_fit(moment.clock, theme.em(1.65), width), theme.ink()));
    at.y() += theme.em(2.4);
    add_state(moment.state, box_at(at, {width, theme.em(1.8)}), theme, items);
    at.y() += theme.em(moment.state.mark == LegendKey::Mark::none ? 0 : 2.2);
    for (const Readout& readout : moment.readouts) {
        std::vector<std::string> lines = wrapped(readout.label, theme.text_size(1), 1.12 * width);
        if (lines.empty() || at.y() + theme.em(1.8 + 1.2 * static_cast<double>(lines.size())) > box.max().y()) break;
        for (const std::string& line : std::span(lines).first(lines.size() - 1)) {
            items.push_back(note_at(at, line, size_to_fit(line, theme.em(1), width), theme.faint_ink()));
            at.y() += theme.em(1.2);
        }
        add_readout({lines.back(), readout.value}, at, width, theme, items);
        at.y() += theme.em(3.1);
    }
}

void add_along_the_top(const Moment& moment, const Box& box, const Theme& theme, std::vector<Item>& items) {
    const double pad = theme.em(0.8);
    const double size = theme.text_size(1.75);
    const double middle = box.center().y();
    items.push_back(note_at({box.min().x() + pad, middle - text_height * size / 2}, moment.clock, size, theme.ink()));
    const Box state = box_at(
        {box.min().x() + std::max(theme.em(9.5), width_of(moment.clock, size)) + 2 * pad, middle - theme.em(0.95)},
        {theme.em(moment.state.mark == LegendKey::Mark::none ? 0 : 7), theme.em(1.9)});
    if (box.contains(state)) add_state(moment.state, state, theme, items);

    std::vector<double> widths;
    double left = box.max().x();
    for (const auto& [label, value] : moment.readouts) {
        const double width = std::max(width_of(label, theme.text_size(1)), theme.em(7.6)) + 1.4 * pad;
        if (left - width < state.max().x() + pad) break;
        widths.push_back(width);
        left -= width;
    }
    for (std::size_t i = 0; i < widths.size(); left += widths[i++])
        add_readout(moment.readouts[i], {left, middle - theme.em(1.45)}, widths[i] - pad, theme, items);
}

}  // namespace

Box heading_box(const Box& area, bool is_at_left, const Theme& theme) {
    return box_at(area.min(),
                  is_at_left ? Vector2(theme.em(10.2), area.sizes().y()) : Vector2(area.sizes().x(), theme.em(3.5)));
}

void add_heading(const Moment& moment, const Box& box, const Theme& theme, std::vector<Item>& items) {
    (box.sizes().y() > theme.em(3.6) ? add_down_the_left : add_along_the_top)(moment, box, theme, items);
}

}  // namespace spinlab::figure
