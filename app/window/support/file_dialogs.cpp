#include "app/window/support/file_dialogs.hpp"

#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>

#include "app/window/support/question.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

QString choose(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) return {};
    QString path = dialog.selectedFiles().constFirst();
    QSettings().setValue("folder", QFileInfo(path).absolutePath());
    return path;
}

QString last_folder() { return QSettings().value("folder", QDir::homePath()).toString(); }

/// With its dot.
QString suffix_of(const QString& filter) { return filter.section('*', -1).section(')', 0, 0).trimmed(); }

/// Empty if the name ends in the suffix of no filter, as "Lesson 3.1" does.
QString offered_suffix(const QString& name, const QStringList& filters) {
    for (const QString& filter : filters) {
        if (name.endsWith(suffix_of(filter), Qt::CaseInsensitive)) return suffix_of(filter);
    }
    return {};
}

/// A type that was picked from the list counts first, then one that was typed, and last the one that was proposed.
QString with_suffix(QString path, const QStringList& filters, const QString& filter) {
    const QString typed = offered_suffix(path, filters);
    const bool picked = filters.indexOf(filter) > 0;
    const QString suffix = suffix_of(picked ? filter : filters.constFirst());
    if (typed == suffix || (!picked && !typed.isEmpty())) return path;
    path.chop(path.endsWith('.') ? 1 : typed.size());
    return path + suffix;
}

/// When a type is picked, Qt's own dialog replaces all that follows the name's last dot, as the 3 of "mu0.3".
void keep_typed_name(QFileDialog& dialog) {
    auto* field = dialog.findChild<QLineEdit*>("fileNameEdit");
    if (!field) return;
    const auto typed = std::make_shared<QString>();
    QObject::connect(field, &QLineEdit::textEdited, field, [typed](const QString& text) { *typed = text; });
    QObject::connect(&dialog, &QFileDialog::currentChanged, field, [typed] { typed->clear(); });
    QObject::connect(&dialog, &QFileDialog::filterSelected, field, [&dialog, field, typed] {
        if (!typed->isEmpty() && offered_suffix(*typed, dialog.nameFilters()).isEmpty()) field->setText(*typed);
    });
}

bool may_replace(QWidget* parent, const QString& path) {
    return ask(parent, ui("%1 is there already. Replace it?", {QFileInfo(path).fileName().toStdString()}),
               {{"replace", ui("Replace"), QMessageBox::DestructiveRole},
                {"rename", ui("Choose another name"), QMessageBox::RejectRole, true}}) == "replace";
}

}  // namespace

// Dialogs differ in when they add a suffix, and GTK's looks for a file of that name before it has one. So the dialog is
// left to do neither.
QString ask_save_path(QWidget* parent, const QString& title, const QString& name, const QStringList& filters) {
    QString filter = filters.constFirst();
    QString path = name + suffix_of(filter);
    do {
        QFileDialog dialog(parent, title, last_folder());
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setOption(QFileDialog::DontConfirmOverwrite);
        dialog.setNameFilters(filters);
        dialog.selectNameFilter(filter);
        dialog.selectFile(QFileInfo(path).fileName());
        keep_typed_name(dialog);
        path = choose(dialog);
        if (path.isEmpty()) return {};
        filter = dialog.selectedNameFilter();
        path = with_suffix(path, filters, filter);
    } while (QFileInfo::exists(path) && !may_replace(parent, path));
    return path;
}

QString ask_open_path(QWidget* parent, const QString& title, const QString& filter) {
    QFileDialog dialog(parent, title, last_folder(), filter);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return choose(dialog);
}

}  // namespace spinlab::window
