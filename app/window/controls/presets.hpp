#pragma once

#include <QComboBox>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// The scene's presets. It names the one that is open, unless that has been changed or the results are hidden. With
/// nothing to choose, it is out of sight.
class PresetBox final : public QComboBox {
    Q_OBJECT
public:
    explicit PresetBox(Session& session);
    [[nodiscard]] QSize sizeHint() const override;

private:
    void refresh();

    Session& session_;
};

}  // namespace spinlab::window
