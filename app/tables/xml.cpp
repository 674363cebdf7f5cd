#include "app/tables/xml.hpp"

#include <expat.h>

#include <cstdlib>
#include "app/files/input_file.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

/// The parser keeps each name that it meets, and each tag that is open. A real sheet takes a few megabytes.
thread_local std::size_t xml_memory_left = 0;

void* reallocate_within_limit(void* memory, std::size_t size) {
    if (size > xml_memory_left) return nullptr;
    xml_memory_left -= size;
    return std::realloc(memory, size);  // NOLINT(*-no-malloc): the parser is written in C.
}

constexpr XML_Memory_Handling_Suite limited_memory{
    [](std::size_t size) { return reallocate_within_limit(nullptr, size); }, reallocate_within_limit, std::free};

struct XmlReading {
    XML_Parser parser;
    const Archive* archive;
    const XmlListener* listener;
    std::string text;

    std::exception_ptr failure;
};

/// An exception must not pass through the parser, which is written in C.
template <typename Work>
void guarded(void* data, const Work& work) {
    XmlReading& reading = *static_cast<XmlReading*>(data);
    try {
        if (!reading.failure) work(reading);
    } catch (...) {
        reading.failure = std::current_exception();
        XML_StopParser(reading.parser, XML_FALSE);
    }
}

void on_xml_start(void* data, const char* name, const char** attributes) {
    guarded(data, [&](XmlReading& reading) {
        reading.text.clear();
        reading.listener->on_start({local_name(name), attributes});
    });
}

void on_xml_end(void* data, const char* name) {
    guarded(data, [&](XmlReading& reading) {
        if (reading.listener->on_end) reading.listener->on_end(local_name(name), reading.text);
        reading.text.clear();
    });
}

void on_xml_text(void* data, const char* text, int length) {
    guarded(data, [&](XmlReading& reading) { reading.text.append(text, length); });
}

/// No workbook has one, and the entities that it declares could swell without bound.
void on_xml_doctype(void* data, const char* /*name*/, const char* /*system*/, const char* /*id*/, int /*subset*/) {
    guarded(data, [](XmlReading& reading) { reading.archive->refuse_as_damaged(i18n("it has a DOCTYPE")); });
}

}  // namespace

std::string_view XmlTag::operator[](std::string_view attribute) const {
    for (const char** pair = attributes; *pair; pair += 2) {
        if (local_name(pair[0]) == attribute) return pair[1];
    }
    return {};
}

void read_xml(Archive& archive, const std::string& entry, const XmlListener& listener) {
    const std::string bytes = archive.unpack(entry);
    xml_memory_left = 32 * megabyte;
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(
        XML_ParserCreate_MM(nullptr, &limited_memory, nullptr), XML_ParserFree);
    if (!parser) throw std::bad_alloc();
    XmlReading reading{parser.get(), &archive, &listener};
    XML_SetUserData(parser.get(), &reading);
    XML_SetElementHandler(parser.get(), on_xml_start, on_xml_end);
    XML_SetCharacterDataHandler(parser.get(), on_xml_text);
    XML_SetStartDoctypeDeclHandler(parser.get(), on_xml_doctype);
    for (std::string_view rest = bytes;;) {
        const std::string_view piece = rest.substr(0, megabyte);
        rest.remove_prefix(piece.size());
        if (XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), rest.empty() ? 1 : 0) !=
            XML_STATUS_OK)
            break;
        if (rest.empty()) return;
    }
    if (reading.failure) std::rethrow_exception(reading.failure);
    const XML_Error error = XML_GetErrorCode(parser.get());
    archive.refuse_as_damaged(
        in_quotes(entry) + ": " +
        (error == XML_ERROR_NO_MEMORY ? i18n("its tags are like no workbook's") : XML_ErrorString(error)));
}

}  // namespace spinlab::tables
