#pragma once

// Every call to the operating system that the standard library and Qt do not cover. system_posix.cpp and
// system_windows.cpp each define all of them.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

namespace spinlab::system {

/// Comes first in `main`. Afterwards the standard streams carry UTF-8 unchanged, a file that grows past its quota is a
/// failed write, and Ctrl+C or a closed pipe tidies up.
void prepare_process();
void remove_if_interrupted(const std::filesystem::path& path);
void keep_if_interrupted(const std::filesystem::path& path);

/// The one that holds the running program.
[[nodiscard]] std::filesystem::path program_folder();
[[nodiscard]] bool messages_go_to_terminal();
/// A window on Windows has no standard error, unless it was started from a console.
[[nodiscard]] bool messages_are_lost();

/// The descriptor that a path such as /dev/fd/2 stands for. A link to such a path is not followed.
[[nodiscard]] std::optional<int> descriptor_named(const std::filesystem::path& path);
/// A path of whatever the descriptor writes to.
[[nodiscard]] std::filesystem::path file_behind(int descriptor);
/// Such as /dev/null, NUL or a named pipe.
[[nodiscard]] bool is_device(const std::filesystem::path& path);
/// For two absolute paths of files that are not there yet.
[[nodiscard]] bool same_path(const std::filesystem::path& one, const std::filesystem::path& other);

enum class Access : std::uint8_t { read, write_device, create };

/// These six set `errno` when they fail: to EBUSY if another program holds the file, and to ENETDOWN if it is kept
/// online and cannot be fetched.
[[nodiscard]] std::FILE* open_file(const std::filesystem::path& path, Access access);
/// Writes on from where a descriptor stands that the program was started with.
[[nodiscard]] std::FILE* open_descriptor(int descriptor);
[[nodiscard]] bool is_writable(const std::filesystem::path& path);
/// Waits until the bytes are on the disk.
[[nodiscard]] bool write_through(std::FILE* file);
/// Renames, whether or not the target is there.
[[nodiscard]] bool put_in_place(const std::filesystem::path& draft, const std::filesystem::path& target);
/// Sees to it that the draft, once it is in place, is open to the same people as the old file.
[[nodiscard]] bool copy_access_rights(const std::filesystem::path& old, std::FILE* draft);

/// The `errno` of the read that has just failed, in the same terms.
[[nodiscard]] int cause_of_failed_read();
void remove_draft(const std::filesystem::path& draft);

enum class Encoding : std::uint8_t { utf16_little_endian, utf16_big_endian, windows_1252 };

/// Nothing, if the bytes are not UTF-16. A byte that Windows-1252 does not define becomes U+FFFD.
[[nodiscard]] std::optional<std::string> to_utf8(std::string_view bytes, Encoding encoding);

}  // namespace spinlab::system
