#pragma once

#include <QLayout>
#include <QScrollArea>

namespace spinlab::window {

/// A column that scrolls only up and down.
class SidePanel : public QScrollArea {
public:
    SidePanel();
    [[nodiscard]] QSize sizeHint() const override;

    /// It stays in view at the bottom while the rest scrolls. The one before is deleted, and there may be none.
    void set_footer(QWidget* footer);

protected:
    bool event(QEvent* event) override;

private:
    void place_footer();

    SidePanel* footer_ = nullptr;
};

/// A symbol and a name, then a field and its unit.
[[nodiscard]] QLayout* field_row(std::string_view symbol, std::string_view label, QWidget* field,
                                 std::string_view unit);

}  // namespace spinlab::window
