#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace spinlab::test {

/// An empty folder that is removed with all that is in it.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::string operator/(std::string_view name) const { return (path_ / name).string(); }
    /// Sorted, with the hidden ones.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::filesystem::path path_;
};

/// Both throw if they fail.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Empty pieces are kept.
[[nodiscard]] std::vector<std::string> split(std::string_view text, char separator);
[[nodiscard]] std::vector<std::string> words_of(std::string_view text);

/// Cells by the name of their column, without its unit.
using CsvRow = std::map<std::string, std::string>;
/// Throws if a row is not as long as the header.
[[nodiscard]] std::vector<CsvRow> parse_csv(std::string_view text, char separator = ',');

}  // namespace spinlab::test
