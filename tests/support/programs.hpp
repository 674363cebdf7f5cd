#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/paths.hpp"

namespace spinlab::test {

struct Finished {
    /// As a shell gives it: 128 plus the signal, if one ended the program.
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a program to its end, with no shell and no input.
[[nodiscard]] Finished run_program(const std::filesystem::path& program, std::vector<std::string> arguments);
[[nodiscard]] inline Finished run_cli(std::vector<std::string> arguments) {
    return run_program(program_path("spinlab-cli"), std::move(arguments));
}

}  // namespace spinlab::test
