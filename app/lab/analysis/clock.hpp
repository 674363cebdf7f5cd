#pragma once

#include <memory>

#include "app/tables/table.hpp"

namespace spinlab {

/// The table with each column of clock times, such as 10:00:01.250, turned into seconds. Throws an InputError if other
/// words stand among them.
[[nodiscard]] std::shared_ptr<const Table> with_clocks_in_seconds(std::shared_ptr<const Table> table,
                                                                  std::string_view file_name);

/// It rises by even steps, within this share of one.
[[nodiscard]] bool ticks_evenly(const TableColumn& column, double jitter);

}  // namespace spinlab
