#include "app/lessons/toml/toml_edit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/lessons/toml/toml_changes.hpp"
#include "app/lessons/toml/toml_list.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

struct Splice {
    TextSpan span;
    std::string text;
    /// Of two that go to one place, a header comes last, since it ends the table above it.
    bool has_header = false;
};

std::string spliced(const TomlSource& source, TextSpan within, std::vector<Splice> splices) {
    std::ranges::stable_sort(splices, {},
                             [](const Splice& each) { return std::pair(each.span.begin, each.has_header); });
    std::string text;
    std::size_t done = within.begin;
    for (const Splice& splice : splices) {
        if (splice.span.begin > done) text += source.text({done, splice.span.begin});
        text += splice.text;
        done = std::max(done, splice.span.end);
    }
    if (within.end > done) text += source.text({done, within.end});
    return text;
}

/// The commas of an inline table depend on all that leaves it and joins it, so these are gathered first.
struct InlineChanges {
    std::vector<const toml::node*> removed;
    std::vector<std::string> added;
};

/// How a node of the typed text is reached.
struct TomlPlace {
    /// Its keys from the top, as a header has them.
    std::string path;
    /// Its keys from the nearest header or brace, each with a dot after it.
    std::string dots;
    InlineChanges* in_braces = nullptr;
    /// It is, or lies within, a table whose keys the user has named.
    bool is_named = false;

    [[nodiscard]] TomlPlace below(std::string_view key) const {
        return {fmt::format("{}{}{}", path, path.empty() ? "" : ".", key), fmt::format("{}{}.", dots, key), in_braces,
                is_named};
    }
};

std::pair<const toml::key*, const toml::node*> typed_entry(const toml::table& table, std::string_view key) {
    // The program puts a key in quotes if it is more than a plain word.
    if (key.starts_with('"')) key = key.substr(1, key.size() - 2);
    for (const auto& [name, node] : table) {
        if (lower_case(trimmed(name.str())) == lower_case(key)) return {&name, &node};
    }
    return {};
}

TomlChange take_change(std::vector<TomlChange>& changes, std::string_view key) {
    const auto found = std::ranges::find(changes, key, &TomlChange::key);
    if (found == changes.end()) return {key};
    const TomlChange change = *found;
    changes.erase(found);
    return change;
}

class TomlEditor {
public:
    TomlEditor(const TomlSource& typed, const TomlChanges& changes, MovableKey movable,
               std::span<const std::string_view> named)
        : typed_(typed), changes_(changes), after_(changes.after), movable_(movable), named_(named) {}

    std::string result() {
        edit_table(typed_.root(), changes_.between(&changes_.before.root(), &after_.root()), {});
        return spliced(typed_, typed_.block(typed_.root()), std::move(splices_));
    }

private:
    using Items = std::vector<const toml::node*>;
    using Origins = std::vector<std::optional<std::size_t>>;

    void insert(std::size_t offset, std::string text, bool has_header = false) {
        if (!text.empty()) splices_.push_back({{offset, offset}, std::move(text), has_header});
    }
    void erase(TextSpan span) { splices_.push_back({span}); }

    /// A span of the text as `work` changes it, for use in another place.
    template <typename Work>
    std::string edited_copy(TextSpan within, const Work& work) {
        std::vector<Splice> others = std::exchange(splices_, {});
        work();
        return spliced(typed_, within, std::exchange(splices_, std::move(others)));
    }

    /// False if the typed form cannot hold what is wanted.
    bool edit(const toml::node& node, const toml::node* before, const toml::node& after, const TomlPlace& place) {
        if (changes_.same(before, &after)) return true;
        if (node.is_table() && after.is_table()) {
            std::vector<TomlChange> changes = changes_.between(before, &after);
            // Only the order differs. Braces hold no comments of their own, so they can be written anew.
            if (place.is_named && node.as_table()->is_inline() && changes.empty())
                write_anew(node, after);
            else
                edit_table(*node.as_table(), std::move(changes), place);
            return true;
        }
        const Items items = items_of(node);
        if (after.is_array() && before && before->is_array() && !items.empty() &&
            items.size() == before->as_array()->size()) {
            edit_list(node, *before->as_array(), *after.as_array(), place);
            return true;
        }
        if (typed_.form(node) != TomlForm::value) return false;
        if (after_.form(after) == TomlForm::sections) {
            lift_comments(node);
            return false;
        }
        write_anew(node, after);
        return true;
    }

    /// Repeats the comments within a value above its first line, where they outlast it.
    void lift_comments(const toml::node& node) { insert(typed_.lines(node).begin, comment_lines_within(typed_, node)); }

    void write_anew(const toml::node& node, const toml::node& after) {
        lift_comments(node);
        replace_value(node, after_.as_value(after));
    }

    void replace_value(const toml::node& node, std::string value) {
        TextSpan span = typed_.span(node.source());
        // Comments that have been lined up stay in their column.
        const std::size_t next = typed_.text().find_first_not_of(' ', span.end);
        const bool is_one_line = node.source().begin.line == node.source().end.line && value.find('\n') == value.npos;
        if (is_one_line && typed_.text()[next] == '#' && next > span.end + 1) {
            const std::size_t width = node.source().end.column - node.source().begin.column + next - span.end;
            value = fmt::format("{:<{}} ", value, width - 1);
            span.end = next;
        }
        splices_.push_back({span, std::move(value)});
    }

    void remove(const toml::node& node, const TomlPlace& place) {
        const TomlForm form = typed_.form(node);
        if (form == TomlForm::value) {
            return place.in_braces ? place.in_braces->removed.push_back(&node) : erase(typed_.lines(node));
        }
        if (form == TomlForm::sections) {
            for (const toml::node& item : *node.as_array()) remove(item, place);
            return;
        }
        if (form == TomlForm::section) erase(typed_.with_blank_lines_above(own_lines(*node.as_table())));
        for (const auto& [key, child] : *node.as_table()) remove(child, place);
    }

    /// From a table's header to its last value, with their comments.
    [[nodiscard]] TextSpan own_lines(const toml::table& table) const {
        const Items values = typed_.values_in(table);
        const TextSpan header = &table == &typed_.root() ? TextSpan() : typed_.lines(table);
        return typed_.with_comments({header.begin, values.empty() ? header.end : typed_.lines(*values.back()).end});
    }

    [[nodiscard]] TomlPlace place_below(const TomlPlace& place, const toml::key& key) const {
        TomlPlace below = place.below(typed_.text(typed_.span(key.source())));
        below.is_named = below.is_named || std::ranges::count(named_, lower_case(key.str())) > 0;
        return below;
    }

    /// Makes, and takes out of `changes`, those that rename a key.
    void rename_keys(const toml::table& table, std::vector<TomlChange>& changes, const TomlPlace& place) {
        for (const TomlChange& come : std::vector(changes)) {
            const auto gone =
                std::ranges::find_if(changes, [&](const TomlChange& each) { return changes_.is_renaming(each, come); });
            if (gone == changes.end()) continue;
            const auto [key, node] = typed_entry(table, gone->key);
            if (!node) continue;
            splices_.push_back({typed_.span(key->source()), std::string(come.key)});
            edit(*node, gone->before, *come.after, place_below(place, *key));
            changes.erase(gone);
            take_change(changes, come.key);
        }
    }

    void edit_table(const toml::table& table, std::vector<TomlChange> changes, TomlPlace place) {
        InlineChanges in_braces;
        if (table.is_inline()) place.in_braces = &in_braces;
        if (typed_.form(table) != TomlForm::dotted) place.dots.clear();
        const auto below = [&](const toml::key* key) { return place_below(place, *key); };
        if (place.is_named) rename_keys(table, changes, place);

        if (const auto [key, inner] = typed_entry(table, movable_.table);
            inner && inner->is_table() && typed_entry(*inner->as_table(), movable_.key).second) {
            const TomlChange own = take_change(changes, movable_.table);
            std::vector<TomlChange> inner_changes = changes_.between(own.before, own.after);
            if (const TomlChange moved = take_change(changes, movable_.key); moved.before || moved.after)
                inner_changes.push_back(moved);
            edit_table(*inner->as_table(), std::move(inner_changes), below(key));
        }
        std::vector<TomlChange> additions;
        for (TomlChange change : changes) {
            if (const auto [key, node] = typed_entry(table, change.key); node) {
                if (change.after && edit(*node, change.before, *change.after, below(key))) continue;
                remove(*node, place);
                change.before = nullptr;
            }
            if (change.after) additions.push_back(change);
        }
        add_to(table, additions, place);
        if (table.is_inline()) edit_braces(table, in_braces);
    }

    void add_to(const toml::table& table, const std::vector<TomlChange>& additions, const TomlPlace& place) {
        const Items values = typed_.values_in(table);
        const std::string start = std::string(values.empty() ? "" : typed_.indent(*values.back())) + place.dots;
        std::string lines;
        for (const TomlChange& change : additions) {
            if (place.in_braces)
                place.in_braces->added.push_back(place.dots + new_entry(change));
            else if (has_header(change) && place.dots.empty())
                insert(typed_.block(table).end, new_sections(change, place), true);
            else
                lines += start + new_line(change);
        }
        if (lines.empty()) return;
        if (typed_.form(table) != TomlForm::implied) return insert(own_lines(table).end, lines);
        insert(typed_.with_blank_lines_above(typed_.block(table)).begin, "\n[" + place.path + "]\n" + lines, true);
    }

    void edit_braces(const toml::table& table, const InlineChanges& changes) {
        const Items values = typed_.values_in(table);
        const TextSpan braces = typed_.span(table.source());
        std::size_t end = braces.begin + 1;
        bool has_entry = false;
        bool follows_gap = false;
        for (const toml::node* value : values) {
            const std::size_t start = std::exchange(end, typed_.span(value->source()).end);
            if (std::ranges::count(changes.removed, value) > 0) {
                erase({start, end});
                follows_gap = true;
                continue;
            }
            if (!has_entry && follows_gap) erase({start, typed_.text().find(',', start) + 1});
            has_entry = true;
        }
        for (const std::string& entry : changes.added)
            insert(end, (std::exchange(has_entry, true) ? ", " : " ") + entry);
        if (values.empty() && has_entry && end + 1 == braces.end) insert(end, " ");
    }

    /// A lone [table] counts as a list of one.
    [[nodiscard]] Items items_of(const toml::node& node) const {
        if (!node.is_array()) return typed_.form(node) == TomlForm::section ? Items{&node} : Items();
        Items items;
        for (const toml::node& item : *node.as_array()) items.push_back(&item);
        return items;
    }

    [[nodiscard]] bool has_a_line_for_each_item(const toml::node& list) const {
        if (typed_.form(list) != TomlForm::value) return true;
        return std::ranges::all_of(items_of(list), [&](const toml::node* item) {
            return item->source().begin.column == typed_.indent(*item).size() + 1 &&
                   item->source().end.line < list.source().end.line;
        });
    }

    void edit_list(const toml::node& list, const toml::array& before, const toml::array& after,
                   const TomlPlace& place) {
        const Items items = items_of(list);
        const Origins origins = changes_.origins(before, after);
        const auto edit_item = [&](std::size_t i) { edit(*items[*origins[i]], &before[*origins[i]], after[i], place); };
        bool same_order = items.size() == after.size();
        for (std::size_t i = 0; i < origins.size(); ++i) same_order = same_order && origins[i] == i;
        if (same_order) {
            for (std::size_t i = 0; i < after.size(); ++i) edit_item(i);
        } else if (has_a_line_for_each_item(list)) {
            rearrange_lines(list, after, origins, place, edit_item);
        } else {
            std::vector<ListItem> values;
            for (std::size_t i = 0; i < after.size(); ++i) {
                const std::optional<std::size_t> origin = origins[i];
                values.push_back({origin ? edited_copy(typed_.span(items[*origin]->source()), [&] { edit_item(i); })
                                         : after_.as_value(after[i]),
                                  origin});
            }
            replace_value(list, list_with_comments(typed_, *list.as_array(), values));
        }
    }

    /// As many items as possible stay where they are, and so do the comments that stand apart between them.
    void rearrange_lines(const toml::node& list, const toml::array& after, const Origins& origins,
                         const TomlPlace& place, const std::function<void(std::size_t)>& edit_item) {
        const Items items = items_of(list);
        const bool are_sections = typed_.form(list) != TomlForm::value;
        const auto edit_among_others = [&](std::size_t i) {
            edit_item(i);
            const TextSpan span = typed_.span(items[*origins[i]]->source());
            if (list.is_table()) {
                insert(span.begin + 1, "[");
                insert(span.end, "]");
            }
            if (!are_sections && !trimmed(typed_.text().substr(span.end)).starts_with(',')) insert(span.end, ",");
        };
        const auto whole = [&](std::size_t item) { return typed_.with_blank_lines_above(typed_.block(*items[item])); };
        std::size_t offset = whole(0).begin;
        std::size_t next = 0;
        for (std::size_t i = 0; i < after.size(); ++i) {
            const std::optional<std::size_t> origin = origins[i];
            const bool overtakes = i + 1 < after.size() && origins[i + 1] >= next && origins[i + 1] < origin;
            if (origin >= next && !overtakes) {
                for (; next < *origin; ++next) erase(whole(next));
                edit_among_others(i);
                offset = whole(next++).end;
            } else if (origin) {
                const std::string text = edited_copy(typed_.block(*items[*origin]), [&] { edit_among_others(i); });
                insert(offset, (are_sections ? "\n" : "") + text, true);
            } else if (are_sections) {
                insert(offset, new_section("[[" + place.path + "]]", {.after = &after[i]}, place), true);
            } else {
                insert(offset, fmt::format("{}{},\n", typed_.indent(*items[0]), after_.as_value(after[i])));
            }
        }
        for (; next < items.size(); ++next) erase(whole(next));
    }

    // These write what the typed text lacks. It did without the keys that have not changed, so they are left out.

    [[nodiscard]] bool has_header(const TomlChange& change) const {
        const TomlForm form = after_.form(*change.after);
        return form != TomlForm::value && form != TomlForm::dotted;
    }

    [[nodiscard]] std::string new_entry(const TomlChange& change) const {
        if (!change.before || !change.after->is_table())
            return fmt::format("{} = {}", change.key, after_.as_value(*change.after));
        std::vector<std::string> entries;
        for (const TomlChange& inner : changes_.between(change.before, change.after)) {
            if (inner.after) entries.push_back(new_entry(inner));
        }
        return fmt::format("{} = {{ {} }}", change.key, fmt::join(entries, ", "));
    }

    /// With the remark that the program writes after it.
    [[nodiscard]] std::string new_line(const TomlChange& change) const {
        const bool is_plain = change.starts_line && !change.after->is_table() && !has_header(change);
        return is_plain ? std::string(after_.text(after_.lines(*change.after))) : new_entry(change) + '\n';
    }

    [[nodiscard]] std::string new_section(const std::string& header, const TomlChange& change,
                                          const TomlPlace& place) const {
        std::string lines;
        std::string sections;
        for (const TomlChange& inner : changes_.between(change.before, change.after)) {
            if (!inner.after) continue;
            if (has_header(inner))
                sections += new_sections(inner, place);
            else
                lines += new_line(inner);
        }
        return '\n' + header + '\n' + lines + sections;
    }

    [[nodiscard]] std::string new_sections(const TomlChange& change, const TomlPlace& owner) const {
        const TomlPlace place = owner.below(change.key);
        if (change.after->is_table()) return new_section('[' + place.path + ']', change, place);
        std::string text;
        for (const toml::node& item : *change.after->as_array())
            text += new_section("[[" + place.path + "]]", {.after = &item}, place);
        return text;
    }

    const TomlSource& typed_;
    const TomlChanges& changes_;
    const TomlSource& after_;
    MovableKey movable_;
    std::span<const std::string_view> named_;
    std::vector<Splice> splices_;
};

}  // namespace

std::string edited_toml(std::string typed, std::string before, std::string after, MovableKey movable,
                        std::span<const std::string_view> named) {
    const TomlSource source(std::move(typed));
    const TomlChanges changes{TomlSource(std::move(before)), TomlSource(std::move(after))};
    return TomlEditor(source, changes, movable, named).result();
}

}  // namespace spinlab
