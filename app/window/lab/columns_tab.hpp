#pragma once

#include <QComboBox>
#include <QTimer>

#include "app/window/controls/fields.hpp"
#include "app/window/controls/side_panel.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// The choices that lay a recording over the scene.
class ColumnsTab final : public SidePanel {
    Q_OBJECT
public:
    explicit ColumnsTab(Session& session);
    void rebuild();

private:
    using Edit = std::function<void(Recording&, int choice)>;

    /// Its items are shown as they are.
    [[nodiscard]] QComboBox* choice(const QString& name, const QString& label, const QStringList& items, int chosen,
                                    Edit edit);
    [[nodiscard]] QWidget* number(const QString& name, const std::string& label, double value,
                                  std::function<void(Recording&, double)> edit);
    void apply(const Edit& edit, int choice = 0);
    void add_model(QBoxLayout& column, const Recording& recording);
    void add_scale(QBoxLayout& column, const Recording& recording);
    void add_left_out(QBoxLayout& column, const Recording& recording);
    void add_trials(QBoxLayout& column, const Recording& recording);
    void add_runs(QBoxLayout& column, const Recording& recording);
    void add_unit_question(QBoxLayout& column, const Recording& recording, const DataColumn& bare);
    void add_time(QBoxLayout& column, const Recording& recording);
    void add_match(QBoxLayout& column, const Recording& recording, std::size_t index);

    Session& session_;
    std::vector<Column> columns_;
    std::vector<DataColumn> data_;
    QStringList data_names_;
    ProblemLabel* problem_ = nullptr;
};

}  // namespace spinlab::window
