#include "app/tables/records.hpp"

#include <algorithm>

#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

constexpr std::size_t opening_length = 500;
/// In the order of `Separator`.
constexpr std::string_view separator_letters = "\t;, \n";

}  // namespace

void Source::refuse(std::size_t line, std::string_view fault) const {
    throw InputError(at_line(file_name, line, fault));
}

std::string CsvField::words() const {
    const bool guarded = text.starts_with('\'') && text.find_first_of("=+-@", 1) == 1;
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t i = guarded ? 1 : 0; i < text.size(); ++i) {
        plain += text[i];
        if (quoted && text[i] == '"') ++i;
    }
    return plain;
}

std::size_t Record::extent() const {
    std::size_t count = fields.size();
    while (count > 0 && fields[count - 1].text.empty()) --count;
    return count;
}

std::size_t Record::filled() const {
    return std::ranges::count_if(fields, [](const CsvField& field) { return !field.text.empty(); });
}

bool Record::is_comment() const {
    const std::string_view first = fields.front().text;
    if (first.starts_with("```")) return true;
    // A lone % is a unit, and one in quotes starts a heading.
    if (first.starts_with('%'))
        return !fields.front().quoted && (first.size() > 1 || trimmed(text).find_first_of(",;\t") != 1);
    if (first.empty() && filled() == 1)
        return fields[extent() - 1].text.size() > 1 && fields[extent() - 1].text.starts_with('%');
    if (!first.starts_with('#') || fields.front().quoted) return false;
    const bool capitals = first.find_first_of("abcdefghijklmnopqrstuvwxyz ") == std::string_view::npos;
    return first == "#" ? !text.starts_with("#,") && !text.starts_with("#;") && !text.starts_with("#\t")
                        : !capitals || (fields.size() == 1 && first.size() > 12);
}

RecordReader::RecordReader(const Source& source, Separator separator)
    : source_(source),
      line_(source.first_line),
      separator_(separator_letters[static_cast<std::size_t>(separator)]),
      other_separator_(separator == Separator::spaces ? '\t' : separator_) {}

bool RecordReader::next(Record& record) {
    while (at_ < source_.text.size()) {
        if (source_.text[at_] == '\n') {
            ++at_;
            ++line_;
            continue;
        }
        split(record);
        if (record.extent() > 0) return true;
    }
    return false;
}

void RecordReader::split(Record& record) {
    const std::string_view text = source_.text;
    const std::size_t start = at_;
    record.fields.clear();
    record.onward = {source_.file_name, text.substr(start), line_};
    for (;; ++at_) {
        skip_padding();
        const std::optional<CsvField> quoted = at_ < text.size() && text[at_] == '"' ? quoted_field() : std::nullopt;
        const CsvField field = quoted ? *quoted : plain_field();
        if (record.fields.size() <= most_table_columns)
            record.fields.push_back(field);
        else if (!field.text.empty())
            record.fields.back() = field;
        if (at_ == text.size() || text[at_] == '\n') break;
    }
    record.text = text.substr(start, at_ - start);
}

void RecordReader::skip_padding() {
    const std::string_view text = source_.text;
    while (at_ < text.size() && (text[at_] == ' ' || (text[at_] == '\t' && separator_ != '\t'))) ++at_;
}

bool RecordReader::ends_field(char letter) const {
    return letter == separator_ || letter == '\n' || letter == other_separator_;
}

/// Nothing if the quote is not closed at the end of a cell: it is then a letter like any other.
std::optional<CsvField> RecordReader::quoted_field() {
    const std::string_view text = source_.text;
    std::size_t close = text.find('"', at_ + 1);
    while (close < text.size() - 1 && text[close + 1] == '"') close = text.find('"', close + 2);
    if (close == std::string_view::npos) return std::nullopt;
    std::size_t end = close + 1;
    while (end < text.size() && text[end] == ' ' && separator_ != ' ') ++end;
    if (end < text.size() && !ends_field(text[end])) return std::nullopt;
    const std::string_view inside = text.substr(at_ + 1, close - at_ - 1);
    line_ += static_cast<std::uint32_t>(std::ranges::count(inside, '\n'));
    at_ = end;
    return CsvField{trimmed(inside), true};
}

CsvField RecordReader::plain_field() {
    const std::string_view text = source_.text;
    std::size_t end = at_;
    while (end < text.size() && !ends_field(text[end])) ++end;
    const std::string_view cell = text.substr(at_, end - at_);
    at_ = end;
    return {trimmed(cell), false};
}

std::vector<Record> opening_records(const Source& source, Separator separator) {
    std::vector<Record> records;
    RecordReader reader(source, separator);
    for (Record record; records.size() < opening_length && reader.next(record);) {
        records.push_back(record);
        if (source.text.size() - record.onward.text.size() > 4 * megabyte) break;
    }
    return records;
}

}  // namespace spinlab::tables
