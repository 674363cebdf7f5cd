#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QStackedWidget>
#include <QTableView>
#include <QTimer>

#include <QTabWidget>
#include "app/window/state/session.hpp"

namespace spinlab::window {

class ColumnsTab;
class DataChart;
class PlaneChart;

/// A recording over the model: the chart, and beside or under it the choices, the file and the fit.
class DataPanel final : public QStackedWidget {
    Q_OBJECT
public:
    explicit DataPanel(Session& session);

    /// Waits until the chart is that of the run on show.
    void settle();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    [[nodiscard]] QWidget* invitation();
    [[nodiscard]] QWidget* file_tab();
    void refresh();

    Session& session_;
    DataChart* chart_;
    PlaneChart* plane_;
    ColumnsTab* columns_;
    QLabel* file_name_;
    QTabWidget* tabs_ = new QTabWidget;
    QBoxLayout* halves_ = new QHBoxLayout;
    QTableView* preview_ = new QTableView;
    /// What the choices and the preview were made for.
    SharedMeasured listed_;
    QTimer soon_;
};

}  // namespace spinlab::window
