#include "app/lessons/toml/toml_list.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spinlab {
namespace {

/// The comments between two items of a list, or between an item and a bracket.
struct ListGap {
    /// The one on the line where the gap starts, with the blanks before it.
    std::string_view beside;
    std::vector<std::string_view> below;
};

// A gap holds no strings, so every # in it starts a comment or lies in one.
ListGap comments_in_gap(std::string_view text) {
    ListGap gap;
    for (std::size_t start = text.find('#'); start != text.npos; start = text.find('#', start)) {
        const std::size_t end = text.find('\n', start);
        if (end == text.find('\n')) {
            const std::size_t first_blank = text.substr(0, start).find_last_not_of(" \t") + 1;
            gap.beside = text.substr(first_blank, end - first_blank);
        } else {
            gap.below.push_back(text.substr(start, end - start));
        }
        start = end;
    }
    return gap;
}

/// One before each item, and one after the last.
std::vector<ListGap> gaps_of_list(const TomlSource& typed, const toml::array& list) {
    const TextSpan whole = typed.span(list.source());
    std::vector<ListGap> gaps;
    std::size_t start = whole.begin;
    for (const toml::node& item : list) {
        const TextSpan span = typed.span(item.source());
        gaps.push_back(comments_in_gap(typed.text({start, span.begin})));
        start = span.end;
    }
    gaps.push_back(comments_in_gap(typed.text({start, whole.end})));
    return gaps;
}

std::string_view without_blanks(std::string_view comment) { return comment.substr(comment.find('#')); }

/// Hands the comments of each item that has gone to the next one, or to the end of the list.
void pass_on_orphans(std::vector<ListGap>& gaps, const std::vector<ListItem>& items) {
    for (std::size_t origin = 0; origin + 1 < gaps.size(); ++origin) {
        if (std::ranges::any_of(items, [&](const ListItem& item) { return item.origin == origin; })) continue;
        std::vector<std::string_view> orphans = std::exchange(gaps[origin].below, {});
        ListGap& next = gaps[origin + 1];
        if (!next.beside.empty()) orphans.push_back(without_blanks(next.beside));
        next.below.insert(next.below.begin(), orphans.begin(), orphans.end());
    }
}

std::string indent_of_items(const TomlSource& typed, const toml::array& list) {
    for (const toml::node& item : list) {
        if (item.source().begin.line > list.source().begin.line) return std::string(typed.indent(item));
    }
    return std::string(typed.indent(list)) + "    ";
}

std::string list_on_one_line(const std::vector<ListItem>& items) {
    std::vector<std::string> texts(items.size());
    std::ranges::transform(items, texts.begin(), &ListItem::text);
    return fmt::format("[{}]", fmt::join(texts, ", "));
}

}  // namespace

std::string list_with_comments(const TomlSource& typed, const toml::array& list, const std::vector<ListItem>& items) {
    std::vector<ListGap> gaps = gaps_of_list(typed, list);
    if (std::ranges::all_of(gaps, [](const ListGap& gap) { return gap.beside.empty() && gap.below.empty(); }))
        return list_on_one_line(items);
    pass_on_orphans(gaps, items);

    const std::string new_line = '\n' + indent_of_items(typed, list);
    std::string text = '[' + std::string(gaps.front().beside);
    bool ends_in_comment = !gaps.front().beside.empty();
    const auto add_comments_below = [&](const ListGap& gap) {
        for (const std::string_view comment : gap.below) text.append(new_line).append(comment);
        ends_in_comment = ends_in_comment || !gap.below.empty();
    };
    for (const ListItem& item : items) {
        const std::optional<std::size_t> origin = item.origin;
        if (origin) add_comments_below(gaps[*origin]);
        if (ends_in_comment || &item != &items.front()) text += new_line;
        const std::string_view beside = origin ? gaps[*origin + 1].beside : "";
        text.append(item.text).append(&item == &items.back() ? "" : ",").append(beside);
        ends_in_comment = !beside.empty();
    }
    add_comments_below(gaps.back());
    if (ends_in_comment) text.append("\n").append(typed.indent(list));
    return text + ']';
}

std::string comment_lines_within(const TomlSource& typed, const toml::node& value) {
    std::string lines;
    if (const toml::table* table = value.as_table()) {
        for (const toml::node* inner : typed.values_in(*table)) lines += comment_lines_within(typed, *inner);
    } else if (const toml::array* list = value.as_array()) {
        const std::vector<ListGap> gaps = gaps_of_list(typed, *list);
        for (std::size_t i = 0; i < gaps.size(); ++i) {
            if (!gaps[i].beside.empty()) lines.append(without_blanks(gaps[i].beside)).append("\n");
            for (const std::string_view comment : gaps[i].below) lines.append(comment).append("\n");
            if (i < list->size()) lines += comment_lines_within(typed, (*list)[i]);
        }
    }
    return lines;
}

}  // namespace spinlab
