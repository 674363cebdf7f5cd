#pragma once

#include <QLocale>
#include <QPdfWriter>

namespace spinlab::window {

/// For a document that is to be printed, on the paper that is usual where the user lives.
inline void set_up_paper(QPdfWriter& writer, const QString& title) {
    writer.setTitle(title);
    writer.setCreator("Spinlab");
    writer.setPageSize(
        QPageSize(QLocale().measurementSystem() == QLocale::ImperialUSSystem ? QPageSize::Letter : QPageSize::A4));
}

}  // namespace spinlab::window
