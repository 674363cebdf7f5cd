#pragma once

// A mechanism as its file states it: a plain value, in which nothing has been checked or worked out.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <memory>
#include "scenes/language/input_error.hpp"

namespace spinlab {

/// A value as it was typed, with its key if it stands in a table.
struct Field {
    enum class Type : std::uint8_t { number, flag, text, list, table };

    std::string key;
    /// In the file, from 1.
    std::size_t line = 0;
    Type type = Type::table;
    /// Also 1 or 0 for a flag.
    double number = 0;
    std::string text;
    /// Of a list or a table, in the order of the file.
    std::vector<Field> items;

    /// The entry of a table, whatever the letter case of its key.
    [[nodiscard]] const Field* find(std::string_view wanted) const;
    /// Where it stands in the file does not count.
    bool operator==(const Field& other) const;
};

struct Mechanism {
    std::string title;
    /// A sentence on what to watch.
    std::string watch;
    std::optional<double> duration;
    /// Tables, each by name.
    Field sliders;
    Field values;
    Field measures;
    Field parts;
    Field theory;

    bool operator==(const Mechanism&) const = default;
};

/// One change to a part that ends its fault.
struct Cure {
    /// What its button says.
    std::string label;
    /// Entries that the part gets, and keys that it loses.
    std::vector<Field> given;
    std::vector<std::string_view> dropped;
    /// Takes the place of a reason that tells how to mend a file.
    std::string complaint;
};

/// What is wrong with a mechanism, and where. The message starts with the name of the part, slider or value.
class MechanismError : public InputError {
public:
    MechanismError(std::string_view name, std::size_t line, std::string_view reason, std::optional<Cure> cure = {})
        : InputError(std::string(name) + ": " + std::string(reason)),
          name_length_(name.size()),
          line_(line),
          cure_(cure ? std::make_shared<const Cure>(std::move(*cure)) : nullptr) {}

    [[nodiscard]] std::string_view name() const { return {what(), name_length_}; }
    [[nodiscard]] std::size_t line() const { return line_; }
    /// Null if it has no plain one.
    [[nodiscard]] const Cure* cure() const { return cure_.get(); }

private:
    std::size_t name_length_;
    std::size_t line_;
    std::shared_ptr<const Cure> cure_;
};

}  // namespace spinlab
