#include "app/core/workbooks/workbook.hpp"

#include <algorithm>
#include <map>

#include "app/core/tables/file_kind.hpp"
#include "app/core/workbooks/xml.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab::tables {
namespace {

constexpr std::size_t most_sheets = 1000;

void require_few_sheets(std::size_t count, std::string_view file_name) {
    if (count > most_sheets)
        throw InputError(i18n("%1 has more than the limit of %2 sheets", {file_name, std::to_string(most_sheets)}));
}

/// A large one is taken to have some, so that it need not be unpacked.
bool has_cells(Archive& archive, const std::string& entry) {
    if (archive.size_of(entry) > 16384) return true;
    bool found = false;
    read_xml(archive, entry,
             {[&](const XmlTag& tag) { found = found || tag.name == "v" || tag.name == "is" || tag.name == "f"; }});
    return found;
}

}  // namespace

Workbook::Workbook(std::string_view bytes, std::string_view file_name) : archive_(bytes, file_name) {
    if (archive_.has("xl/workbook.xml")) {
        find_worksheets();
        return;
    }
    if (lower_case(file_name).ends_with(".xlsx"))
        archive_.refuse_as_damaged(i18n("%1 is missing", {"'xl/workbook.xml'"}));
    find_text_files();
    if (sheets_.empty()) refuse_kind(bytes, file_name);
}

void Workbook::find_worksheets() {
    std::map<std::string, std::string, std::less<>> entries;
    std::string strings;
    std::string styles;
    const auto note_part = [&](const XmlTag& tag) {
        const std::string_view target = tag["Target"];
        const std::string entry = target.starts_with('/') ? std::string(target.substr(1)) : "xl/" + std::string(target);
        if (tag["Type"].ends_with("/worksheet")) entries.emplace(tag["Id"], entry);
        if (tag["Type"].ends_with("/sharedStrings")) strings = entry;
        if (tag["Type"].ends_with("/styles")) styles = entry;
        require_few_sheets(entries.size(), archive_.file_name());
    };
    read_xml(archive_, "xl/_rels/workbook.xml.rels", {note_part});
    const auto note_sheet = [&](const XmlTag& tag) {
        const auto entry = tag.name == "sheet" ? entries.find(tag["id"]) : entries.end();
        const bool is_shown = tag["state"].empty() || tag["state"] == "visible";
        if (entry == entries.end() || !is_shown || tag["name"].starts_with("Metadata ")) return;
        if (has_cells(archive_, entry->second)) sheets_.push_back({std::string(tag["name"]), entry->second});
        entries.erase(entry);
    };
    read_xml(archive_, "xl/workbook.xml", {note_sheet});
    shared_ = read_shared_parts(archive_, strings, styles);
}

void Workbook::find_text_files() {
    for (const std::string& entry : archive_.entries()) {
        const std::string path = "/" + lower_case(entry);
        const bool is_text = path.ends_with(".csv") || path.ends_with(".txt") || path.ends_with(".tsv");
        // phyphox describes the phone under meta/, and macOS adds a hidden twin to each file.
        if (!is_text || path.find("/meta/") != std::string::npos || path.find("/.") != std::string::npos) continue;
        sheets_.push_back({entry.substr(0, entry.rfind('.')), entry});
        require_few_sheets(sheets_.size(), archive_.file_name());
    }
}

std::vector<std::string_view> Workbook::sheet_names() const { return names_of(sheets_); }

std::string Workbook::place_of(std::size_t sheet) const {
    return i18n("%1, sheet %2", {archive_.file_name(), in_quotes(sheets_.at(sheet).name)});
}

SheetText Workbook::text_of(std::size_t sheet) {
    const std::string& entry = sheets_.at(sheet).entry;
    if (shared_) return read_worksheet(archive_, entry, *shared_, place_of(sheet));
    return {table_text(archive_.unpack(entry), place_of(sheet))};
}

}  // namespace spinlab::tables
