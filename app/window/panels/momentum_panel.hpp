#pragma once

#include <QComboBox>

#include "app/presenter/momentum.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// I, ω, L and kinetic energy of each body and of the whole, at the present time, about a point that can be chosen.
class MomentumPanel final : public QWidget {
    Q_OBJECT
public:
    explicit MomentumPanel(Session& session);

protected:
    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        std::string label;
        presenter::Turning turning;
        bool stands_out = false;
    };

    void follow_run();
    void offer_axes(const ShownRun& shown);
    void find_scale();
    void refresh();
    [[nodiscard]] std::vector<presenter::Turning> turnings_in(const Picture& picture, const Vector3& axis) const;
    [[nodiscard]] std::array<std::string, 6> cells_of(const Row& row) const;
    [[nodiscard]] QString comparison() const;

    Session& session_;
    QComboBox* pivot_ = new QComboBox;
    QComboBox* axis_ = new QComboBox;
    std::vector<Vector3> axes_;
    /// The topic for which the user has chosen the axis.
    const Topic* axis_chosen_for_ = nullptr;
    /// The largest magnitudes in the run, and the whole at its start.
    presenter::Turning largest_;
    presenter::Turning first_;
    std::vector<Row> rows_;
};

}  // namespace spinlab::window
