#pragma once

#include "app/tables/records.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::tables {

/// Logger Pro's text export starts each run with this.
inline constexpr std::string_view vernier_signature = "Vernier Format";

class NoNumbers : public InputError {
public:
    explicit NoNumbers(std::string_view file_name) : InputError(i18n("%1 has no rows of numbers", {file_name})) {}
};

struct TableLayout {
    /// With no values yet.
    std::vector<TableColumn> columns;
    std::uint32_t header_line = 0;
    /// From the first row of data on.
    Source rows;
    /// On what was passed over, though it might have been meant as names or data.
    std::vector<std::string> notes;
};

/// Tells titles and notes, the header and the data apart.
[[nodiscard]] TableLayout find_layout(const Source& source, Separator separator);

}  // namespace spinlab::tables
