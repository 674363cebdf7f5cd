#pragma once

#include <QLocale>

namespace spinlab::window {

/// The system's, unless a translation into another of the user's languages comes before English in their order.
[[nodiscard]] QLocale preferred_locale(const QLocale& system, const QStringList& languages);

/// Sends all text, the scenes' too, through Qt's translations. Call it before the catalogue is first used.
void install_language(const QLocale& locale);

}  // namespace spinlab::window
