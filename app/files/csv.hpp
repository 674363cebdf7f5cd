#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "scenes/scene.hpp"

namespace spinlab {

/// Commas with decimal points, or semicolons with decimal commas.
enum class Dialect : std::uint8_t { comma, semicolon };

/// Such as "a (m/s^2)". Units are plain ASCII, which a spreadsheet shows rightly whatever encoding it assumes.
[[nodiscard]] std::string heading(std::string_view name, std::string_view unit);

/// Builds rows of a table in memory.
class CsvText {
public:
    explicit CsvText(Dialect dialect) : dialect_(dialect) {}

    /// The shortest text that reads back as the same number.
    void add(double number);
    /// Text that a spreadsheet would take for a formula gets an apostrophe before it.
    void add(std::string_view text);
    void add_blank();
    void add_cells(std::span<const Cell> cells);
    void add_headings(std::span<const Column> columns);
    void end_row();

    [[nodiscard]] const std::string& text() const { return text_; }
    void clear() { text_.clear(); }

private:
    Dialect dialect_;
    std::string text_;
    bool row_started_ = false;
};

}  // namespace spinlab
