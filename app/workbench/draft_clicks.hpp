#pragma once

#include "app/workbench/tools.hpp"

namespace spinlab::workbench {

/// Tells a tool what its clicks mean on a draft, and collects what it makes of them.
class DraftClicks final : public Clicks {
public:
    DraftClicks(const Draft& draft, std::span<const Vector2> clicked, const Scale& on_screen)
        : Clicks(draft.assembly(), clicked, on_screen), draft_(draft), revision_(draft) {}

    [[nodiscard]] Polyline line() override { return snapped_line(true); }
    [[nodiscard]] std::vector<End> ends(bool takes_pulleys) override;
    [[nodiscard]] End end_at(const Vector2& place, bool exact) override;
    [[nodiscard]] std::pair<Vector2, bool> snapped(const Vector2& place, const Names& ignored) const override;
    [[nodiscard]] Names bodies_at(const Vector2& place, bool exact) const override;
    [[nodiscard]] Names picked(const std::function<bool(const Solid&)>& will_do) override;
    [[nodiscard]] Field& part(std::string_view name) override { return revision_.part(name); }
    std::string add(std::string_view name, std::string_view kind, const Field& keys) override;
    std::string add_body(std::string_view name, std::string_view kind, const Field& keys, const Profile& profile,
                         const Vector2& middle) override;

    [[nodiscard]] Polyline line_at_any_angle() { return snapped_line(false); }
    [[nodiscard]] bool ends_on_landmark() const { return ends_on_landmark_; }
    [[nodiscard]] Revision& revision() { return revision_; }
    /// The clicks have made or changed this part.
    void complete_with(const std::string& name);

    [[nodiscard]] Placing result() &&;

private:
    [[nodiscard]] Polyline snapped_line(bool has_round_angles);
    [[nodiscard]] std::optional<End> pulley_at(const Vector2& place) const;

    const Draft& draft_;
    Revision revision_;
    std::string name_;
    Polyline line_;
    std::vector<Segment> guides_;
    bool ends_on_landmark_ = false;
};

}  // namespace spinlab::workbench
