#pragma once

#include <QAbstractTextDocumentLayout>
#include <variant>

#include "app/presenter/quoter.hpp"
#include "app/window/picture/figure_painter.hpp"

// moc is run without Qt's headers.
#ifdef Q_MOC_RUN
Q_DECLARE_INTERFACE(QTextObjectInterface, "org.qt-project.Qt.QTextObjectInterface")
#endif

namespace spinlab::window {

/// Draws a document's pictures "figure0", "figure1" and so on as line art.
class SheetFigures final : public QObject, public QTextObjectInterface {
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    /// On paper, at 96 to the inch. Two questions then fit on a page.
    static constexpr QSize size{420, 240};

    /// Adds what this step shows while its question is asked.
    void add(const Lesson& lesson, std::size_t step, const presenter::RunOf& run_of);

    QSizeF intrinsicSize(QTextDocument* document, int position, const QTextFormat& format) override;
    void drawObject(QPainter* painter, const QRectF& place, QTextDocument* document, int position,
                    const QTextFormat& format) override;

private:
    /// The rough grain has only triangles.
    std::vector<std::variant<figure::Figure, QImage>> figures_;
};

}  // namespace spinlab::window
