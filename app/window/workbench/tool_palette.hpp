#pragma once

#include <QScrollArea>

#include "app/window/workbench/bench.hpp"

namespace spinlab::window {

/// A button for each tool, and one for selecting.
class ToolPalette final : public QScrollArea {
    Q_OBJECT
public:
    explicit ToolPalette(Bench& bench);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;
};

}  // namespace spinlab::window
