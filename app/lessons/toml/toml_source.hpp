#pragma once

// Where the keys and values of a TOML text stand in it, from the parser's own source regions.

#include "app/lessons/toml/toml_value.hpp"

namespace spinlab {

/// In bytes, up to but without `end`.
struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
};

enum class TomlForm : std::uint8_t {
    /// It stands after an equals sign or in a list. Inline tables are values too.
    value,
    /// A table that only dotted keys name.
    dotted,
    /// A table with a [header] or a [[header]], or the whole document.
    section,
    /// A table that only the headers of the tables within it name.
    implied,
    /// A list of tables with [[headers]].
    sections
};

class TomlSource {
public:
    /// Takes UTF-8 whose lines end in \n alone, and throws an InputError if it is not TOML.
    explicit TomlSource(std::string text);

    [[nodiscard]] const toml::table& root() const { return root_; }
    /// It always ends with a line's end.
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view text(TextSpan span) const {
        return text().substr(span.begin, span.end - span.begin);
    }

    [[nodiscard]] TomlForm form(const toml::node& node) const;
    /// Of a key, a value or a header.
    [[nodiscard]] TextSpan span(const toml::source_region& region) const;
    /// The whole lines of a value or a header.
    [[nodiscard]] TextSpan lines(const toml::node& node) const;
    /// The blanks with which a value's first line starts.
    [[nodiscard]] std::string_view indent(const toml::node& node) const;
    /// The lines of a node and of all that is within it, with their comments.
    [[nodiscard]] TextSpan block(const toml::node& node) const;
    /// Adds the comment lines that touch these lines. Those that touch the line below them belong to that line.
    [[nodiscard]] TextSpan with_comments(TextSpan lines) const;
    [[nodiscard]] TextSpan with_blank_lines_above(TextSpan lines) const;

    /// The values that a table gives by plain or dotted keys, in the order of the text.
    [[nodiscard]] std::vector<const toml::node*> values_in(const toml::table& table) const;
    /// A table's entries, in the order of the text.
    [[nodiscard]] static std::vector<std::pair<const toml::key*, const toml::node*>> entries(const toml::table& table);
    /// Any node as it could stand after an equals sign.
    [[nodiscard]] std::string as_value(const toml::node& node) const;

private:
    enum class LineKind : std::uint8_t { blank, comment, content };
    struct Line {
        std::size_t offset = 0;
        /// How many letters come before it.
        std::size_t letters = 0;
        LineKind kind = LineKind::content;
    };

    void classify_string_lines(const toml::node& node);
    [[nodiscard]] std::size_t offset_of(toml::source_position position) const;
    [[nodiscard]] std::size_t line_at(std::size_t offset) const;
    [[nodiscard]] TextSpan lines_within(const toml::node& node) const;

    std::string text_;
    toml::table root_;
    /// The last one is empty, and stands for the end of the text.
    std::vector<Line> lines_;
    /// The parser counts letters, not bytes. For each byte that continues a letter, this has that letter's index.
    std::vector<std::size_t> continuations_;
};

}  // namespace spinlab
