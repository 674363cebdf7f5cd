#pragma once

#include "app/tables/records.hpp"

namespace spinlab::tables {

/// Adds the columns and rows of one stretch of a file to a table, whose separator is known. Only Logger Pro's files
/// have more than one.
void add_rows(Table& table, const Source& source, const ReadOptions& options, std::size_t most_rows);

}  // namespace spinlab::tables
