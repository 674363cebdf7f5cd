#pragma once

#include <QListWidget>

#include "app/window/workbench/inspector.hpp"

namespace spinlab::window {

/// Beside the workbench's picture: the list of parts, the inspector and the results.
class Sidebar final : public QWidget {
    Q_OBJECT
public:
    explicit Sidebar(Bench& bench);

    [[nodiscard]] Inspector& inspector() { return *inspector_; }

private:
    void list_parts();
    void show_results();

    Bench& bench_;
    QListWidget* parts_ = new QListWidget;
    Inspector* inspector_;

    /// The mechanism and the selected part that the results under the inspector are of.
    std::pair<SharedTopic, std::string> results_of_;
    /// The list is being made to follow the bench, or the bench the list.
    bool is_following_ = false;
};

}  // namespace spinlab::window
