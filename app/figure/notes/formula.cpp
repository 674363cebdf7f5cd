#include "app/figure/notes/formula.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include "app/figure/text/font.hpp"

namespace spinlab::figure {
namespace {

std::string replaced(std::string_view text, std::initializer_list<std::pair<const char*, const char*>> changes) {
    std::string changed(text);
    for (const auto& [from, to] : changes) boost::replace_all(changed, from, to);
    return changed;
}

class Typesetter {
public:
    Typesetter(std::string_view tex, Rgba colour) : rest_(tex), colour_(colour) {}

    /// Up to the closing brace, or the end.
    Formula row(double size) {
        constexpr double script_scale = 0.7;
        Formula set;
        while (!rest_.empty() && !skip("}")) {
            if (skip("_"))
                set.append(atom(script_scale * size), 0.2 * size);
            else if (skip("^"))
                set.append(atom(script_scale * size), -0.42 * size);
            else
                set.append(atom(size));
        }
        return set;
    }

private:
    bool skip(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    Formula atom(double size) {
        if (skip("{")) return row(size);
        if (skip("*")) return {.width = 0.16 * size};
        if (skip(" ")) return {.width = 0.25 * size};
        if (skip("\\sqrt")) return root(atom(size), size);
        if (skip("\\frac")) {
            const Formula above = atom(size);
            return fraction(above, atom(size), size);
        }
        return letters(std::round(size));
    }

    // Words such as sin and max stay together, and so are upright. Single letters are symbols.
    Formula letters(double size) {
        std::size_t length = std::min(rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), rest_.size());
        if (length < 3) length = std::min<std::size_t>(1, rest_.size());
        while (length < rest_.size() && (rest_[length] & 0xc0) == 0x80) ++length;
        const std::string text(rest_.substr(0, length));
        rest_.remove_prefix(length);
        return {
            {note_at({0, -text_ascent * size}, text, size, colour_)}, width_of(text, size), 0.76 * size, 0.2 * size};
    }

    [[nodiscard]] Item rule(Polyline points, double size) const {
        return {Item::Role::note, {{std::move(points), colour_, size / 16}}};
    }

    [[nodiscard]] Formula fraction(const Formula& above, const Formula& below, double size) const {
        const double bar = -0.31 * size;
        const double width = std::max(above.width, below.width) + 0.3 * size;
        Formula set{{rule({{0, bar}, {width, bar}}, size)}, width};
        set.insert(above, {(width - above.width) / 2, bar - 0.14 * size - above.descent});
        set.insert(below, {(width - below.width) / 2, bar + 0.18 * size + below.ascent});
        return set;
    }

    [[nodiscard]] Formula root(const Formula& inside, double size) const {
        const double top = -inside.ascent - 0.18 * size;
        const double hook = inside.descent - std::min(0.45 * (inside.descent - top), 0.8 * size);
        const double width = inside.width + 0.95 * size;
        const Polyline sign{{0.05 * size, hook + 0.1 * size},
                            {0.18 * size, hook},
                            {0.4 * size, inside.descent},
                            {0.7 * size, top},
                            {width, top}};
        Formula set{{rule(sign, size)}, width, 0.05 * size - top};
        set.insert(inside, {0.8 * size, 0});
        return set;
    }

    std::string_view rest_;
    Rgba colour_;
};

}  // namespace

void Formula::insert(const Formula& other, const Vector2& shift) {
    for (Item item : other.items) {
        for (Path& path : item.paths) {
            for (Point& point : path.points) point += shift;
        }
        if (item.text) item.text->box.translate(shift);
        items.push_back(std::move(item));
    }
    width = std::max(width, shift.x() + other.width);
    ascent = std::max(ascent, other.ascent - shift.y());
    descent = std::max(descent, other.descent + shift.y());
}

void Formula::append(const Formula& next, double drop) { insert(next, {width, drop}); }

Formula typeset(std::string_view tex, double size, Rgba colour) {
    const std::string bare = replaced(tex, {{" * ", "*"}, {"[", ""}, {"]", ""}});
    return Typesetter(bare, colour).row(size);
}

std::string spoken_formula(std::string_view tex) {
    return replaced(tex, {{"\\frac", ""},
                          {"}{", ") / ("},
                          {"\\sqrt", "√"},
                          {"{", "("},
                          {"}", ")"},
                          {"*", "·"},
                          {"[", ""},
                          {"]", ""},
                          {"_", ""}});
}

}  // namespace spinlab::figure
