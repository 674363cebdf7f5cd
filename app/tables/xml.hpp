#pragma once

#include <functional>
#include <span>

#include "app/tables/archive.hpp"

namespace spinlab::tables {

/// Names are given without their prefix, which each program chooses for itself.
struct XmlTag {
    std::string_view name;
    /// Names and values in turn, and then a null.
    const char** attributes;

    /// Empty if there is none.
    [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
    [[nodiscard]] bool is_set(std::string_view flag) const { return (*this)[flag] == "1" || (*this)[flag] == "true"; }
};

struct XmlListener {
    std::function<void(const XmlTag&)> on_start;
    /// With the text since the last tag. There need be none.
    std::function<void(std::string_view name, std::string_view text)> on_end;
};

/// Goes through an entry of the archive, and keeps no tree of it.
void read_xml(Archive& archive, const std::string& entry, const XmlListener& listener);

}  // namespace spinlab::tables
