#include "tests/figure/figure_judge.hpp"

#include <algorithm>

#include "app/figure/text/markup.hpp"

namespace spinlab::test {
namespace {

using figure::Figure;
using figure::Item;

/// No line parts them: neither a side of the box, nor the stroke itself.
bool meets(const Vector2& from, const Vector2& to, const figure::Box& box) {
    if (!figure::Box(from.cwiseMin(to), from.cwiseMax(to)).intersects(box)) return false;
    const Vector2 across = left_of(to - from);
    return std::abs(across.dot(box.center() - from)) <= across.cwiseAbs().dot(box.sizes()) / 2;
}

bool touches(const Item& item, const figure::Box& box) {
    if (item.text && item.text->box.intersects(box)) return true;
    if (item.role == Item::Role::backdrop || item.role == Item::Role::note) return false;
    return std::ranges::any_of(item.paths, [&](const figure::Path& path) {
        const std::size_t count = path.stroke != 0 || item.role == Item::Role::arrow ? path.points.size() : 0;
        for (std::size_t i = 0; i < count; ++i) {
            const bool is_last = i + 1 == count && path.style == figure::Path::Style::open;
            const std::size_t next = is_last || path.style == figure::Path::Style::dots ? i : (i + 1) % count;
            if (meets(path.points[i], path.points[next], box)) return true;
        }
        return false;
    });
}

const Item* label_of(const Figure& drawn, const Item& arrow) {
    const auto found = std::ranges::find_if(drawn.items, [&](const Item& item) {
        return item.role == Item::Role::label && item.text && item.part == arrow.part &&
               (item.text->markup == arrow.symbol || item.text->markup.starts_with(arrow.symbol + " = "));
    });
    return found == drawn.items.end() ? nullptr : &*found;
}

void judge_labels(const Figure& drawn, bool is_crowd, Verdict& verdict) {
    for (const Item& item : drawn.items) {
        if (item.role == Item::Role::arrow && !is_crowd && !label_of(drawn, item)) ++verdict.dropped;
        if (item.role != Item::Role::label || !item.text) continue;
        const figure::Box& box = item.text->box;
        ++verdict.labels;
        verdict.in_gaps += item.parts_ink ? 1 : 0;
        verdict.touching +=
            std::ranges::any_of(drawn.items, [&](const Item& other) { return &other != &item && touches(other, box); })
                ? 1
                : 0;
    }
}

void judge_forces(const Figure& drawn, const Picture& picture, Verdict& verdict) {
    std::vector<std::pair<const RigidBody*, const Arrow*>> forces;
    for (const RigidBody& body : picture.bodies) {
        const bool is_in_sight = std::ranges::any_of(
            drawn.items, [&](const Item& item) { return item.role == Item::Role::ink && item.part == body.name; });
        for (const Arrow& load : body.loads) {
            if (is_in_sight && load.quantity == Quantity::force && !load.is_inner && load.value.norm() > 1e-4)
                forces.emplace_back(&body, &load);
        }
    }
    const figure::Box page(Vector2::Constant(80), drawn.size - Vector2::Constant(80));
    for (const auto& [body, force] : forces) {
        if (!arrow_in(drawn, body->name, force->symbol) &&
            page.contains(drawn.lens.project(body->drawn_as * force->from)))
            ++verdict.dropped;
        for (const auto& [other_body, other] : forces) {
            const bool is_pair = (force->value + other->value).norm() < 1e-6 * force->value.norm();
            verdict.namesakes += other != force && other->symbol == force->symbol && !is_pair ? 1 : 0;
        }
    }
}

int hops_between(const Figure& before, const Figure& after) {
    int hops = 0;
    for (const Item& arrow : after.items) {
        const Item* earlier = arrow.role == Item::Role::arrow ? arrow_in(before, arrow.part, arrow.symbol) : nullptr;
        const Item* label = earlier ? label_of(after, arrow) : nullptr;
        const Item* old = label ? label_of(before, *earlier) : nullptr;
        if (!old || !old->text || !label->text) continue;
        const bool keeps_its_look = (span_of(arrow) - span_of(*earlier)).norm() < 0.15 * span_of(arrow).norm();
        const Vector2 carried = arrow.paths.front().points.front() - earlier->paths.front().points.front();
        const Vector2 jump = label->text->box.center() - old->text->box.center() - carried;
        hops += keeps_its_look && jump.norm() > 2 * label->text->size ? 1 : 0;
    }
    return hops;
}

}  // namespace

Verdict& Verdict::operator+=(const Verdict& other) {
    return *this = {labels + other.labels,   touching + other.touching,   in_gaps + other.in_gaps,
                    dropped + other.dropped, namesakes + other.namesakes, hops + other.hops};
}

Verdict judge(std::span<const std::pair<Figure, Picture>> frames) {
    Verdict verdict;
    for (const Figure* before = nullptr; const auto& [drawn, picture] : frames) {
        const bool is_crowd = picture.bodies.size() > 6;
        judge_labels(drawn, is_crowd, verdict);
        if (!is_crowd) judge_forces(drawn, picture, verdict);
        if (before) verdict.hops += hops_between(*before, drawn);
        before = &drawn;
    }
    return verdict;
}

const Item* arrow_in(const Figure& drawn, std::string_view part, std::string_view symbol) {
    const auto found = std::ranges::find_if(drawn.items, [&](const Item& item) {
        return item.role == Item::Role::arrow && item.part == part && item.symbol == symbol;
    });
    return found == drawn.items.end() ? nullptr : &*found;
}

Vector2 span_of(const Item& arrow) {
    const auto head = std::ranges::find(arrow.paths, figure::Path::Style::closed, &figure::Path::style);
    return (head == arrow.paths.end() ? arrow.paths.back() : *head).points.front() - arrow.paths.front().points.front();
}

std::vector<std::string> texts_in(const Figure& drawn) {
    std::vector<std::string> texts;
    for (const Item& item : drawn.items) {
        if (item.text) texts.push_back(figure::plain_text(item.text->markup));
    }
    return texts;
}

}  // namespace spinlab::test
