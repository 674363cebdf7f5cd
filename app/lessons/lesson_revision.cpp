#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <sstream>

#include "app/files/text_encoding.hpp"
#include "app/lessons/lesson.hpp"
#include "app/lessons/toml/toml_edit.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab {
namespace {

constexpr auto mechanism_tables = std::to_array<std::string_view>({"sliders", "values", "measures", "parts", "theory"});

/// UTF-8 with the line ends of the old bytes, and with their byte-order mark.
std::string in_the_manner_of(std::string_view old_bytes, std::string text) {
    using namespace std::string_view_literals;
    constexpr std::string_view bom = "\ufeff";
    const auto has = [&](std::string_view piece) { return old_bytes.find(piece) != std::string_view::npos; };
    if (has("\r\n") || has("\r\0\n"sv))
        boost::replace_all(text, "\n", "\r\n");
    else if (!has("\n"))
        boost::replace_all(text, "\n", "\r");
    return old_bytes.starts_with(bom) ? std::string(bom) + text : text;
}

/// The order of a mechanism's parts and sliders changes no motion, so a file need not be rearranged to match it.
std::vector<std::string> lines_in_any_order(const std::string& text) {
    const auto is_header = [](const std::string& line) {
        return std::ranges::any_of(mechanism_tables, [&](std::string_view table) {
            return line == "[" + std::string(table) + "]" || line == "[steps." + std::string(table) + "]";
        });
    };
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        if (line->starts_with('[') && is_header(*line)) std::sort(line + 1, std::find(line, lines.end(), ""));
    }
    return lines;
}

bool has_same_tables(const Recording& one, const Recording& other) {
    return one.table->lines == other.table->lines && is_same_table(*one.table, *other.table) &&
           std::ranges::equal(one.other_trials, other.other_trials, has_same_tables);
}

/// Trials that share a table go on sharing one.
Lesson with_only_first_rows(Lesson lesson) {
    std::map<std::shared_ptr<const Table>, std::shared_ptr<Table>> shortened;
    const auto shorten = [&](Recording& recording) {
        std::shared_ptr<Table>& table = shortened[recording.table];
        if (!table) table = std::make_shared<Table>(*recording.table);
        table->lines.resize(1);
        for (TableColumn& column : table->columns) column.values.resize(1);
        recording.table = table;
    };
    shorten(lesson.recording.value());
    std::ranges::for_each(lesson.recording.value().other_trials, shorten);
    return lesson;
}

/// The texts of both. Rows that they share are left out, since there may be millions.
std::array<std::string, 2> texts_to_compare(const Lesson& one, const Lesson& other) {
    if (one.recording && other.recording && has_same_tables(*one.recording, *other.recording))
        return {lesson_text(with_only_first_rows(one)), lesson_text(with_only_first_rows(other))};
    return {lesson_text(one), lesson_text(other)};
}

}  // namespace

std::optional<std::string> revised_lesson_text(std::string_view old_bytes, const Lesson& lesson) {
    // A change can alter the meaning of lines that it leaves alone, as one of [settings] does for a ghost. The next
    // round then sets those right.
    constexpr int most_rounds = 3;
    std::string bytes(old_bytes);
    try {
        for (int round = 0;; ++round) {
            auto [meant, wanted] = texts_to_compare(parse_unfinished_lesson(bytes, "lesson"), lesson);
            if (meant == wanted || lines_in_any_order(meant) == lines_in_any_order(wanted)) return bytes;
            if (round == most_rounds) return std::nullopt;
            // A file that changes gets the newest format, whichever it had.
            meant.replace(0, meant.find('\n'), "format = 0");
            bytes =
                in_the_manner_of(old_bytes, edited_toml(decoded_text(bytes).value(), std::move(meant), wanted,
                                                        {.key = "duration", .table = "settings"}, mechanism_tables));
        }
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace spinlab
