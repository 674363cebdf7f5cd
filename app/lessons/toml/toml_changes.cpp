#include "app/lessons/toml/toml_changes.hpp"

#include <algorithm>
#include <map>

namespace spinlab {
namespace {

/// The share of a table's text that another table has under the same keys. A table within it counts for little
/// however long it is, since one changed value would otherwise outweigh all the words that have been kept.
double share_kept(const TomlChanges& changes, const toml::node& earlier, const toml::node& later) {
    if (!earlier.is_table() || !later.is_table()) return 0;
    constexpr std::size_t most_for_a_table = 24;
    std::size_t kept = 0;
    std::size_t all = 1;
    for (const auto& [key, value] : *earlier.as_table()) {
        std::size_t size = changes.before.as_value(value).size();
        if (value.is_table()) size = std::min(size, most_for_a_table);
        all += size;
        if (changes.same(&value, later.as_table()->get(key))) kept += size;
    }
    return static_cast<double>(kept) / static_cast<double>(all);
}

}  // namespace

bool TomlChanges::same(const toml::node* earlier, const toml::node* later) const {
    return earlier && later ? before.as_value(*earlier) == after.as_value(*later) : earlier == later;
}

std::vector<TomlChange> TomlChanges::between(const toml::node* earlier, const toml::node* later) const {
    static const toml::table empty;
    const toml::table& old_table = earlier && earlier->is_table() ? *earlier->as_table() : empty;
    const toml::table& new_table = later && later->is_table() ? *later->as_table() : empty;
    std::vector<TomlChange> changes;
    for (const auto& [key, node] : TomlSource::entries(new_table)) {
        const toml::node* old_node = old_table.get(*key);
        if (same(old_node, node)) continue;
        changes.push_back({after.text(after.span(key->source())), old_node, node, key->source().begin.column == 1});
    }
    for (const auto& [key, node] : old_table) {
        if (!new_table.contains(key)) changes.push_back({before.text(before.span(key.source())), &node});
    }
    return changes;
}

bool TomlChanges::is_renaming(const TomlChange& gone, const TomlChange& come) const {
    return !gone.after && !come.before &&
           (same(gone.before, come.after) || share_kept(*this, *gone.before, *come.after) > 0.5);
}

std::vector<std::optional<std::size_t>> TomlChanges::origins(const toml::array& earlier,
                                                             const toml::array& later) const {
    std::vector<std::optional<std::size_t>> found(later.size());
    std::vector<bool> taken(earlier.size());
    const auto pair = [&](std::size_t item, std::size_t origin) {
        found[item] = origin;
        taken[origin] = true;
    };

    // An item that is unchanged is known wherever it stands.
    std::multimap<std::string, std::size_t> unpaired;
    for (std::size_t origin = 0; origin < earlier.size(); ++origin)
        unpaired.emplace(before.as_value(earlier[origin]), origin);
    for (std::size_t item = 0; item < later.size(); ++item) {
        const std::string content = after.as_value(later[item]);
        const auto twin = unpaired.lower_bound(content);
        if (twin == unpaired.end() || twin->first != content) continue;
        pair(item, twin->second);
        unpaired.erase(twin);
    }

    // So is a table that has kept more than a third of its text.
    for (std::size_t item = 0; item < later.size(); ++item) {
        if (found[item] || !later[item].is_table()) continue;
        std::pair<double, std::optional<std::size_t>> best{1.0 / 3, std::nullopt};
        for (const auto& [content, origin] : unpaired) {
            const double share = taken[origin] ? 0 : share_kept(*this, earlier[origin], later[item]);
            if (share > best.first) best = {share, origin};
        }
        if (best.second) pair(item, *best.second);
    }

    // Any other item is known only by standing in the place of one that has gone.
    for (std::size_t item = 0, origin = 0; item < later.size(); ++item) {
        if (!found[item] && origin < earlier.size() && !taken[origin]) pair(item, origin);
        if (found[item]) origin = *found[item] + 1;
    }
    return found;
}

}  // namespace spinlab
