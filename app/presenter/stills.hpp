// Figures that need no window.
#pragma once

#include "app/figure/layout.hpp"
#include "app/lessons/lesson.hpp"
#include "app/presenter/show.hpp"

namespace spinlab::presenter {

/// Runs the settings, which must be possible ones of a scene.
[[nodiscard]] SharedRun shown_run_of(const Settings& settings, Outlook outlook = {});
/// One time of a show, as line art on a page of this size. A figure for an exam is black and white.
[[nodiscard]] figure::Figure still_of(const Show& show, double t, const Vector2& size,
                                      const std::optional<Camera>& camera = {}, const Additions& additions = {});
/// What a lesson's step shows while its question is asked. The step must be of a scene. It is run unless `known`.
[[nodiscard]] Show question_of(const Lesson& lesson, std::size_t step, std::shared_ptr<const Run> known = {});
/// A side of a page, as typed. Throws an InputError that starts with `what`.
[[nodiscard]] int page_side(const std::string& what, std::string_view typed);

}  // namespace spinlab::presenter
