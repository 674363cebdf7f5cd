#pragma once

// Every call to the operating system that the standard library and Qt do not cover. A port starts here.

#include <cstdio>
#include <filesystem>
#include <optional>

namespace spinlab::system {

/// The descriptor that a path such as /dev/fd/2 stands for. A link to such a path is not followed.
[[nodiscard]] std::optional<int> descriptor_named(const std::filesystem::path& path);

/// As `fopen`. These four set `errno` when they fail.
[[nodiscard]] std::FILE* open_file(const std::filesystem::path& path, const char* mode);
/// Writes on from where a descriptor stands that the program was started with.
[[nodiscard]] std::FILE* open_descriptor(int descriptor);
[[nodiscard]] bool is_writable(const std::filesystem::path& path);
/// Waits until the bytes are on the disk.
[[nodiscard]] bool write_through(std::FILE* file);

[[nodiscard]] bool messages_go_to_terminal();

/// Turns a file that grows past its quota into a failed write, and tidies up after Ctrl+C or a closed pipe.
void handle_signals();
void remove_if_interrupted(const std::filesystem::path& path);
void keep_if_interrupted(const std::filesystem::path& path);

}  // namespace spinlab::system
