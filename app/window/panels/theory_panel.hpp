#pragma once

#include <QScrollArea>

#include "app/window/state/session.hpp"

class QLabel;
class QVBoxLayout;

namespace spinlab::window {

class PredictionRow;

/// ΣF = m a and Στ = I α for the chosen body, and then the textbook's formulas, with today's numbers in them, beside
/// what the run gave.
class TheoryPanel final : public QScrollArea {
    Q_OBJECT
public:
    explicit TheoryPanel(Session& session);

    /// Waits for the theory of the run on show.
    void settle() { job_.wait(-1); }

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void show_balances();
    void show_predictions(const std::vector<Prediction>& predictions, const QString& if_none);

    Session& session_;
    QVBoxLayout* list_;
    QLabel* notice_;
    QLabel* balances_;
    std::vector<PredictionRow*> rows_;
    std::weak_ptr<const ShownRun> asked_for_;
    LatestJob job_;
};

}  // namespace spinlab::window
