#pragma once

#include <QString>
#include <QWidget>
#include <stop_token>

#include "app/files/progress.hpp"

namespace spinlab::window {

/// Shows the text as it is, whatever markup it holds.
void show_problem(QWidget* parent, const QString& text);

/// Does the work, and shows what it throws. True if it was finished.
bool attempt(QWidget* parent, const std::function<void()>& work);

/// As `attempt`, on another thread, with progress and a way to cancel if it takes long.
bool attempt_long(QWidget* parent, const QString& title, const std::function<void(const Progress&)>& work);
/// For work that may be long in telling its progress. Cancelling also requests a stop.
bool attempt_long(QWidget* parent, const QString& title,
                  const std::function<void(const Progress&, const std::stop_token&)>& work);

}  // namespace spinlab::window
