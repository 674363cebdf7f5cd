#include "app/window/panels/momentum_table.hpp"

#include "app/window/picture/lettering.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

constexpr std::size_t momentum_cell = 4;

/// A cell ends at a share of the width, and its bar follows it.
struct CellPlace {
    std::size_t cell;
    double end;
    double bar = 0;
};

/// One table, or two under each other.
struct TableLayout {
    std::vector<std::vector<CellPlace>> tables;
    double name_width;
    /// The least width, in units of the text's size.
    double ems;
    bool units_have_own_line;
    double remark_lines;

    [[nodiscard]] double lines_for(std::size_t rows) const {
        const double each = static_cast<double>(rows) + (units_have_own_line ? 2.2 : 1.2);
        return static_cast<double>(tables.size()) * each + remark_lines;
    }
    /// Of the text, against the panel's own.
    [[nodiscard]] double size_in(const QRectF& area, const QWidget& panel, std::size_t rows) const {
        return std::min(
            {1.5, area.height() / lines_for(rows) / panel.fontMetrics().height(), area.width() / em(panel, ems)});
    }
};

class TablePainter {
public:
    TablePainter(QPainter& painter, const QWidget& panel, const QRectF& area, const TableLayout& layout,
                 std::size_t rows)
        : painter_(painter),
          panel_(panel),
          area_(area),
          layout_(layout),
          size_(layout.size_in(area, panel, rows)),
          y_(area.top()) {
        const double spare = area.height() - layout.lines_for(rows) * line_height();
        gap_ = 0.1 * line_height() + std::clamp(spare / 5, 0.0, line_height());
    }

    void table(std::span<const CellPlace> columns, std::span<const MomentumLine> lines) {
        std::array<std::string, 7> symbols;
        std::array<std::string, 7> units;
        for (std::size_t i = 1; i < symbols.size(); ++i) {
            units.at(i) = presenter::momentum_units.at(i);
            symbols.at(i) = presenter::momentum_symbols.at(i);
            if (!layout_.units_have_own_line) symbols.at(i) += " (" + units.at(i) + ")";
        }
        write(columns, symbols, layout_.units_have_own_line);
        if (layout_.units_have_own_line) write(columns, units, false);
        painter_.fillRect(QRectF(area_.left(), y_, area_.width(), 1), panel_.palette().text());
        y_ += 0.1 * line_height();
        for (const MomentumLine& line : lines) {
            for (const CellPlace& column : columns) {
                if (column.bar > 0) bar(column, line);
            }
            write(columns, line.cells, line.stands_out);
        }
        y_ += gap_;
    }

    void remark(const QString& text) {
        painter_.setFont(scaled(panel_.font(), size_));
        painter_.setPen(panel_.palette().text().color());
        painter_.drawText(QRectF(QPointF(area_.left(), y_), area_.bottomRight()), Qt::TextWordWrap, text);
    }

private:
    [[nodiscard]] double line_height() const { return QFontMetricsF(scaled(panel_.font(), size_)).height(); }

    void write(std::span<const CellPlace> columns, const std::array<std::string, 7>& cells, bool bold) {
        const QFont font = scaled(panel_.font(), size_, bold);
        const QColor colour = panel_.palette().text().color();
        const QString name =
            QFontMetricsF(font).elidedText(qt(cells[0]), Qt::ElideRight, layout_.name_width * area_.width());
        Lettering(name.toStdString(), font).draw(painter_, {area_.left(), y_}, colour);
        for (const CellPlace& column : columns) {
            const Lettering text(cells.at(column.cell), font);
            text.draw(painter_, {area_.left() + column.end * area_.width() - text.width(), y_}, colour);
        }
        y_ += line_height();
    }

    /// From the left edge, or from the right one for a value below zero.
    void bar(const CellPlace& column, const MomentumLine& line) {
        const bool is_momentum = column.cell == momentum_cell;
        const double share = is_momentum ? line.momentum_share : line.energy_share;
        const QRectF whole(area_.left() + column.end * area_.width() + 6, y_ + 0.2 * line_height(),
                           column.bar * area_.width() - 6, 0.6 * line_height());
        const double length = std::min(1.0, std::abs(share)) * whole.width();
        painter_.fillRect(whole, panel_.palette().alternateBase());
        painter_.fillRect(
            QRectF(share < 0 ? whole.right() - length : whole.left(), whole.top(), length, whole.height()),
            ink(is_momentum ? Colour::purple : Colour::teal));
    }

    QPainter& painter_;
    const QWidget& panel_;
    QRectF area_;
    const TableLayout& layout_;
    double size_;
    double y_;
    /// Under each table.
    double gap_ = 0;
};

}  // namespace

void paint_momentum_table(QPainter& painter, const QWidget& panel, const QRectF& area,
                          std::span<const MomentumLine> lines, const QString& remark) {
    static const std::array<TableLayout, 3> layouts{{
        {{{{1, 0.21}, {2, 0.31}, {3, 0.39}, {4, 0.51, 0.08}, {5, 0.67, 0.08}, {6, 1}}}, 0.12, 66, false, 1.1},
        {{{{1, 0.25}, {2, 0.36}, {3, 0.46}, {4, 0.58}, {5, 0.69}, {6, 1}}}, 0.15, 45, true, 2},
        {{{{1, 0.38}, {2, 0.56}, {3, 0.72}, {4, 0.91, 0.09}}, {{5, 0.38, 0.09}, {6, 1}}}, 0.21, 27, true, 2},
    }};
    // The layout without bars is taken only if its text is clearly larger.
    const auto merit = [&](const TableLayout& layout) {
        return layout.size_in(area, panel, lines.size()) * (layout.tables.back().back().bar > 0 ? 1.15 : 1);
    };
    const TableLayout& layout = *std::ranges::max_element(layouts, {}, merit);
    TablePainter tables(painter, panel, area, layout, lines.size());
    for (const std::vector<CellPlace>& columns : layout.tables) tables.table(columns, lines);
    tables.remark(remark);
}

}  // namespace spinlab::window
