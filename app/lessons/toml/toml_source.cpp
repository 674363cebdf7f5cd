#include "app/lessons/toml/toml_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

template <typename Visit>
void for_each_child(const toml::node& node, const Visit& visit) {
    if (const toml::table* table = node.as_table()) {
        for (const auto& [key, child] : *table) visit(child);
    } else if (const toml::array* list = node.as_array()) {
        for (const toml::node& child : *list) visit(child);
    }
}

}  // namespace

TomlSource::TomlSource(std::string text) : text_(std::move(text)) {
    if (!text_.ends_with('\n')) text_ += '\n';
    root_ = parse_toml(text_, "TOML");
    std::size_t letters = 0;
    for (std::size_t start = 0; start < text_.size();) {
        const std::size_t end = text_.find('\n', start) + 1;
        const std::string_view line = trimmed(this->text({start, end}));
        const LineKind kind = line.starts_with('#') ? LineKind::comment : LineKind::content;
        lines_.push_back({start, letters, line.empty() ? LineKind::blank : kind});
        for (; start < end; ++start) {
            if ((text_[start] & 0xc0) == 0x80)
                continuations_.push_back(letters - 1);
            else
                ++letters;
        }
    }
    lines_.push_back({text_.size(), letters, LineKind::blank});
    classify_string_lines(root_);
}

// A line of a long string may look like a comment or a blank line.
void TomlSource::classify_string_lines(const toml::node& node) {
    for_each_child(node, [this](const toml::node& child) { classify_string_lines(child); });
    if (!node.is_string()) return;
    for (std::size_t line = node.source().begin.line; line < node.source().end.line; ++line)
        lines_.at(line).kind = LineKind::content;
}

std::size_t TomlSource::offset_of(toml::source_position position) const {
    const std::size_t letter = lines_.at(position.line - 1).letters + position.column - 1;
    return letter + (std::ranges::lower_bound(continuations_, letter) - continuations_.begin());
}

std::size_t TomlSource::line_at(std::size_t offset) const {
    return std::ranges::lower_bound(lines_, offset, {}, &Line::offset) - lines_.begin();
}

TomlForm TomlSource::form(const toml::node& node) const {
    if (&node == &root_) return TomlForm::section;
    if (const toml::array* list = node.as_array())
        return list->empty() || form(list->front()) == TomlForm::value ? TomlForm::value : TomlForm::sections;
    const toml::table* table = node.as_table();
    if (table == nullptr || table->is_inline()) return TomlForm::value;
    if (text_[offset_of(node.source().begin)] != '[') return TomlForm::dotted;
    bool shares_header = false;
    for_each_child(node,
                   [&](const toml::node& child) { shares_header |= child.source().begin == node.source().begin; });
    return shares_header ? TomlForm::implied : TomlForm::section;
}

TextSpan TomlSource::span(const toml::source_region& region) const {
    return {offset_of(region.begin), offset_of(region.end)};
}

TextSpan TomlSource::lines(const toml::node& node) const {
    return {lines_.at(node.source().begin.line - 1).offset, lines_.at(node.source().end.line).offset};
}

std::string_view TomlSource::indent(const toml::node& node) const {
    const std::string_view line = text(lines(node));
    return line.substr(0, line.find_first_not_of(" \t"));
}

TextSpan TomlSource::lines_within(const toml::node& node) const {
    TextSpan all = lines(node);
    if (form(node) == TomlForm::value) return all;
    for_each_child(node, [&](const toml::node& child) {
        const TextSpan inner = lines_within(child);
        all = {std::min(all.begin, inner.begin), std::max(all.end, inner.end)};
    });
    return all;
}

TextSpan TomlSource::block(const toml::node& node) const {
    return &node == &root_ ? TextSpan{0, text_.size()} : with_comments(lines_within(node));
}

TextSpan TomlSource::with_comments(TextSpan lines) const {
    std::size_t first = line_at(lines.begin);
    while (first > 0 && lines_[first - 1].kind == LineKind::comment) --first;
    std::size_t next = line_at(lines.end);
    while (lines_[next].kind == LineKind::comment) ++next;
    return {lines_[first].offset, lines_[next].kind == LineKind::blank ? lines_[next].offset : lines.end};
}

TextSpan TomlSource::with_blank_lines_above(TextSpan lines) const {
    std::size_t first = line_at(lines.begin);
    while (first > 0 && lines_[first - 1].kind == LineKind::blank) --first;
    return {lines_[first].offset, lines.end};
}

std::vector<const toml::node*> TomlSource::values_in(const toml::table& table) const {
    std::vector<const toml::node*> values;
    for_each_child(table, [&](const toml::node& child) {
        if (form(child) == TomlForm::value) values.push_back(&child);
        if (form(child) == TomlForm::dotted) std::ranges::copy(values_in(*child.as_table()), back_inserter(values));
    });
    std::ranges::sort(values, [](auto* one, auto* other) { return one->source().begin < other->source().begin; });
    return values;
}

std::vector<std::pair<const toml::key*, const toml::node*>> TomlSource::entries(const toml::table& table) {
    std::vector<std::pair<const toml::key*, const toml::node*>> all;
    for (const auto& [key, node] : table) all.emplace_back(&key, &node);
    std::ranges::sort(all, [](const auto& one, const auto& other) {
        return one.first->source().begin < other.first->source().begin;
    });
    return all;
}

std::string TomlSource::as_value(const toml::node& node) const {
    if (form(node) == TomlForm::value) return std::string(text(span(node.source())));
    std::vector<std::string> items;
    if (node.is_array()) {
        for_each_child(node, [&](const toml::node& item) { items.push_back(as_value(item)); });
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    for (const auto& [key, child] : entries(*node.as_table()))
        items.push_back(fmt::format("{} = {}", text(span(key->source())), as_value(*child)));
    return fmt::format("{{ {} }}", fmt::join(items, ", "));
}

}  // namespace spinlab
