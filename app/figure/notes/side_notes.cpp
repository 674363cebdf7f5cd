#include "app/figure/notes/side_notes.hpp"

#include <algorithm>
#include "app/figure/text/font.hpp"
#include "app/figure/text/numbers.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::figure {
namespace {

// In units of the usual text's size.
constexpr double board_size = 1.15;
constexpr double board_pitch = 1.55;
constexpr double gauge_pitch = 2.3;
constexpr double notice_size = 1.05;

std::string reading_of(const Gauge& gauge) {
    return shown_number(gauge.used, "", 2) + " / " + shown_number(gauge.limit, gauge.unit, 2);
}

std::string gauge_heading(const std::vector<Gauge>& gauges) {
    const bool all_forces = std::ranges::all_of(gauges, [](const Gauge& gauge) { return gauge.unit == "N"; });
    return all_forces ? i18n("in use / μ_s N") : i18n("in use / limit");
}

/// The bar of one that slips is dashed, like a track.
void add_gauge(const Gauge& gauge, const Point& at, double width, const Theme& theme, std::vector<Item>& items) {
    const double size = theme.text_size(1);
    const std::string reading = reading_of(gauge);
    items.push_back(note_at(at, gauge.label, size, theme.ink()));
    items.push_back(note_at(at + Point(width - width_of(reading, size), 0), reading, size, theme.ink()));
    const Box bar = box_at(at + Point(0, theme.em(1.4)), {width, theme.em(0.6)});
    const Point start(at.x(), bar.center().y());
    const double share = gauge.limit > 0 ? std::min(1.0, gauge.used / gauge.limit) : 0;
    Item& item = items.emplace_back(note_box(bar, theme.backdrop(), theme.ink(), theme.line));
    item.paths.push_back({{start, start + Point(share * width, 0)},
                          theme.ink(gauge.slipping ? Colour::red : Colour::blue),
                          bar.sizes().y() - theme.line,
                          Path::Style::open,
                          0,
                          gauge.slipping ? theme.em(0.7) : 0});
}

std::vector<std::string> lines_of_notice(const std::string& notice, const Box& area, const Theme& theme) {
    return wrapped(notice, theme.text_size(notice_size), area.sizes().x() - theme.em(4));
}

}  // namespace

Vector2 side_notes_size(const Subject& subject, const Theme& theme) {
    const Picture& last = subject.samples.back().picture;
    double width = 0;
    for (const std::string& line : last.board) width = std::max(width, width_of(line, theme.text_size(board_size)));
    for (const Sample& sample : subject.samples) {
        for (const Gauge& gauge : sample.picture.gauges)
            width = std::max(width, width_of(gauge.label + "   " + reading_of(gauge), theme.text_size(1)));
    }
    if (!last.gauges.empty()) width = std::max(width, width_of(gauge_heading(last.gauges), theme.text_size(1)));
    const double gauges = last.gauges.empty() ? 0 : board_pitch + gauge_pitch * static_cast<double>(last.gauges.size());
    return {width, theme.em(board_pitch * static_cast<double>(last.board.size()) + gauges)};
}

void add_side_notes(const Picture& picture, const Box& box, const Theme& theme, std::vector<Item>& items) {
    Point at = box.min();
    const auto has_room = [&](double ems) { return at.y() + theme.em(ems) <= box.max().y() + 1; };
    if (!picture.gauges.empty() && has_room(board_pitch + gauge_pitch)) {
        items.push_back(note_at(at, gauge_heading(picture.gauges), theme.text_size(1), theme.faint_ink()));
        at.y() += theme.em(board_pitch);
    }
    for (const Gauge& gauge : picture.gauges) {
        if (!has_room(gauge_pitch)) return;
        add_gauge(gauge, at, box.sizes().x(), theme, items);
        at.y() += theme.em(gauge_pitch);
    }
    for (const std::string& line : picture.board) {
        if (!has_room(board_pitch)) return;
        items.push_back(note_at(at, line, theme.text_size(board_size), theme.ink()));
        at.y() += theme.em(board_pitch);
    }
}

void add_compass(const Lens& lens, const Box& box, const Theme& theme, std::vector<Item>& items) {
    const double arm = 0.3 * box.sizes().x();
    for (const int axis : {0, 1}) {
        const Vector2 way = lens.on_page(Vector3::Unit(axis));
        const Point tip = box.center() + arm * way;
        items.push_back({Item::Role::note, {{{box.center(), tip}, theme.faint_ink(), 1.5 * theme.line}}});
        items.push_back(note_about(tip + theme.em(0.65) * way.normalized(), axis == 0 ? "x" : "y", theme.text_size(1.1),
                                   theme.faint_ink()));
    }
}

Box notice_box(const std::string& notice, const Box& area, const Theme& theme) {
    const double size = theme.text_size(notice_size);
    Vector2 extent = Vector2::Zero();
    for (const std::string& line : lines_of_notice(notice, area, theme))
        extent = {std::max(extent.x(), width_of(line, size)), extent.y() + text_height * size};
    if (extent.y() == 0) return {};
    return grown(box_about({area.center().x(), area.max().y() - theme.em(1) - extent.y() / 2}, extent / 2),
                 theme.em(0.6));
}

void add_notice(const std::string& notice, const Box& area, const Theme& theme, std::vector<Item>& items) {
    const Box box = notice_box(notice, area, theme);
    if (box.isEmpty()) return;
    const double size = theme.text_size(notice_size);
    items.push_back(note_box(box, mixed(theme.tint(Colour::amber), theme.backdrop(), 0.5), theme.ink(Colour::amber),
                             2 * theme.line));
    Point at(box.center().x(), box.min().y() + theme.em(0.6) + text_height * size / 2);
    for (const std::string& line : lines_of_notice(notice, area, theme)) {
        items.push_back(note_about(at, line, size, theme.ink()));
        at.y() += text_height * size;
    }
}

}  // namespace spinlab::figure
