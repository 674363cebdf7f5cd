#include "tests/support/files.hpp"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

namespace spinlab::test {
namespace {
namespace fs = std::filesystem;

std::vector<std::string> cells_of(std::string_view line, char separator) {
    std::vector<std::string> cells(1);
    bool quoted = false;
    char last = 0;
    for (const char letter : line) {
        if (letter == '"') quoted = !quoted;
        if (letter == separator && !quoted)
            cells.emplace_back();
        else if (letter != '"' || (quoted && last == '"'))
            cells.back() += letter;
        last = letter;
    }
    return cells;
}

}  // namespace

TemporaryFolder::TemporaryFolder()
    : path_(fs::temp_directory_path() / ("spinlab-test-" + std::to_string(std::random_device()()))) {
    if (!fs::create_directory(path_)) throw std::runtime_error("cannot make " + path_.string());
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::vector<std::string> TemporaryFolder::names() const {
    std::vector<std::string> found;
    for (const auto& entry : fs::directory_iterator(path_)) found.push_back(entry.path().filename().string());
    std::ranges::sort(found);
    return found;
}

std::string read_file(const fs::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

void write_file(const fs::path& path, std::string_view bytes) {
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> pieces(1);
    for (const char letter : text) {
        if (letter == separator)
            pieces.emplace_back();
        else
            pieces.back() += letter;
    }
    return pieces;
}

std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words = split(text, ' ');
    std::erase(words, "");
    return words;
}

std::vector<CsvRow> parse_csv(std::string_view text, char separator) {
    std::vector<std::string> header;
    std::vector<CsvRow> rows;
    for (std::string& line : split(text, '\n')) {
        if (line.ends_with('\r')) line.pop_back();
        if (line.empty()) continue;
        const std::vector<std::string> cells = cells_of(line, separator);
        if (header.empty()) {
            for (const std::string& cell : cells) header.push_back(cell.substr(0, cell.find(" (")));
            continue;
        }
        if (cells.size() != header.size()) throw std::runtime_error("a row does not fit the header: " + line);
        CsvRow& row = rows.emplace_back();
        for (std::size_t i = 0; i < cells.size(); ++i) row[header[i]] = cells[i];
    }
    return rows;
}

}  // namespace spinlab::test
