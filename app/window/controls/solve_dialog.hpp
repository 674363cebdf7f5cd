#pragma once

#include <QWidget>

#include "app/window/state/document.hpp"

namespace spinlab::window {

/// Asks which setting to solve for and what an outcome is to be, and moves the setting to the nearest answer.
/// The document must show a scene that has the outcome which is offered at first.
void solve_for(QWidget* parent, Document& document, std::size_t outcome_index);

}  // namespace spinlab::window
