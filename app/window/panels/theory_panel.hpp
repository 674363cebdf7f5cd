#pragma once

#include <QScrollArea>

#include "app/window/state/session.hpp"

class QLabel;
class QVBoxLayout;

namespace spinlab::window {

class PredictionRow;

/// How well the simulated value agrees with the predicted one, in words.
[[nodiscard]] std::string agreement(const Prediction& prediction);

/// The textbook's formulas, with today's numbers in them, beside what the run gave.
class TheoryPanel final : public QScrollArea {
    Q_OBJECT
public:
    explicit TheoryPanel(Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Session& session_;
    QVBoxLayout* list_;
    QLabel* notice_;
    std::vector<PredictionRow*> rows_;
};

}  // namespace spinlab::window
