#include "app/lessons/toml/toml_value.hpp"

#include <algorithm>
#include <cmath>

#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

std::string kind_of_node(const toml::node& node) {
    if (node.is_string()) return i18n("the text %1", {in_quotes(node.as_string()->get())});
    if (node.is_number()) return i18n("a number");
    if (node.is_boolean()) return i18n("true or false");
    if (node.is_array()) return i18n("a list");
    return node.is_table() ? i18n("a table") : i18n("a date or time");
}

}  // namespace

InputError error_at_line(std::string_view file_name, std::size_t line, std::string_view reason) {
    InputError error(i18n("%1, line %2: %3", {file_name, std::to_string(std::max<std::size_t>(line, 1)), reason}));
    return error;
}

void TomlValue::fail_at(std::size_t line, std::string_view reason) const {
    throw error_at_line(file_name_, line, reason);
}

void TomlValue::fail_for_type(std::string_view wanted) const {
    fail(i18n("%1 must be %2, not %3", {key_, wanted, kind_of_node(*node_)}));
}

const std::string& TomlValue::text() const {
    if (!is_text()) fail_for_type(i18n("text in quotes"));
    return node_->as_string()->get();
}

bool TomlValue::flag() const {
    if (node_->is_boolean()) return node_->as_boolean()->get();
    std::string word;
    if (is_text()) word = lower_case(trimmed(text()));
    if (node_->is_integer()) word = std::to_string(node_->as_integer()->get());
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    fail_for_type(i18n("true or false"));
}

bool TomlValue::is_infinite() const {
    return node_->is_floating_point() && node_->as_floating_point()->get() == std::numeric_limits<double>::infinity();
}

double TomlValue::number(std::string_view unit) const {
    if (is_text()) return with_place([&] { return number_for(key_, text(), unit); });
    if (node_->is_integer()) return static_cast<double>(node_->as_integer()->get());
    if (!node_->is_floating_point()) fail_for_type(i18n("a number"));
    const double value = node_->as_floating_point()->get();
    if (!std::isfinite(value)) fail(i18n("%1 must be a finite number, not %2", {key_, exact(value)}));
    return value;
}

double TomlValue::number_within(Range limits, std::string_view unit) const {
    const double value = number(unit);
    if (value >= limits.low && value <= limits.high) return value;
    fail(i18n("%1 must be from %2 to %3, not %4",
              {key_, brief(limits.low), with_unit(brief(limits.high), unit), brief(value, 15)}));
}

std::size_t TomlValue::whole_number(std::size_t least, std::size_t most) const {
    const double value = number_within({static_cast<double>(least), static_cast<double>(most)});
    if (value != std::round(value)) fail(i18n("%1 must be a whole number, not %2", {key_, brief(value, 15)}));
    return static_cast<std::size_t>(value);
}

std::size_t TomlValue::choice(std::span<const std::string_view> names) const {
    if (!is_text()) fail_for_type(i18n("a name in quotes (%1)", {listed(names)}));
    return with_place([&] { return index_of_name(text(), names, i18n("%1 cannot be", {key_})); });
}

std::vector<TomlValue> TomlValue::items(std::size_t most) const {
    const toml::array* list = node_->as_array();
    if (list == nullptr) return {*this};
    if (list->size() > most) {
        const TomlValue first_too_many((*list)[most], key_, file_name_);
        first_too_many.fail(
            i18n("%1 may have at most %2 entries, not %3", {key_, std::to_string(most), std::to_string(list->size())}));
    }
    std::vector<TomlValue> values;
    for (const toml::node& item : *list) values.emplace_back(item, key_, file_name_);
    return values;
}

const toml::table& TomlValue::table() const {
    if (!node_->is_table()) fail_for_type(i18n("a table of NAME = VALUE"));
    return *node_->as_table();
}

void TomlValue::sort_as_in_file(std::vector<TomlValue>& values) {
    std::ranges::sort(values, [](const TomlValue& one, const TomlValue& other) {
        return one.node_->source().begin < other.node_->source().begin;
    });
}

std::vector<TomlValue> TomlValue::entries() const {
    std::vector<TomlValue> values;
    for (const auto& [name, node] : table()) values.emplace_back(node, name.str(), file_name_);
    sort_as_in_file(values);
    return values;
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
    const std::string wanted = lower_case(key);
    std::vector<TomlValue> found;
    for (const auto& [name, node] : table()) {
        if (lower_case(trimmed(name.str())) == wanted) found.emplace_back(node, name.str(), file_name_);
    }
    sort_as_in_file(found);
    if (found.size() > 1) {
        found[1].fail(
            i18n("%1 is given twice, as %2 and %3", {key, in_quotes(found[0].key_), in_quotes(found[1].key_)}));
    }
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void TomlValue::require_keys_among(const std::vector<std::string_view>& keys) const {
    const std::string unknown = key_.empty() ? i18n("there is no key") : i18n("%1 has no key", {key_});
    for (const TomlValue& entry : entries()) {
        entry.with_place([&] { return index_of_name(entry.key_, {keys.begin(), keys.end()}, unknown); });
    }
}

}  // namespace spinlab
