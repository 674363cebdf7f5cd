#pragma once

// A fit's report as rich text, for the window and for the page. Whatever the user has named stays plain text in it.

#include <QString>

#include "app/lab/fit/fit.hpp"

namespace spinlab::window {

/// One line for each, with the shares of its error.
[[nodiscard]] QString estimates_html(std::span<const Estimate> estimates, bool in_bold);
/// What the recording shows before any fit, with the units that had to be guessed for that.
[[nodiscard]] QString acceleration_html(const Recording& recording);
/// The warnings, and then the notes.
[[nodiscard]] QString remarks_html(const FitResult& result);
[[nodiscard]] QString fixed_html(const FitResult& result);
/// Which points were fitted, how they were understood, and how far they lie from the model.
[[nodiscard]] QString data_html(const FitResult& result);

}  // namespace spinlab::window
