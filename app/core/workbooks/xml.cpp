#include "app/core/workbooks/xml.hpp"

#include <expat.h>

#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab::tables {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

struct XmlReading {
    XML_Parser parser;
    const Archive* archive;
    const XmlListener* listener;
    std::string text;
    int depth = 0;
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
        // The parser keeps every open tag.
        constexpr int deepest = 100;
        if (++reading.depth > deepest) reading.archive->refuse_as_damaged(i18n("its tags are nested too deeply"));
        reading.text.clear();
        reading.listener->on_start({local_name(name), attributes});
    });
}

void on_xml_end(void* data, const char* name) {
    guarded(data, [&](XmlReading& reading) {
        --reading.depth;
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
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
    if (!parser) throw std::bad_alloc();
    XmlReading reading{parser.get(), &archive, &listener};
    XML_SetUserData(parser.get(), &reading);
    XML_SetElementHandler(parser.get(), on_xml_start, on_xml_end);
    XML_SetCharacterDataHandler(parser.get(), on_xml_text);
    XML_SetStartDoctypeDeclHandler(parser.get(), on_xml_doctype);
    if (XML_Parse(parser.get(), bytes.data(), static_cast<int>(bytes.size()), XML_TRUE) == XML_STATUS_OK) return;
    if (reading.failure) std::rethrow_exception(reading.failure);
    archive.refuse_as_damaged(in_quotes(entry) + ": " + XML_ErrorString(XML_GetErrorCode(parser.get())));
}

}  // namespace spinlab::tables
