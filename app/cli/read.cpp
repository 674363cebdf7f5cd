#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/cli/commands.hpp"
#include "app/files/text_encoding.hpp"
#include "app/tables/table.hpp"
#include "scenes/language/printable.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {
namespace {

bool is_ascii(const Table& table) {
    return std::ranges::all_of(table.columns, [](const TableColumn& column) {
        return std::ranges::all_of(column.heading + column.letters, [](unsigned char letter) { return letter < 0x80; });
    });
}

}  // namespace

ReadOptions read_options_from(const FormatArguments& arguments) {
    constexpr std::array<std::string_view, 2> marks{"point", "comma"};
    constexpr std::array<std::string_view, 5> separators{"tab", "semicolon", "comma", "spaces", "none"};
    // The sign itself does as well as its name.
    const auto index_of = [](std::string_view typed, std::string_view signs, std::span<const std::string_view> names,
                             std::string_view unknown) {
        const std::size_t sign = typed.size() == 1 ? signs.find(typed) : std::string_view::npos;
        return sign != std::string_view::npos ? sign : index_of_name(typed, names, unknown);
    };
    ReadOptions options{.sheet = arguments.sheet};
    if (arguments.decimal)
        options.decimal =
            static_cast<DecimalSign>(index_of(*arguments.decimal, ".,", marks, "there is no decimal sign"));
    if (arguments.separator)
        options.separator =
            static_cast<Separator>(index_of(*arguments.separator, "\t;, ", separators, "there is no separator"));
    return options;
}

int clean_table(const ReadArguments& arguments) {
    const Dialect dialect = dialect_from(arguments.table);
    require_distinct({arguments.table.out}, {arguments.file});
    const Table table = read_table(arguments.file, read_options_from(arguments.format));
    OutputFile file(arguments.table.out);
    if (arguments.bom) file.write(utf8_bom);
    write_table(table, dialect, file);
    file.commit();
    for (const std::string& note : table.notes) fmt::print(stderr, "note: {}\n", printable(note));
    if (!arguments.bom && !arguments.table.out.empty() && !is_ascii(table))
        fmt::print(stderr, "spinlab-cli: the table has letters beyond ASCII. If it is for Excel, add --bom\n");
    return 0;
}

}  // namespace spinlab::cli
