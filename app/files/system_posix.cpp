#include "app/files/system.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <copyfile.h>
#include <mach-o/dyld.h>
#else
#include <sys/xattr.h>
#endif

#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <memory>
#include <mutex>
#include <string>

namespace spinlab::system {
namespace {

/// A signal handler may read nothing that allocates or locks, hence plain arrays.
struct PendingFile {
    std::atomic<bool> in_use = false;
    std::array<char, 4096> path{};
};
std::array<PendingFile, 4> drafts;
std::mutex drafts_mutex;

extern "C" void remove_drafts_and_die(int signal) {
    for (const PendingFile& draft : drafts) {
        if (draft.in_use) unlink(draft.path.data());
    }
    std::ignore = std::signal(signal, SIG_DFL);
    std::ignore = std::raise(signal);
}

#ifdef __APPLE__
bool copy_access_list(const std::filesystem::path& old, int draft) {
    const int source = open(old.c_str(), O_WRONLY | O_CLOEXEC);
    const bool copied = fcopyfile(source, draft, nullptr, COPYFILE_ACL) == 0 || errno == ENOTSUP;
    close(source);
    return copied;
}
#else
bool copy_access_list(const std::filesystem::path& old, int draft) {
    constexpr const char* name = "system.posix_acl_access";
    constexpr std::size_t longest_attribute = 65536;
    std::string list(longest_attribute, '\0');
    const ssize_t size = getxattr(old.c_str(), name, list.data(), list.size());
    if (size >= 0) return fsetxattr(draft, name, list.data(), static_cast<std::size_t>(size), 0) == 0;
    // The old file has no list, but the draft may have inherited one from the folder.
    return (errno == ENODATA && fremovexattr(draft, name) == 0) || errno == ENODATA || errno == ENOTSUP;
}
#endif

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

std::filesystem::path file_behind(int descriptor) { return "/dev/fd/" + std::to_string(descriptor); }

bool is_device(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
}

bool same_path(const std::filesystem::path& one, const std::filesystem::path& other) { return one == other; }

// The program's own files are flagged close-on-exec, which tells them from those that it was started with.
std::FILE* open_file(const std::filesystem::path& path, Access access) {
    return std::fopen(path.c_str(), std::array{"rbe", "wbe", "wbxe"}.at(static_cast<std::size_t>(access)));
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

bool put_in_place(const std::filesystem::path& draft, const std::filesystem::path& target) {
    return std::rename(draft.c_str(), target.c_str()) == 0;
}

bool copy_access_rights(const std::filesystem::path& old, std::FILE* draft) {
    const int descriptor = fileno(draft);
    struct stat wanted {};
    struct stat given {};
    if (stat(old.c_str(), &wanted) != 0 || fstat(descriptor, &given) != 0) return false;
    // Only a member may give a file to a group. That matters if the group has other rights than everybody else.
    const bool group_matters = (wanted.st_mode & S_IRWXG) >> 3U != (wanted.st_mode & S_IRWXO);
    if (wanted.st_gid != given.st_gid && fchown(descriptor, given.st_uid, wanted.st_gid) != 0 && group_matters)
        return false;
    if (!copy_access_list(old, descriptor)) return false;
    // A memory stick has no modes, and only root may give a file away.
    std::ignore = fchmod(descriptor, wanted.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    std::ignore = fchown(descriptor, wanted.st_uid, static_cast<gid_t>(-1));
    return true;
}

int cause_of_failed_read() { return errno; }

void remove_draft(const std::filesystem::path& draft) { unlink(draft.c_str()); }

std::filesystem::path program_folder() {
#ifdef __APPLE__
    std::array<char, PATH_MAX> path{};
    auto size = static_cast<std::uint32_t>(path.size());
    _NSGetExecutablePath(path.data(), &size);
    return std::filesystem::canonical(path.data()).parent_path();
#else
    return std::filesystem::canonical("/proc/self/exe").parent_path();
#endif
}

bool messages_go_to_terminal() { return isatty(STDERR_FILENO) == 1; }

bool messages_are_lost() { return false; }

void prepare_process() {
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        // One that the caller has us ignore, as nohup does, stays ignored.
        if (std::signal(signal, remove_drafts_and_die) == SIG_IGN) std::ignore = std::signal(signal, SIG_IGN);
    }
}

void remove_if_interrupted(const std::filesystem::path& path) {
    const std::scoped_lock lock(drafts_mutex);
    for (PendingFile& draft : drafts) {
        if (draft.in_use || path.native().size() >= draft.path.size()) continue;
        draft.path[path.native().copy(draft.path.data(), draft.path.size())] = '\0';
        draft.in_use = true;
        return;
    }
}

void keep_if_interrupted(const std::filesystem::path& path) {
    const std::scoped_lock lock(drafts_mutex);
    for (PendingFile& draft : drafts) {
        if (path.native() == draft.path.data()) draft.in_use = false;
    }
}

std::optional<std::string> to_utf8(std::string_view bytes, Encoding encoding) {
    const char* const name = std::array{"UTF-16LE", "UTF-16BE", "CP1252"}.at(static_cast<std::size_t>(encoding));
    iconv_t opened = iconv_open("UTF-8", name);
    if (reinterpret_cast<std::intptr_t>(opened) == -1) throw std::system_error(errno, std::generic_category(), name);
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);
    std::string text;
    std::array<char, 4096> buffer{};
    char* next = const_cast<char*>(bytes.data());  // NOLINT(*-const-cast): iconv only reads it.
    for (std::size_t left = bytes.size(); left > 0;) {
        char* end = buffer.data();
        std::size_t room = buffer.size();
        const bool undefined = iconv(converter.get(), &next, &left, &end, &room) == SIZE_MAX && errno != E2BIG;
        text.append(buffer.data(), end);
        if (!undefined) continue;
        if (encoding != Encoding::windows_1252) return std::nullopt;
        text += "\ufffd";
        ++next;
        --left;
    }
    return text;
}

}  // namespace spinlab::system
