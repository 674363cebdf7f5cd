#pragma once

// A mechanism as its file states it: a plain value, in which nothing has been checked or worked out.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scenes/field.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab {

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
    /// What the gallery's parts are called in the reader's language. No file holds these.
    std::map<std::string, std::string, std::less<>> labels;

    [[nodiscard]] std::string label_of(std::string_view part) const {
        const auto found = labels.find(part);
        return found == labels.end() ? std::string(part) : found->second;
    }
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
