#include "app/window/support/language.hpp"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

#include "scenes/language/text.hpp"

namespace spinlab::window {

QLocale preferred_locale(const QLocale& system, const QStringList& languages) {
    for (const QString& language : languages) {
        const QLocale locale(language);
        if (locale.language() == QLocale::English) break;
        if (QTranslator().load("spinlab_" + locale.name(), ":/translations"))
            return locale.language() == system.language() ? system : locale;
    }
    return system;
}

void install_language(const QLocale& locale) {
    const auto install = [&](const QString& name, const QString& folder) {
        auto* translator = new QTranslator(QCoreApplication::instance());
        return translator->load(name + "_" + locale.name(), folder) && QCoreApplication::installTranslator(translator);
    };
    // Qt's own buttons are translated only if our text is.
    if (install("spinlab", ":/translations")) install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    QLocale::setDefault(locale);
    // The English text is the message's identifier.
    set_language({[](const char* english) { return QCoreApplication::translate(nullptr, english).toStdString(); },
                  locale.decimalPoint() == "," ? ',' : '.'});
}

}  // namespace spinlab::window
