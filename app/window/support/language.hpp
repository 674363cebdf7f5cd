#pragma once

#include <QLocale>

namespace spinlab::window {

/// Sends all text, the scenes' too, through Qt's translations. Call it before the catalogue is first used.
void install_language(const QLocale& locale);

}  // namespace spinlab::window
