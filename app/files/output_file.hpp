#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace spinlab {

/// A file that is written whole or not at all: the bytes go to a neighbour, which takes its place on `commit`. Links
/// are followed, and access rights are kept. Pipes, devices and descriptors such as /dev/stderr are written directly. A
/// failure throws std::runtime_error.
class OutputFile {
public:
    /// No path, or "-", means standard output.
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    [[nodiscard]] auto sink() {
        return [this](std::string_view bytes) { write(bytes); };
    }
    /// Does all that can fail for want of space. With several files, flush each before committing any.
    void flush();
    void commit();

private:
    void discard_draft();
    [[noreturn]] void fail(std::error_code cause) const;
    [[noreturn]] void fail_in_folder(std::error_code cause) const;
    [[noreturn]] void fail_with_errno() const;

    std::filesystem::path path_;
    std::filesystem::path target_;
    std::filesystem::path draft_;
    std::FILE* file_ = nullptr;
};

void write_whole_file(const std::filesystem::path& path, std::string_view bytes);

/// Whether writing to one would replace the other. Standard output counts as the file that it goes to.
[[nodiscard]] bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);

}  // namespace spinlab
