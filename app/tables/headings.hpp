#pragma once

#include "app/tables/records.hpp"

namespace spinlab::tables {

/// The header's rows, cell by cell. The runs and the units may be missing or short.
struct HeaderRows {
    std::vector<std::string> runs;
    std::vector<std::string> names;
    std::vector<std::string> units;
};

/// Such as "m/s" or "(anything)".
[[nodiscard]] bool is_unit(std::string_view cell);

/// One for each name, with no values yet. A column without a name has an empty one. `place` is where the header starts.
[[nodiscard]] std::vector<TableColumn> columns_under(const HeaderRows& header, const Source& place);

}  // namespace spinlab::tables
