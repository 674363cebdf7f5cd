#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <locale>
#include <mutex>
#include <set>

#include "app/files/system.hpp"

namespace spinlab::system {
namespace {
namespace fs = std::filesystem;

std::mutex drafts_mutex;
std::set<fs::path> drafts;
UINT console_code_page = 0;

/// Windows takes a path of 260 characters or more only in this form, unless an administrator has lifted the limit.
std::wstring of_any_length(const fs::path& path) {
    std::wstring whole(32768, L'\0');
    whole.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(whole.size()), whole.data(), nullptr));
    if (whole.size() < MAX_PATH || whole.starts_with(LR"(\\?\)")) return path.native();
    return whole.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + whole.substr(1) : LR"(\\?\)" + whole;
}

bool is_there(const std::wstring& path) { return GetFileAttributesW(path.c_str()) != INVALID_FILE_ATTRIBUTES; }

void restore_console() { SetConsoleOutputCP(console_code_page); }

/// Windows calls this on a thread of its own, and then ends the program.
BOOL WINAPI tidy_up(DWORD /*event*/) {
    const std::scoped_lock lock(drafts_mutex);
    for (const fs::path& draft : drafts) remove_draft(draft);
    restore_console();
    return FALSE;
}

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

bool is_connected(std::FILE* stream) {
    return _fileno(stream) >= 0 && GetFileType(handle_of(_fileno(stream))) != FILE_TYPE_UNKNOWN;
}

/// The ERROR_CLOUD_FILE_ codes of a provider that is not running, not signed in, offline or too slow.
bool is_cloud_error(DWORD error) {
    constexpr std::array<DWORD, 8> codes{362, 386, 388, 389, 393, 398, 404, 426};
    return std::ranges::count(codes, error) > 0;
}

void set_errno_from(DWORD error) {
    if (is_cloud_error(error)) {
        errno = ENETDOWN;
        return;
    }
    switch (error) {
        case ERROR_UNABLE_TO_REMOVE_REPLACED:
        case ERROR_UNABLE_TO_MOVE_REPLACEMENT:
        case ERROR_UNABLE_TO_MOVE_REPLACEMENT_2:
        case ERROR_SHARING_VIOLATION:
        case ERROR_LOCK_VIOLATION:
        case ERROR_USER_MAPPED_FILE:
            errno = EBUSY;
            break;
        default:
            const std::error_condition cause = std::system_category().default_error_condition(static_cast<int>(error));
            errno = cause.category() == std::generic_category() ? cause.value() : EIO;
    }
}

/// It shares everything, so that a file which Excel has open can be read, and a draft can be removed while it is open.
HANDLE open_handle(const fs::path& path, DWORD rights, DWORD disposition) {
    HANDLE handle =
        CreateFileW(of_any_length(path).c_str(), rights, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) set_errno_from(GetLastError());
    return handle;
}

std::optional<std::string> narrowed(std::wstring_view wide) {
    if (wide.empty()) return "";
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(), static_cast<int>(wide.size()),
                                    text.data(), static_cast<int>(text.size()), nullptr, nullptr));
    return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace

// The arguments are UTF-8 already, since the manifest asks for that.
void prepare_process() {
    // The window has no console of its own, but answers --help in the one that it was started from.
    const std::array connected{is_connected(stdout), is_connected(stderr)};
    if (!(connected[0] && connected[1]) && AttachConsole(ATTACH_PARENT_PROCESS)) {
        if (!connected[0]) std::ignore = std::freopen("CONOUT$", "w", stdout);
        if (!connected[1]) std::ignore = std::freopen("CONOUT$", "w", stderr);
    }
    for (std::FILE* stream : {stdout, stderr}) {
        if (!is_connected(stream)) continue;
        _setmode(_fileno(stream), _O_BINARY);
        // Without a buffer, a console is sent the bytes of a letter one by one, and shows neither μ nor ω.
        constexpr std::size_t buffer_size = 1 << 16;
        if (_isatty(_fileno(stream))) std::ignore = std::setvbuf(stream, nullptr, _IOFBF, buffer_size);
    }
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        restore_console();
    });
    SetConsoleCtrlHandler(tidy_up, TRUE);
}

void remove_if_interrupted(const fs::path& path) {
    const std::scoped_lock lock(drafts_mutex);
    drafts.insert(path);
}

void keep_if_interrupted(const fs::path& path) {
    const std::scoped_lock lock(drafts_mutex);
    drafts.erase(path);
}

std::filesystem::path program_folder() {
    std::wstring path(32768, 0);
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return std::filesystem::path(path).parent_path();
}

bool messages_go_to_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

bool messages_are_lost() { return !is_connected(stderr); }

// Windows has no such names, but a script from Linux should work here too.
std::optional<int> descriptor_named(const fs::path& path) {
    if (path == "/dev/stdout" || path == "/dev/fd/1") return 1;
    if (path == "/dev/stderr" || path == "/dev/fd/2") return 2;
    return std::nullopt;
}

fs::path file_behind(int descriptor) {
    std::wstring name(32768, L'\0');
    name.resize(GetFinalPathNameByHandleW(handle_of(descriptor), name.data(), static_cast<DWORD>(name.size()), 0));
    return name;
}

bool is_device(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored).native().starts_with(LR"(\\.\)");
}

bool same_path(const fs::path& one, const fs::path& other) {
    return CompareStringOrdinal(one.c_str(), -1, other.c_str(), -1, TRUE) == CSTR_EQUAL;
}

std::FILE* open_file(const fs::path& path, Access access) {
    const bool reads = access == Access::read;
    HANDLE handle =
        open_handle(path, reads ? GENERIC_READ : GENERIC_WRITE, access == Access::create ? CREATE_NEW : OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE) return nullptr;
    return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY), reads ? "rb" : "wb");
}

std::FILE* open_descriptor(int descriptor) { return _fdopen(_dup(descriptor), "wb"); }

bool is_writable(const fs::path& path) {
    HANDLE handle = open_handle(path, GENERIC_WRITE | DELETE, OPEN_EXISTING);
    return handle != INVALID_HANDLE_VALUE && CloseHandle(handle);
}

bool write_through(std::FILE* file) { return _commit(_fileno(file)) == 0; }

bool put_in_place(const fs::path& draft, const fs::path& target) {
    const std::wstring from = of_any_length(draft);
    const std::wstring to = of_any_length(target);
    // Without a backup, a ReplaceFileW that fails halfway has deleted the old file.
    const std::wstring backup = of_any_length(fs::path(draft).replace_extension("old"));
    // A virus scanner holds a new file for a moment.
    for (int tries = 0; tries < 10; ++tries, Sleep(50)) {
        if (is_there(to) ? ReplaceFileW(to.c_str(), from.c_str(), backup.c_str(), REPLACEFILE_IGNORE_MERGE_ERRORS,
                                        nullptr, nullptr)
                         : MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_WRITE_THROUGH)) {
            DeleteFileW(backup.c_str());
            return true;
        }
        set_errno_from(GetLastError());
        if (!is_there(to)) MoveFileW(backup.c_str(), to.c_str());
        if (errno != EACCES && errno != EBUSY) return false;
    }
    // Windows also says "access denied" of a file that is held open. The draft shows that the folder may be written.
    if (is_there(to)) errno = EBUSY;
    return false;
}

// ReplaceFileW carries them over.
bool copy_access_rights(const fs::path& /*old*/, std::FILE* /*draft*/) { return true; }

// An online file may open, and fail only when it is read.
int cause_of_failed_read() { return is_cloud_error(_doserrno) ? ENETDOWN : errno; }

void remove_draft(const fs::path& draft) { DeleteFileW(of_any_length(draft).c_str()); }

std::optional<std::string> to_utf8(std::string_view bytes, Encoding encoding) {
    std::wstring wide(bytes.size(), L'\0');
    const auto length = static_cast<int>(bytes.size());
    if (encoding == Encoding::windows_1252) {
        MultiByteToWideChar(1252, 0, bytes.data(), length, wide.data(), length);
        // Windows makes control characters of the undefined bytes.
        std::ranges::replace_if(
            wide, [](wchar_t letter) { return letter >= 0x80 && letter < 0xa0; }, L'\ufffd');
        return narrowed(wide);
    }
    if (bytes.size() % 2 != 0) return std::nullopt;
    wide.resize(bytes.size() / 2);
    std::memcpy(wide.data(), bytes.data(), bytes.size());
    if (encoding == Encoding::utf16_big_endian) std::ranges::transform(wide, wide.begin(), _byteswap_ushort);
    return narrowed(wide);
}

}  // namespace spinlab::system

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE < 13
// This libstdc++ gives a path's text as UTF-8, but takes it through the facet below, which reads each byte as a letter.
// Later ones take UTF-8. The linker prefers this definition to the library's, so every path is mended at once.
std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(std::mbstate_t& /*state*/,
                                                                             const char* from, const char* from_end,
                                                                             const char*& from_next, wchar_t* to,
                                                                             wchar_t* to_end, wchar_t*& to_next) const {
    const int count =
        MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to, static_cast<int>(to_end - to));
    from_next = count > 0 ? from_end : from;
    to_next = to + count;
    return from_next == from_end ? ok : error;
}
#endif
