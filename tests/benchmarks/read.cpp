#include <fmt/core.h>

#include <cstdlib>

#include "app/tables/table.hpp"
#include "tests/benchmarks/harness.hpp"

namespace spinlab::bench {
namespace {

std::string simulated_recording(Dialect dialect) {
    CsvText text(dialect);
    for (const std::string_view name : {"t (s)", "x (m)", "y (m)", "v (m/s)"}) text.add(name);
    text.end_row();
    for (int row = 0; row < 1'000'000; ++row) {
        const double t = row / 1000.0;
        for (const double value : {t, std::sin(t), std::cos(t), t / 7}) text.add(value);
        text.end_row();
    }
    return text.text();
}

/// It knows the layout and checks nothing.
std::vector<double> numbers_by_strtod(const std::string& text) {
    std::vector<double> numbers;
    numbers.reserve(4'000'000);
    char* end = nullptr;
    for (const char* next = text.c_str() + text.find('\n') + 1; *next != 0; next = end + 1)
        numbers.push_back(std::strtod(next, &end));
    return numbers;
}

}  // namespace

void table_reading() {
    const std::string commas = simulated_recording(Dialect::comma);
    const std::string semicolons = simulated_recording(Dialect::semicolon);
    const double last = 999.999 / 7;
    const auto read = [&](const std::string& text) {
        return std::abs(parse_table(text, "recording").columns.back().values.back() - last);
    };
    fmt::print("A million rows of four numbers, {} MB, from memory\n", commas.size() / megabyte);
    compare("error of last cell",
            {{"Spinlab, commas", [&] { return read(commas); }},
             {"Spinlab, semicolons", [&] { return read(semicolons); }},
             {"a plain strtod loop", [&] { return std::abs(numbers_by_strtod(commas).back() - last); }}});
}

}  // namespace spinlab::bench
