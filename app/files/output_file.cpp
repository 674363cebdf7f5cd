#include "app/files/output_file.hpp"

#include <cerrno>
#include <random>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "app/files/system.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {
namespace fs = std::filesystem;

constexpr int standard_output = 1;

fs::path spelt_out(const fs::path& path) { return path.empty() || path == "-" ? "/dev/fd/1" : path; }

/// Unlike `canonical`, this also follows a link to a file that is not there yet, and it stops at a descriptor.
fs::path behind_links(fs::path path) {
    std::error_code ignored;
    for (int hops = 0; hops < 40 && fs::is_symlink(path, ignored) && !system::descriptor_named(path); ++hops) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return path;
}

std::optional<int> descriptor_behind(const fs::path& path) {
    return system::descriptor_named(behind_links(spelt_out(path)));
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    // The caller has opened it, and has chosen whether to append.
    if (const auto descriptor = descriptor_behind(path_)) {
        file_ = descriptor == standard_output ? stdout : system::open_descriptor(*descriptor);
        if (!file_) fail_with_errno();
        return;
    }
    if (system::is_device(path_)) {
        file_ = system::open_file(path_, system::Access::write_device);
        if (!file_) fail_with_errno();
        return;
    }
    std::error_code error;
    const fs::file_status old = fs::status(path_, error);
    if (!fs::status_known(old)) fail(error);
    if (fs::is_directory(old)) fail(std::make_error_code(std::errc::is_a_directory));
    // Renaming would replace a write-protected file without complaint.
    if (fs::exists(old) && !system::is_writable(path_)) fail_with_errno();
    target_ = behind_links(path_);
    const fs::path draft = target_.parent_path() / (".spinlab-" + std::to_string(std::random_device()()) + ".part");
    file_ = system::open_file(draft, system::Access::create);
    if (!file_) fail_in_folder({errno, std::generic_category()});
    draft_ = draft;
    system::remove_if_interrupted(draft_);
    if (!fs::exists(old) || system::copy_access_rights(target_, file_)) return;
    const std::string cause = std::generic_category().message(errno);
    discard_draft();
    throw std::runtime_error(
        i18n("cannot write '%1': its group and access rights could not be kept (%2). Choose another name",
             {path_.string(), cause}));
}

OutputFile::~OutputFile() { discard_draft(); }

void OutputFile::discard_draft() {
    if (file_ && file_ != stdout) std::ignore = std::fclose(file_);
    if (draft_.empty()) return;
    system::remove_draft(draft_);
    system::keep_if_interrupted(draft_);
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail_with_errno();
}

void OutputFile::flush() {
    if (std::fflush(file_) != 0 || (!draft_.empty() && !system::write_through(file_))) fail_with_errno();
}

void OutputFile::commit() {
    flush();
    if (draft_.empty()) return;
    if (std::fclose(std::exchange(file_, nullptr)) != 0) fail_with_errno();
    if (!system::put_in_place(draft_, target_)) fail_in_folder({errno, std::generic_category()});
}

void OutputFile::fail(std::error_code cause) const {
    const std::string name = file_ == stdout ? i18n("standard output") : "'" + path_.string() + "'";
    if (cause == std::errc::device_or_resource_busy && !system::is_device(path_)) {
        throw std::runtime_error(
            i18n("cannot write %1: another program, such as Excel, has it open. Close it there, or choose another name",
                 {name}));
    }
    if (cause == std::errc::network_down) {
        throw std::runtime_error(
            i18n("cannot write %1: it is kept online, such as in OneDrive, and cannot be reached. Check the "
                 "connection, or choose another folder",
                 {name}));
    }
    throw std::runtime_error(i18n("cannot write %1: %2", {name, cause.message()}));
}

void OutputFile::fail_in_folder(std::error_code cause) const {
    if (cause != std::errc::permission_denied && cause != std::errc::operation_not_permitted) fail(cause);
    std::error_code ignored;
    throw std::runtime_error(
        i18n("cannot write '%1': you may not make or replace files in the folder '%2'. Choose another folder",
             {path_.string(), fs::absolute(target_, ignored).parent_path().string()}));
}

void OutputFile::fail_with_errno() const { fail({errno, std::generic_category()}); }

void write_whole_file(const fs::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

bool same_file(const fs::path& one, const fs::path& other) {
    // What goes to two descriptors is only added to what is there.
    if (descriptor_behind(one) && descriptor_behind(other)) return false;
    std::error_code error;
    const auto whole = [&](const fs::path& path) {
        if (const auto descriptor = descriptor_behind(path)) return system::file_behind(*descriptor);
        return fs::weakly_canonical(fs::absolute(behind_links(path), error), error);
    };
    const fs::path first = whole(one);
    if (first.empty() || system::is_device(first)) return false;
    if (fs::exists(first, error))
        return fs::is_regular_file(first, error) && fs::equivalent(first, whole(other), error);
    return system::same_path(first, whole(other));
}

}  // namespace spinlab
