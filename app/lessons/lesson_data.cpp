#include "app/lessons/lesson_data.hpp"

#include <algorithm>
#include <limits>

#include "app/files/text_encoding.hpp"
#include "app/lessons/recording/trials.hpp"
#include "app/lessons/toml/toml_text.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

constexpr std::size_t most_matches = 100;
constexpr std::size_t most_left_out = 10'000;

TomlValue required_key(const TomlValue& table, std::string_view key) {
    const auto value = table.find(key);
    if (!value) table.fail(i18n("%1 is missing from %2", {key, table.key()}));
    return *value;
}

std::string text_at(const TomlValue& table, std::string_view key, const std::string& otherwise = {}) {
    const auto value = table.find(key);
    return value ? value->text() : otherwise;
}

/// Numbers stand in one text, since a TOML list of millions takes many seconds and gigabytes to parse.
std::vector<double> numbers_in(const TomlValue& list, std::size_t most) {
    const auto is_gap = [](char letter) { return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r'; };
    const std::string_view text = list.text();
    // Counting is much quicker than reading, so too many are refused first.
    std::size_t count = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!is_gap(text[i]) && (i == 0 || is_gap(text[i - 1]))) ++count;
    }
    if (count > most) list.fail(i18n("%1 holds too many numbers", {list.key()}));
    std::vector<double> numbers;
    numbers.reserve(count);
    for (auto start = std::ranges::find_if_not(text, is_gap); start != text.end();) {
        const std::string_view word(start, std::find_if(start, text.end(), is_gap));
        const std::optional<double> plain = c_number(word);
        numbers.push_back(plain ? *plain : list.with_place([&] { return number_for(list.key(), word); }));
        start = std::find_if_not(start + std::ssize(word), text.end(), is_gap);
    }
    return numbers;
}

TableColumn column_in(const TomlValue& table, std::size_t most_rows) {
    table.require_keys_among({"heading", "name", "unit", "run", "values", "words"});
    TableColumn column{
        .name = required_key(table, "name").text(), .unit = text_at(table, "unit"), .run = text_at(table, "run")};
    column.heading = text_at(table, "heading", heading(column.name, column.unit));
    const auto words = table.find("words");
    if (!words) {
        column.values = numbers_in(required_key(table, "values"), most_rows);
        return column;
    }
    if (table.find("values")) words->fail(i18n("a column has values or words, not both"));
    for (const TomlValue& word : words->items(most_rows)) {
        column.letters += word.text();
        column.word_ends.push_back(static_cast<std::uint32_t>(column.letters.size()));
    }
    column.values.assign(column.word_ends.size(), std::numeric_limits<double>::quiet_NaN());
    return column;
}

Table table_in(const TomlValue& data) {
    Table table;
    const std::vector<TomlValue> items = required_key(data, "columns").items(most_table_columns);
    for (const TomlValue& item : items) {
        const TableColumn& column = table.columns.emplace_back(column_in(item, most_table_cells / items.size()));
        const std::size_t rows = table.columns.front().values.size();
        if (column.values.size() != rows) {
            item.fail(i18n("this column has %1 rows, but the first has %2. Write nan for a blank",
                           {std::to_string(column.values.size()), std::to_string(rows)}));
        }
        if (!column.run.empty() && std::ranges::count(table.runs, column.run) == 0) table.runs.push_back(column.run);
    }
    if (items.empty() || table.columns.front().values.empty()) data.fail(i18n("the data have no rows"));
    const std::size_t rows = table.columns.front().values.size();
    if (const auto lines = data.find("lines")) {
        for (const double line : numbers_in(*lines, rows)) {
            if (!(line >= 1 && line <= most_table_bytes)) lines->fail(i18n("%1 is no line of a file", {brief(line)}));
            table.lines.push_back(static_cast<std::uint32_t>(line));
        }
    }
    while (table.lines.size() < rows) table.lines.push_back(table.lines.empty() ? 1 : table.lines.back() + 1);
    return table;
}

std::size_t column_number(const TomlValue& value, const Table& table) {
    return value.whole_number(1, table.columns.size()) - 1;
}

std::string unit_in(const TomlValue& value, std::string_view scene_unit) {
    const std::vector<std::string_view> units = units_for(scene_unit);
    const auto meant = unit_meant(value.text(), scene_unit);
    return std::string(meant ? *meant : units[value.choice(units)]);
}

Match match_in(const TomlValue& item, const Table& table, const Scene& scene) {
    item.require_keys_among({"column", "data", "with", "unit", "zero", "reversed"});
    std::vector<Column> columns = scene.all_columns();
    std::erase_if(columns, [](const Column& column) { return !column.words.empty(); });
    const Column& column = columns[required_key(item, "column").choice(names_of(columns))];
    Match match{column.name, {column_number(required_key(item, "data"), table)}};
    match.unit = unit_meant(table.columns[match.data.index].unit, column.unit).value_or(column.unit);
    if (const auto value = item.find("with")) match.data.with = column_number(*value, table);
    if (const auto value = item.find("unit")) match.unit = unit_in(*value, column.unit);
    if (const auto value = item.find("zero")) match.zero = value->number(match.unit);
    if (const auto value = item.find("reversed")) match.reversed = value->flag();
    return match;
}

void read_lab_choices(const TomlValue& table, const Topic& topic, Recording& recording) {
    if (const auto value = table.find("scale")) {
        value->require_keys_among({"pixels", "length", "error"});
        const auto error = value->find("error");
        const PixelScale scale{required_key(*value, "pixels").number("px"), required_key(*value, "length").number("m"),
                               error ? error->number("m") : 0};
        value->with_place([&] { recording.choose_scale(scale); });
    }
    if (const auto value = table.find("stopwatch")) recording.is_by_stopwatch = value->flag();
    const std::size_t count = recording.table->rows();
    if (const auto rows = table.find("left_out")) {
        for (const TomlValue& row : rows->items(std::min(count, most_left_out)))
            recording.set_left_out(row.whole_number(1, count) - 1, true);
    }
    if (const auto errors = table.find("errors")) {
        for (const TomlValue& entry : errors->entries()) {
            const Setting* setting = entry.with_place([&] { return &setting_named(topic, entry.key()); });
            const double error = entry.number(setting->unit);
            entry.with_place([&] { recording.choose_error(*setting, error); });
        }
    }
}

std::string lab_choice_lines(const Recording& recording, const Topic& topic) {
    std::string text;
    if (const std::optional<PixelScale>& scale = recording.scale) {
        text +=
            toml_line("scale", "{ pixels = " + toml_number(scale->pixels) + ", length = " + toml_number(scale->length) +
                                   ", error = " + toml_number(scale->length_error) + " }");
    }
    if (recording.is_by_stopwatch) text += toml_line("stopwatch", toml_flag(true));
    std::string rows;
    for (const std::size_t row : recording.left_out) rows += (rows.empty() ? "" : ", ") + std::to_string(row + 1);
    if (!rows.empty()) text += toml_line("left_out", "[" + rows + "]");
    std::string errors;
    for (const auto& [name, error] : recording.errors) {
        // An edit may have taken the slider away.
        if (topic.find_setting(name)) errors += (errors.empty() ? "" : ", ") + name + " = " + toml_number(error);
    }
    return errors.empty() ? text : text + toml_line("errors", "{ " + errors + " }");
}

/// Ten to a line.
template <typename Write>
std::string in_lines(std::size_t count, const Write& write) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += write(i) + (i % 10 == 9 || i + 1 == count ? '\n' : ' ');
    return text;
}

std::string column_section(const TableColumn& column, const std::string& path) {
    std::string text = "\n[[" + path + ".columns]]\n" + toml_line("name", toml_text(column.name));
    if (!column.unit.empty()) text += toml_line("unit", toml_text(column.unit));
    if (!column.run.empty()) text += toml_line("run", toml_text(column.run));
    if (column.heading != heading(column.name, column.unit)) text += toml_line("heading", toml_text(column.heading));
    const auto word = [&](std::size_t row) { return toml_text(column.word(row)) + ','; };
    const auto value = [&](std::size_t row) {
        return is_blank(column.values[row]) ? "nan" : exact(column.values[row]);
    };
    if (column.holds_words()) return text + "words = [\n" + in_lines(column.values.size(), word) + "]\n";
    return text + "values = '''\n" + in_lines(column.values.size(), value) + "'''\n";
}

std::string match_section(const Match& match, const std::string& path) {
    std::string text = "\n[[" + path + ".matches]]\n" + toml_line("column", toml_text(match.column)) +
                       toml_line("data", std::to_string(match.data.index + 1));
    if (match.data.with) text += toml_line("with", std::to_string(*match.data.with + 1));
    return text + toml_line("unit", toml_text(match.unit)) + toml_line("zero", toml_number(match.zero)) +
           toml_line("reversed", toml_flag(match.reversed));
}

/// Those at the end that just count on are left out.
std::string lines_line(const std::vector<std::uint32_t>& lines) {
    std::size_t count = lines.size();
    while (count > 1 && lines[count - 1] == lines[count - 2] + 1) --count;
    const std::string text = in_lines(count, [&](std::size_t row) { return std::to_string(lines[row]); });
    return toml_line("lines", toml_text(trimmed(text)));
}

Recording trial_in(const TomlValue& table, const Scene& scene, const std::shared_ptr<const Table>& data) {
    const auto time = table.find("time");
    Recording recording =
        with_time({.name = text_at(table, "name", "data"), .table = data}, time ? column_number(*time, *data) : 0);
    if (const auto value = table.find("run"))
        recording.run = value->whole_number(1, std::max<std::size_t>(data->runs.size(), 1)) - 1;
    if (const auto value = table.find("time_unit")) recording.time_unit = unit_in(*value, "s");
    if (const auto value = table.find("time_zero")) recording.time_zero = value->number(recording.time_unit);
    recording.time_zero_is_guessed = false;
    if (const auto value = table.find("stretch")) {
        const std::vector<TomlValue> ends = value->items(2);
        if (ends.size() != 2) value->fail(i18n("stretch must be two times, as in [0.5, 2]"));
        recording.stretch = {ends[0].number(recording.time_unit), ends[1].number(recording.time_unit)};
    }
    if (const auto matches = table.find("matches")) {
        for (const TomlValue& item : matches->items(most_matches))
            recording.matches.push_back(match_in(item, *data, scene));
    }
    read_lab_choices(table, scene, recording);
    return recording;
}

std::string choice_lines(const Recording& recording, const Topic& topic) {
    // A file's name need not be UTF-8, but a lesson must be.
    std::string text = toml_line("name", toml_text(decoded_text(recording.name).value_or("data")));
    if (!recording.table->runs.empty()) text += toml_line("run", std::to_string(recording.run + 1));
    text +=
        toml_line("time", std::to_string(recording.time + 1)) + toml_line("time_unit", toml_text(recording.time_unit));
    text += toml_line("time_zero", toml_number(recording.time_zero));
    text += toml_line("stretch",
                      "[" + toml_number(recording.stretch.low) + ", " + toml_number(recording.stretch.high) + "]");
    return text + lab_choice_lines(recording, topic);
}

std::string table_sections(const Recording& recording, const Topic& topic, const std::string& path, bool with_table) {
    std::string text = with_table ? lines_line(recording.table->lines) : "";
    const std::vector<Column> columns = as_scene(topic)->all_columns();
    for (const Match& match : recording.matches) {
        // An edit may have taken the column away.
        if (std::ranges::count(columns, match.column, &Column::name) > 0) text += match_section(match, path);
    }
    if (!with_table) return text;
    for (const TableColumn& column : recording.table->columns) text += column_section(column, path);
    return text;
}

}  // namespace

Recording read_recording(const TomlValue& table, const Topic& topic) {
    if (!as_scene(topic)) table.fail(i18n("nothing moves in this scene, so it takes no data"));
    const auto others = table.find("trials");
    const std::vector<TomlValue> items = others ? others->items(most_trials - 1) : std::vector<TomlValue>();
    table.require_keys_among({"name", "run", "time", "time_unit", "time_zero", "stretch", "scale", "left_out", "errors",
                              "stopwatch", "lines", "matches", "columns", "trial", "trials"});
    Recording recording = trial_in(table, *as_scene(topic), std::make_shared<const Table>(table_in(table)));
    for (const TomlValue& item : items) {
        item.require_keys_among({"name", "run", "time", "time_unit", "time_zero", "stretch", "scale", "left_out",
                                 "stopwatch", "lines", "matches", "columns"});
        const auto own = item.find("columns") ? std::make_shared<const Table>(table_in(item)) : recording.table;
        recording.other_trials.push_back(trial_in(item, *as_scene(topic), own));
    }
    if (const auto value = table.find("trial")) recording.trial = value->whole_number(1, items.size() + 1) - 1;
    return recording;
}

std::string data_section(const Recording& recording, const Topic& topic) {
    std::string text = "\n[data]\n" + choice_lines(recording, topic);
    if (recording.trial > 0) text += toml_line("trial", std::to_string(recording.trial + 1));
    text += table_sections(recording, topic, "data", true);
    for (const Recording& other : recording.other_trials) {
        text += "\n[[data.trials]]\n" + choice_lines(other, topic) +
                table_sections(other, topic, "data.trials", other.table != recording.table);
    }
    return text;
}

}  // namespace spinlab
