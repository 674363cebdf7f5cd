#include "app/window/support/language.hpp"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

#include "language/text.hpp"

namespace spinlab::window {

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
