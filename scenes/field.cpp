#include "scenes/field.hpp"

#include <algorithm>
#include <tuple>

#include "scenes/language/typed_text.hpp"

namespace spinlab {

const Field* Field::find(std::string_view wanted) const {
    const auto found = std::ranges::find_if(items, [&](const Field& item) { return same_name(item.key, wanted); });
    return found == items.end() ? nullptr : &*found;
}

bool Field::operator==(const Field& other) const {
    return std::tie(key, type, number, text, items) ==
           std::tie(other.key, other.type, other.number, other.text, other.items);
}

}  // namespace spinlab
