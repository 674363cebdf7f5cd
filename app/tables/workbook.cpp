#include "app/tables/workbook.hpp"

#include <algorithm>
#include <map>

#include "app/tables/file_kind.hpp"
#include "app/tables/xml.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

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

/// Where a relationship points, from the folder of the part that has it.
std::string part_at(const std::filesystem::path& folder, std::string_view target) {
    const std::filesystem::path path = target.starts_with('/') ? target.substr(1) : folder / target;
    return path.lexically_normal().generic_string();
}

std::string required_entry(const Archive& archive, const std::string& part) {
    std::string entry = archive.entry_for(part);
    if (entry.empty()) archive.refuse_as_damaged(i18n("%1 is missing", {in_quotes(part)}));
    return entry;
}

/// The part that lists the sheets, if the archive is a workbook.
std::string main_part_of(Archive& archive) {
    std::string part = "xl/workbook.xml";
    const auto note_part = [&](const XmlTag& tag) {
        if (tag["Type"].ends_with("/officeDocument") && lower_case(tag["Target"]).ends_with(".xml"))
            part = part_at({}, tag["Target"]);
    };
    if (const std::string links = archive.entry_for("_rels/.rels"); !links.empty())
        read_xml(archive, links, {note_part});
    return part;
}

}  // namespace

Workbook::Workbook(std::string_view bytes, std::string_view file_name) : archive_(bytes, file_name) {
    const std::string main_part = main_part_of(archive_);
    if (!archive_.entry_for(main_part).empty() || lower_case(file_name).ends_with(".xlsx")) {
        find_worksheets(main_part);
        return;
    }
    find_text_files();
    if (sheets_.empty()) refuse_kind(bytes, file_name);
}

void Workbook::find_worksheets(const std::string& main_part) {
    const std::string main_entry = required_entry(archive_, main_part);
    const std::filesystem::path path(main_part);
    std::map<std::string, std::string, std::less<>> parts;
    std::string strings;
    std::string styles;
    const auto note_part = [&](const XmlTag& tag) {
        const std::string part = part_at(path.parent_path(), tag["Target"]);
        if (tag["Type"].ends_with("/worksheet")) parts.emplace(tag["Id"], part);
        if (tag["Type"].ends_with("/sharedStrings")) strings = part;
        if (tag["Type"].ends_with("/styles")) styles = part;
        require_few_sheets(parts.size(), archive_.file_name());
    };
    const std::string links = part_at(path.parent_path(), "_rels/" + path.filename().string() + ".rels");
    read_xml(archive_, required_entry(archive_, links), {note_part});
    SharedParts shared;
    const auto note_sheet = [&](const XmlTag& tag) {
        if (tag.name == "workbookPr" && tag.is_set("date1904")) shared.counts_from_1904 = true;
        if (tag.name == "calcPr") shared.awaits_calculation = tag.is_set("fullCalcOnLoad");
        const auto part = tag.name == "sheet" ? parts.find(tag["id"]) : parts.end();
        const bool is_shown = tag["state"].empty() || tag["state"] == "visible";
        if (part == parts.end() || !is_shown || is_metadata(tag["name"])) return;
        const std::string entry = required_entry(archive_, part->second);
        if (has_cells(archive_, entry)) sheets_.push_back({std::string(tag["name"]), entry});
        parts.erase(part);
    };
    read_xml(archive_, main_entry, {note_sheet});
    // Missing strings are noticed at the first cell that needs one. Without the styles, a time would pass for a number.
    if (const std::string entry = archive_.entry_for(strings); !entry.empty())
        shared.strings = strings_in(archive_, entry);
    if (!styles.empty()) shared.formats = formats_in(archive_, required_entry(archive_, styles));
    shared_ = std::move(shared);
}

void Workbook::find_text_files() {
    for (const std::string& entry : archive_.entries()) {
        const std::string name = entry.substr(entry.starts_with("./") ? 2 : 0);
        const std::string path = "/" + lower_case(name);
        const bool is_text = path.ends_with(".csv") || path.ends_with(".txt") || path.ends_with(".tsv");
        // phyphox describes the phone under meta/, and macOS adds a hidden twin to each file.
        if (!is_text || path.find("/meta/") != std::string::npos || path.find("/.") != std::string::npos) continue;
        sheets_.push_back({name.substr(0, name.rfind('.')), entry});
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
