#pragma once

// What the player tells the page. app/web/page/protocol.ts has the other side of each type.

#include <nlohmann/json.hpp>
#include "app/figure/page/figure.hpp"

namespace spinlab::web {

using Json = nlohmann::json;

/// The bulk of a reply. Its JSON refers to a piece of this as [offset, length], in bytes.
class Bulk {
public:
    template <typename Number>
    [[nodiscard]] Json add(std::span<const Number> numbers) {
        const std::size_t offset = bytes_.size();
        const std::span piece = std::as_bytes(numbers);
        bytes_.insert(bytes_.end(), piece.begin(), piece.end());
        // Typed arrays start at a multiple of their numbers' size.
        bytes_.resize((bytes_.size() + 3) / 4 * 4);
        return {offset, piece.size()};
    }

    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
    void clear() { bytes_.clear(); }

private:
    std::vector<std::byte> bytes_;
};

/// As CSS writes it, or empty for no paint.
[[nodiscard]] std::string css(figure::Rgba colour);
[[nodiscard]] inline std::string css(Colour colour) { return css(figure::Theme().ink(colour)); }
/// The strokes and letters of a canvas of this size, in the order of painting.
[[nodiscard]] Json drawing_of(std::span<const figure::Item> items, const Vector2& size, Bulk& bulk);
[[nodiscard]] Json solids_of(std::span<const figure::SolidView> views, Bulk& bulk);

}  // namespace spinlab::web
