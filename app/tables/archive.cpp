#include "app/tables/archive.hpp"

#include <zip.h>

#include <array>

#include "app/tables/table.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {

Archive::Archive(std::string_view bytes, std::string_view file_name)
    : file_name_(file_name), zip_(nullptr, zip_discard) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    if (source) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    const bool lacks_end = zip_error_code_zip(&error) == ZIP_ER_NOZIP;
    const std::string cause = lacks_end ? i18n("its end is missing") : zip_error_strerror(&error);
    zip_error_fini(&error);
    if (zip_) return;
    zip_source_free(source);
    refuse_as_damaged(cause);
}

std::vector<std::string> Archive::entries() const {
    std::vector<std::string> names;
    for (zip_int64_t i = 0, count = zip_get_num_entries(zip_.get(), 0); i < count; ++i) {
        if (const char* name = zip_get_name(zip_.get(), i, 0)) names.emplace_back(name);
    }
    return names;
}

std::string Archive::entry_for(const std::string& part) const {
    const zip_int64_t index = zip_name_locate(zip_.get(), part.c_str(), ZIP_FL_NOCASE);
    const char* name = index < 0 ? nullptr : zip_get_name(zip_.get(), index, 0);
    return name ? name : "";
}

std::size_t Archive::size_of(const std::string& entry) const {
    zip_stat_t facts;
    if (zip_stat(zip_.get(), entry.c_str(), 0, &facts) != 0)
        refuse_as_damaged(i18n("%1 is missing", {in_quotes(entry)}));
    return facts.size;
}

std::string Archive::unpack(const std::string& entry) {
    const std::size_t declared = size_of(entry);
    if (declared > most_table_bytes - unpacked_) refuse_size();
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(zip_.get(), entry.c_str(), 0), zip_fclose);
    if (!file) {
        const int code = zip_error_code_zip(zip_get_error(zip_.get()));
        if (code != ZIP_ER_NOPASSWD && code != ZIP_ER_ENCRNOTSUPP) refuse_as_damaged(zip_strerror(zip_.get()));
        throw InputError(i18n("%1 is encrypted. Unpack it with its password, and open the file inside", {file_name_}));
    }
    std::string bytes;
    bytes.reserve(declared);
    // The declared size may be a lie, and the checksum is only compared at the very end.
    for (std::array<char, 16384> piece{};;) {
        const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size());
        if (count < 0) refuse_as_damaged(zip_file_strerror(file.get()));
        if (count == 0) return bytes;
        unpacked_ += count;
        if (unpacked_ > most_table_bytes) refuse_size();
        bytes.append(piece.data(), count);
    }
}

void Archive::refuse_as_damaged(std::string_view cause) const {
    throw InputError(i18n("%1 is damaged (%2). Save or export it again", {file_name_, cause}));
}

void Archive::refuse_size() const {
    throw InputError(
        i18n("%1 unpacks to more than the limit of %2 MB", {file_name_, std::to_string(most_table_bytes / megabyte)}));
}

}  // namespace spinlab::tables
