#include "app/files/input_file.hpp"

#include <array>
#include <cerrno>
#include <memory>

#include "app/files/system.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

std::string why_unreadable(int cause) {
    if (cause == EBUSY) return i18n("another program has locked it");
    if (cause == ENETDOWN)
        return i18n("it is kept online, such as in OneDrive, and could not be fetched. Check the connection");
    return std::generic_category().message(cause);
}

}  // namespace

void require_size_within(std::uintmax_t bytes, std::size_t most_bytes, std::string_view file_name) {
    if (bytes <= most_bytes) return;
    throw InputError(i18n("%1 is larger than the limit of %2 MB", {file_name, std::to_string(most_bytes / megabyte)}));
}

std::string read_whole_file(const std::filesystem::path& path, std::size_t most_bytes) {
    const std::string name = path.string();
    const auto unreadable = [&](int cause) {
        return InputError(i18n("cannot read %1: %2", {name, why_unreadable(cause)}));
    };
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) throw InputError(i18n("%1 is a folder, not a file", {name}));
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (!error) require_size_within(size, most_bytes, name);

    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(system::open_file(path, system::Access::read),
                                                               std::fclose);
    if (!file) throw unreadable(errno);
    std::string bytes;
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        bytes.append(block.data(), count);
        require_size_within(bytes.size(), most_bytes, name);  // A pipe does not tell its size.
    }
    if (std::ferror(file.get()) != 0) throw unreadable(system::cause_of_failed_read());
    return bytes;
}

}  // namespace spinlab
