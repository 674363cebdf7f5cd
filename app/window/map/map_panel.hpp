#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

#include "app/window/map/map_state.hpp"

namespace spinlab::window {

/// One outcome over the plane of two settings: the choices, the map and its legend.
class MapPanel final : public QWidget {
    Q_OBJECT
public:
    explicit MapPanel(Session& session);

    [[nodiscard]] const MapState& state() const { return state_; }
    /// Waits for the finished map, if it is on show.
    void settle() { state_.settle(); }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void offer_choices();
    void show_choice();
    void choose();

    Session& session_;
    MapState state_;
    SharedTopic offered_;
    QBoxLayout* halves_ = new QHBoxLayout;
    QBoxLayout* choices_ = new QVBoxLayout;
    QComboBox* across_;
    QComboBox* up_;
    QComboBox* outcome_;
    QPushButton* export_;
};

}  // namespace spinlab::window
