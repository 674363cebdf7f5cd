#pragma once

// Typed values from a TOML file, as people write them. Every fault is an InputError that names the file and the line.

#include <toml++/toml.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenes/language/input_error.hpp"
#include "scenes/settings.hpp"

namespace spinlab {

/// Takes the bytes of a file, in any encoding that `decoded_text` knows.
[[nodiscard]] toml::table parse_toml(std::string_view bytes, std::string_view file_name);
[[nodiscard]] InputError error_at_line(std::string_view file_name, std::size_t line, std::string_view reason);

/// A value with its key. The parsed table and the file's name must outlive it.
class TomlValue {
public:
    TomlValue(const toml::node& node, std::string_view key, std::string_view file_name)
        : node_(&node), key_(key), file_name_(file_name) {}

    [[nodiscard]] std::string_view key() const { return key_; }
    [[nodiscard]] std::size_t line() const { return node_->source().begin.line; }
    [[nodiscard]] bool is_text() const { return node_->is_string(); }
    [[nodiscard]] bool is_infinite() const;
    [[nodiscard]] bool is_flag() const { return node_->is_boolean(); }
    [[nodiscard]] bool is_list() const { return node_->is_array(); }
    [[nodiscard]] bool is_table() const { return node_->is_table(); }

    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] bool flag() const;
    /// A finite one. In quotes it may have a decimal comma and the unit.
    [[nodiscard]] double number(std::string_view unit = {}) const;
    [[nodiscard]] double number_within(Range limits, std::string_view unit = {}) const;
    [[nodiscard]] std::size_t whole_number(std::size_t least, std::size_t most) const;
    /// Which of the names it is.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    /// A lone value counts as a list of one.
    [[nodiscard]] std::vector<TomlValue> items(std::size_t most) const;

    // These are for tables. Letter case does not matter in keys.
    /// In the order of the file.
    [[nodiscard]] std::vector<TomlValue> entries() const;
    [[nodiscard]] std::optional<TomlValue> find(std::string_view key) const;
    void require_keys_among(const std::vector<std::string_view>& keys) const;

    [[noreturn]] void fail(std::string_view reason) const { fail_at(line(), reason); }
    /// For another line of the same file.
    [[noreturn]] void fail_at(std::size_t line, std::string_view reason) const;
    /// Calls `read`, and adds this value's place to an InputError from it.
    template <typename Read>
    decltype(auto) with_place(const Read& read) const {
        try {
            return read();
        } catch (const InputError& error) {
            fail(error.what());
        }
    }

private:
    static void sort_as_in_file(std::vector<TomlValue>& values);
    [[nodiscard]] const toml::table& table() const;
    [[noreturn]] void fail_for_type(std::string_view wanted) const;

    const toml::node* node_;
    std::string_view key_;
    std::string_view file_name_;
};

}  // namespace spinlab
