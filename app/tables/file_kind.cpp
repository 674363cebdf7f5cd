#include "app/tables/file_kind.hpp"

#include <algorithm>

#include "app/files/text_encoding.hpp"
#include "app/tables/table.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

using Signatures = std::initializer_list<std::string_view>;

/// What a file that is no table tells about itself.
struct Clues {
    std::string_view start;
    std::string name;

    [[nodiscard]] bool starts(Signatures signatures) const {
        return std::ranges::any_of(signatures, [&](std::string_view each) { return start.starts_with(each); });
    }
    [[nodiscard]] bool holds(Signatures signatures) const {
        return std::ranges::any_of(signatures,
                                   [&](std::string_view each) { return start.find(each) != std::string::npos; });
    }
    [[nodiscard]] bool named(Signatures endings) const {
        return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
    }
};

bool is_project_file(const Clues& clues) {
    return clues.named({".trk", ".trz", ".cmbl", ".qmbl", ".gambl", ".ambl", ".vmbl", ".cap", ".spklab", ".phyphox"});
}

constexpr std::string_view compound_signature = "\xd0\xcf\x11\xe0";

/// Excel wraps an encrypted workbook in its old kind of file, whose directory is in UTF-16.
bool wraps_encrypted_workbook(std::string_view bytes) {
    using namespace std::string_view_literals;
    return Clues{bytes}.holds({"E\0n\0c\0r\0y\0p\0t\0e\0d\0P"sv});
}

void require_decoded_size(std::size_t bytes, std::size_t most_bytes, std::string_view file_name) {
    if (bytes <= most_bytes) return;
    throw InputError(i18n("%1 has so many letters outside ASCII that its text may pass the limit of %2 MB",
                          {file_name, std::to_string(most_table_bytes / megabyte)}));
}

}  // namespace

void refuse_kind(std::string_view bytes, std::string_view file_name) {
    const Clues clues{bytes.substr(0, 65536), lower_case(file_name)};
    if (is_project_file(clues) || clues.holds({"org.opensourcephysics", "<phyphox", "<Document>"})) {
        throw InputError(
            i18n("%1 is a lab tool's own project file, not a table. Open it in that tool and export the "
                 "data as CSV or text",
                 {file_name}));
    }
    const bool is_compound = clues.starts({compound_signature});
    if (is_compound && (clues.named({".xlsx", ".xlsm"}) || wraps_encrypted_workbook(bytes))) {
        throw InputError(
            i18n("%1 is encrypted, or is an old workbook under a new name. Open it in Excel, and save it as .xlsx with "
                 "no password",
                 {file_name}));
    }
    if (is_compound || clues.named({".xls", ".xlsb", ".ods", ".numbers"}) ||
        clues.holds({"opendocument.spreadsheet", ".iwa", "<Workbook"})) {
        throw InputError(i18n(
            "%1 is a kind of workbook that Spinlab does not read. Save the sheet as CSV or as .xlsx, and open that",
            {file_name}));
    }
    if (clues.named({".xlsx", ".xlsm"}))
        throw InputError(i18n("%1 is damaged: it does not start as a workbook does", {file_name}));
    if (clues.starts({"PK"})) throw InputError(i18n("%1 is an archive with no CSV or text file in it", {file_name}));
    if (clues.starts({"\x1f\x8b"}))
        throw InputError(i18n("%1 is a compressed archive. Unpack it and open the CSV file inside", {file_name}));
    if (clues.named({".mp4", ".mov", ".m4v", ".avi", ".mkv", ".webm", ".wmv", ".mpg", ".mts", ".3gp"})) {
        throw InputError(
            i18n("%1 is a video, not a table. The free program Tracker can follow a body in it, and export "
                 "its places as a table",
                 {file_name}));
    }
    if (clues.starts({"\x89PNG", "\xff\xd8\xff", "GIF8", "BM", "II*", "RIFF"}) || clues.holds({"<svg", "ftyp"}) ||
        clues.named({".tif", ".tiff"}))
        throw InputError(i18n("%1 is a picture, not a table. Export the numbers as CSV", {file_name}));
    if (clues.starts({"%PDF"}))
        throw InputError(i18n("%1 is a PDF document, not a table. Export the numbers as CSV", {file_name}));
    throw InputError(i18n("%1 is not a table in plain text. Export the numbers as CSV", {file_name}));
}

bool is_archive(std::string_view bytes, std::string_view file_name) {
    const Clues clues{bytes.substr(0, 65536), lower_case(file_name)};
    return clues.starts({"PK\3\4", "PK\5\6"}) && !is_project_file(clues) &&
           !clues.holds({"opendocument.spreadsheet", "Index/Document.iwa"});
}

bool is_old_workbook(std::string_view bytes) {
    return bytes.starts_with(compound_signature) && !wraps_encrypted_workbook(bytes);
}

std::string table_text(std::string_view bytes, std::string_view file_name) {
    const Clues raw{bytes, {}};
    if (raw.starts({"\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "%PDF", "PK\3\4", compound_signature}))
        refuse_kind(bytes, file_name);
    // A byte outside ASCII may become three, and decoding itself must not run out of memory.
    const std::size_t growing = std::ranges::count_if(bytes, [](unsigned char byte) { return byte > 127; });
    require_decoded_size(bytes.size() + 2 * growing, most_table_bytes * 3 / 2, file_name);
    std::optional<std::string> text = decoded_text(bytes);
    if (!text) refuse_kind(bytes, file_name);
    require_decoded_size(text->size(), most_table_bytes, file_name);
    const Clues decoded{trimmed(*text), {}};
    if (decoded.start.empty()) throw InputError(i18n("%1 is empty", {file_name}));
    if (decoded.starts({"<?xml", "<!DOCTYPE", "<!doctype", "<html", "<svg ", "<Document>", "<phyphox", "{\\rtf"}))
        refuse_kind(*text, file_name);
    return std::move(*text);
}

}  // namespace spinlab::tables
