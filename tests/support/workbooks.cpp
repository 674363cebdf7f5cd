#include "tests/support/workbooks.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <stdexcept>

#include "scenes/language/typed_text.hpp"
#include "tests/support/files.hpp"

namespace spinlab::test {

std::string zip_of(const NamedTexts& entries) {
    const TemporaryFolder folder;
    zip_t* archive = zip_open((folder / "made.zip").c_str(), ZIP_CREATE, nullptr);
    if (!archive) throw std::runtime_error("the zip file could not be made");
    for (const auto& [name, content] : entries)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0),
                     ZIP_FL_ENC_UTF_8);
    if (zip_close(archive) != 0) throw std::runtime_error("the zip file could not be written");
    return read_file(folder / "made.zip");
}

std::string workbook_of(const NamedTexts& sheets) {
    NamedTexts entries;
    std::string names;
    std::string links;
    for (int number = 1; const auto& [name, rows] : sheets) {
        names += fmt::format("<sheet name='{}' r:id='id{}'/>", name, number);
        links += fmt::format("<Relationship Id='id{0}' Type='any/worksheet' Target='sheet{0}.xml'/>", number);
        entries.emplace_back(fmt::format("xl/sheet{}.xml", number++),
                             "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
    }
    entries.emplace_back("xl/workbook.xml", "<workbook><sheets>" + names + "</sheets></workbook>");
    entries.emplace_back("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
    return zip_of(entries);
}

std::string sheet_rows(const std::string& table) {
    std::string rows;
    for (const std::string& line : split(table, '\n')) {
        rows += "<row>";
        for (const std::string& cell : split(line, ','))
            rows += c_number(cell) ? "<c><v>" + cell + "</v></c>" : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
        rows += "</row>";
    }
    return rows;
}

}  // namespace spinlab::test
