#pragma once

#include <QWidget>

#include "app/window/grain/grain_state.hpp"

namespace spinlab::window {

/// How often each μ is found, in the map's colours.
class Histogram final : public QWidget {
    Q_OBJECT
public:
    explicit Histogram(GrainState& state);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    GrainState& state_;
};

}  // namespace spinlab::window
