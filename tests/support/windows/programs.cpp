#include "tests/support/programs.hpp"

#include <windows.h>

#include <regex>

#include "tests/support/files.hpp"

namespace spinlab::test {
namespace {

/// A backslash is an escape only where it comes before a quotation mark.
std::string as_one_argument(const std::string& word) {
    static const std::regex before_mark(R"re((\\*)")re");
    static const std::regex at_end(R"((\\+)$)");
    return '"' + std::regex_replace(std::regex_replace(word, before_mark, R"($1$1\")"), at_end, "$1$1") + '"';
}

HANDLE inheritable_file(const std::filesystem::path& path, DWORD rights) {
    SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
    return CreateFileW(path.c_str(), rights, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_ALWAYS, 0, nullptr);
}

}  // namespace

Finished run_program(const std::filesystem::path& program, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program.string() + ".exe");
    std::string command;
    for (const std::string& word : arguments) command += as_one_argument(word) + ' ';

    const TemporaryFolder streams;
    STARTUPINFOA start{.cb = sizeof(start),
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = inheritable_file(streams / "in", GENERIC_READ),
                       .hStdOutput = inheritable_file(streams / "out", GENERIC_WRITE),
                       .hStdError = inheritable_file(streams / "err", GENERIC_WRITE)};
    PROCESS_INFORMATION child{};
    const bool started =
        CreateProcessA(nullptr, command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &child);
    for (HANDLE stream : {start.hStdInput, start.hStdOutput, start.hStdError}) CloseHandle(stream);
    if (!started) throw std::runtime_error("cannot run " + program.string());
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hProcess);
    CloseHandle(child.hThread);
    return {static_cast<int>(status), read_file(streams / "out"), read_file(streams / "err")};
}

}  // namespace spinlab::test
