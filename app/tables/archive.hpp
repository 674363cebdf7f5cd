#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace spinlab::tables {

/// A zip file in memory, whose bytes must outlive it. Whatever is wrong with it throws an InputError.
class Archive {
public:
    Archive(std::string_view bytes, std::string_view file_name);

    [[nodiscard]] std::vector<std::string> entries() const;
    /// The entry for a part of a workbook, whose name ignores letter case. Empty if there is none.
    [[nodiscard]] std::string entry_for(const std::string& part) const;
    /// As the archive declares it.
    [[nodiscard]] std::size_t size_of(const std::string& entry) const;
    /// All that is unpacked from one archive counts toward one limit.
    [[nodiscard]] std::string unpack(const std::string& entry);

    [[nodiscard]] const std::string& file_name() const { return file_name_; }
    [[noreturn]] void refuse_as_damaged(std::string_view cause) const;

private:
    [[noreturn]] void refuse_size() const;

    std::string file_name_;
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    std::size_t unpacked_ = 0;
};

}  // namespace spinlab::tables
