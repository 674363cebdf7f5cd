#include "app/core/files/system.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <mutex>
#include <string>

namespace spinlab::system {
namespace {

/// A signal handler may read nothing that allocates or locks, hence plain arrays.
struct Draft {
    std::atomic<bool> in_use = false;
    std::array<char, 4096> path{};
};
std::array<Draft, 4> drafts;
std::mutex drafts_mutex;

extern "C" void remove_drafts_and_die(int signal) {
    for (const Draft& draft : drafts) {
        if (draft.in_use) unlink(draft.path.data());
    }
    std::ignore = std::signal(signal, SIG_DFL);
    std::ignore = std::raise(signal);
}

}  // namespace

std::optional<int> descriptor_named(const std::filesystem::path& path) {
    const std::string name = path.filename().string();
    int descriptor = 0;
    const auto [end, fault] = std::from_chars(name.data(), name.data() + name.size(), descriptor);
    if (fault != std::errc() || end != name.data() + name.size()) return std::nullopt;
    std::error_code ignored;
    const bool is_listed = std::filesystem::equivalent(path.parent_path(), "/dev/fd", ignored);
    return is_listed ? std::optional(descriptor) : std::nullopt;
}

// The program's own files are flagged close-on-exec, which tells them from those that it was started with.
std::FILE* open_file(const std::filesystem::path& path, const char* mode) {
    return std::fopen(path.c_str(), (std::string(mode) + 'e').c_str());
}

std::FILE* open_descriptor(int descriptor) {
    if (fcntl(descriptor, F_GETFD) != 0 || (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return nullptr;
    }
    return fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "wb");
}

bool is_writable(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

bool write_through(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

bool messages_go_to_terminal() { return isatty(STDERR_FILENO) == 1; }

void handle_signals() {
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        // One that the caller has us ignore, as nohup does, stays ignored.
        if (std::signal(signal, remove_drafts_and_die) == SIG_IGN) std::ignore = std::signal(signal, SIG_IGN);
    }
}

void remove_if_interrupted(const std::filesystem::path& path) {
    const std::scoped_lock lock(drafts_mutex);
    for (Draft& draft : drafts) {
        if (draft.in_use || path.native().size() >= draft.path.size()) continue;
        draft.path[path.native().copy(draft.path.data(), draft.path.size())] = '\0';
        draft.in_use = true;
        return;
    }
}

void keep_if_interrupted(const std::filesystem::path& path) {
    const std::scoped_lock lock(drafts_mutex);
    for (Draft& draft : drafts) {
        if (path.native() == draft.path.data()) draft.in_use = false;
    }
}

}  // namespace spinlab::system
