#include "app/figure/apart/cells.hpp"

#include <algorithm>
#include "app/figure/art/forms.hpp"
#include "app/figure/panes/framing.hpp"
#include "app/figure/text/font.hpp"

namespace spinlab::figure {
namespace {

// In units of the usual text's size.
constexpr double title_height = 1.9;
constexpr double largest_equation = 1.25;
/// Of the symbols' size.
constexpr double numbers_share = 0.8;

/// Its focus is its centre of mass.
Picture picture_of_body(const Picture& whole, std::size_t index) {
    const RigidBody& body = whole.bodies.at(index);
    Picture alone{.focus = Shape{.centre = body.drawn_as * body.centre}, .bodies = {{.name = body.name}}};
    for (const Shape& shape : whole.shapes) {
        if (shape.body == index) alone.shapes.emplace_back(shape).body = 0;
    }
    if (!alone.shapes.empty()) alone.arrows = body.free_body(true);
    return alone;
}

Subject subject_of_body(const Subject& whole, std::size_t index) {
    Subject alone{.stage = {.ground = std::nullopt,
                            .follows_focus = true,
                            .is_planar = whole.stage.is_planar,
                            .lean = whole.stage.lean},
                  .has_values = whole.has_values};
    for (const auto& [t, picture] : whole.samples) {
        const Picture& own = alone.samples.emplace_back(Sample{t, picture_of_body(picture, index)}).picture;
        std::vector<Vector3> outline{own.focus->centre};
        for (const Shape& shape : own.shapes) add_outline(shape, outline);
        for (const Arrow& arrow : own.arrows) outline.push_back(arrow.from);
        for (const Vector3& point : outline) alone.stage.landmarks.emplace_back(point - own.focus->centre);
    }
    return alone;
}

double equations_height(std::size_t rows, double size, bool has_values) {
    return static_cast<double>(rows) * size * (text_height + (has_values ? 0.15 + text_height * numbers_share : 0.1));
}

/// The columns and rows in which the cells are nearest to being a little taller than wide.
Eigen::Array2i grid_for(std::size_t count, const Vector2& size) {
    const auto grid = [&](int columns) { return Eigen::Array2i(columns, (static_cast<int>(count) - 1) / columns + 1); };
    const auto side = [&](int columns) {
        return (size.array() / grid(columns).cast<double>() / Eigen::Array2d(1, 1.3)).minCoeff();
    };
    int best = 1;
    for (int columns = 2; columns <= static_cast<int>(count); ++columns)
        best = side(columns) > side(best) ? columns : best;
    return grid(best);
}

/// A small body is shown larger than in the whole, but leaves most of its cell to its arrows.
Lens lens_for(const BodyCell& cell, const Pane& whole) {
    const Pane& pane = cell.pane;
    const Lens fitted =
        Framing(cell.subject, pane.lens, pane.area, pane.arrows, pane.label_size).fitted(grown(pane.area, -4));
    std::vector<Vector3> outline;
    for (const Shape& shape : cell.subject.samples.front().picture.shapes) add_outline(shape, outline);
    const double bulk = std::sqrt(std::abs(area_of(hull_of(fitted.project(outline))))) / pane.area.sizes().minCoeff();
    return fitted.with_pixel(std::max({fitted.pixel(), fitted.pixel() * bulk / 0.26, whole.lens.pixel() / 3}));
}

/// Sets their size, and returns the most that there are at one time.
std::size_t fit_equations(BodyCell& cell, const Subject& whole, const Theme& theme) {
    std::size_t rows = 0;
    cell.equation_size = theme.text_size(largest_equation);
    for (std::size_t i = 0; i < whole.samples.size() && whole.has_equations; i += 4) {
        const std::vector<Equation> equations = cell.equations.at(whole.samples[i].picture);
        rows = std::max(rows, equations.size());
        for (const Equation& equation : equations)
            cell.equation_size = size_to_fit(equation.symbols, cell.equation_size, cell.box.sizes().x() - theme.em(1));
    }
    return rows;
}

}  // namespace

std::vector<BodyCell> cells_for(const Subject& subject, const Box& area, const Pane& whole, const Theme& theme,
                                std::span<const BodyCell> before, bool holds_scales) {
    std::size_t count = subject.apart.size();
    const auto cell_size = [&] { return Vector2(area.sizes().array() / grid_for(count, area.sizes()).cast<double>()); };
    while (count > 1 && (cell_size().array() < theme.em(1) * Eigen::Array2d(10.5, 15)).any()) --count;
    std::vector<std::size_t> bodies(subject.apart.begin(), subject.apart.begin() + static_cast<std::ptrdiff_t>(count));
    const auto place_in_order = [&](std::size_t body) {
        const RigidBody& own = subject.samples.front().picture.bodies[body];
        return whole.lens.project(own.drawn_as * own.centre).x();
    };
    std::ranges::stable_sort(bodies, {}, [&](std::size_t body) { return std::round(place_in_order(body)); });

    const Vector2 size = cell_size();
    const int columns = grid_for(count, area.sizes()).x();
    std::vector<BodyCell> cells;
    std::size_t rows = 1;
    for (int i = 0; const std::size_t body : bodies) {
        const Box box =
            box_at(area.min() + size.cwiseProduct(Eigen::Vector2i(i % columns, i / columns).cast<double>()), size);
        cells.push_back({body, box, subject_of_body(subject, body), {.lens = whole.lens}, {subject.samples, body}});
        rows = std::max(rows, fit_equations(cells.back(), subject, theme));
        ++i;
    }

    const double equation_size = std::min(theme.text_size(largest_equation),
                                          std::floor(0.34 * size.y() / equations_height(rows, 1, subject.has_values)));
    const double below = subject.has_equations ? equations_height(rows, equation_size, subject.has_values) : 0;
    const Vector2 pane_size(size.x(), std::max(1.0, size.y() - theme.em(title_height) - below));
    ArrowSamples arrows;
    for (const BodyCell& cell : cells) {
        for (const Sample& sample : cell.subject.samples) arrows.emplace_back(sample.picture.arrows);
    }
    const ArrowPlan scales = plan_scales(arrows, static_cast<double>(subject.samples.size()),
                                         std::min(0.44 * pane_size.x(), 0.31 * pane_size.y()), theme,
                                         holds_scales && !before.empty() ? &before.front().pane.arrows : nullptr);
    // Each body is seen from the same distance, so that perspective does not tell equal ones apart.
    Camera camera = whole.lens.camera();
    camera.target.setZero();
    for (BodyCell& cell : cells) {
        cell.equation_size = std::min(cell.equation_size, equation_size);
        const Box room = box_at(cell.box.min() + Point(0, theme.em(title_height)), pane_size);
        const double label_size = std::round(std::clamp(pane_size.minCoeff() / 12, theme.em(0.9), theme.em(1.25)));
        cell.pane = {room, Lens(camera, cell.subject.stage, room), label_size, scales};
        cell.pane.lens = lens_for(cell, whole);
        const auto earlier = std::ranges::find(before, cell.body, &BodyCell::body);
        cell.pane.plan(cell.subject, theme, earlier == before.end() ? nullptr : &earlier->pane.labels);
    }
    return cells;
}

void BodyCell::draw(const Subject& whole, const Moment& moment, const Theme& theme, std::vector<Item>& items) const {
    const double width = box.sizes().x() - theme.em(0.6);
    const std::string& name = moment.picture.bodies.at(body).label;
    items.push_back(note_about({box.center().x(), box.min().y() + theme.em(title_height / 2)}, name,
                               size_to_fit(name, theme.em(1.3), width), theme.ink()));
    const Moment alone{{moment.t, picture_of_body(moment.picture, body)}};
    pane.draw(subject, alone, pane.lens.moved(origin_of(subject.stage, alone.picture)), theme, {}, false, items);
    if (!whole.has_equations) return;

    const std::vector<Equation> all = equations.at(moment.picture);
    const double room = box.max().y() - pane.area.max().y();
    const double size = std::min(equation_size, std::floor(room / equations_height(all.size(), 1, whole.has_values)));
    Point at(box.center().x(), pane.area.max().y() + text_height * size / 2);
    for (const auto& [symbols, numbers] : all) {
        items.push_back(note_about(at, symbols, size_to_fit(symbols, size, width), theme.ink()));
        items.back().part = moment.picture.bodies[body].name;
        if (whole.has_values)
            items.push_back(note_about(at + Point(0, 1.2 * size), numbers,
                                       size_to_fit(numbers, numbers_share * size, width), theme.faint_ink()));
        at.y() += equations_height(1, size, whole.has_values);
    }
}

}  // namespace spinlab::figure
