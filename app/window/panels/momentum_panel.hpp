#pragma once

#include <QComboBox>

#include "app/presenter/panels/momentum_table.hpp"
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
    void follow_run();
    void refresh();

    Session& session_;
    QComboBox* pivot_ = new QComboBox;
    QComboBox* axis_ = new QComboBox;
    /// The topic for which the user has chosen the axis.
    const Topic* axis_chosen_for_ = nullptr;
    std::optional<presenter::MomentumTable> table_;
    std::vector<presenter::MomentumLine> lines_;
    QString remark_;
};

}  // namespace spinlab::window
