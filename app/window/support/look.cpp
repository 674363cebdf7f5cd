#include "app/window/support/look.hpp"

#include <QApplication>
#include <QDir>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>

#include "app/figure/text/font.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

Look current;

QPalette palette_for(Look chosen) {
    const auto pick = [&](QRgb light, QRgb dark) { return QColor::fromRgb(chosen.dark ? dark : light); };
    const QColor text = chosen.projector ? pick(0x000000, 0xffffff) : pick(0x1b1f26, 0xe9ecf1);
    QPalette palette(pick(0xfafbfc, 0x3a404a), chosen.projector ? pick(0xffffff, 0x101216) : pick(0xf1f3f6, 0x24282f));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, pick(0xa0a6b0, 0x757c88));
    }
    palette.setColor(QPalette::Base, pick(0xffffff, 0x181b20));
    palette.setColor(QPalette::AlternateBase, pick(0xe6eefb, 0x2b3648));
    palette.setColor(QPalette::ToolTipBase, pick(0xffffff, 0x181b20));
    palette.setColor(QPalette::PlaceholderText, chosen.projector ? pick(0x30343b, 0xd0d5dd) : pick(0x59616e, 0xa7aebb));
    palette.setColor(QPalette::Mid, chosen.projector ? pick(0x8d939e, 0x8d939e) : pick(0xc4cad4, 0x505866));
    palette.setColor(QPalette::Highlight, pick(0x33506f, 0x86aede));
    palette.setColor(QPalette::HighlightedText, pick(0xffffff, 0x101216));
    palette.setColor(QPalette::Link, pick(0x1f63d6, 0x86aede));
    return palette;
}

/// It follows the theme, and is sharp at any size.
class ThemedIcon final : public QIconEngine {
public:
    explicit ThemedIcon(QString name) : name_(std::move(name)) {}

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QPixmap large(QString(":/icons/%1/%2.png").arg(current.dark ? "white" : "black", name_));
        const QSize pixels = area.size() * painter->device()->devicePixelRatio();
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.35 : 1);
        painter->drawPixmap(area, large.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        painter->restore();
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap image(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paint(&painter, image.rect(), mode, state);
        return image;
    }
    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIcon(name_); }

private:
    QString name_;
};

/// Figures are set in a font of our own. The packages for Windows also bring the fonts for which the window was laid
/// out, with every sign that it needs.
QFont usual_font() {
    for (const char* name : {":/fonts/DejaVuSerif.ttf", ":/fonts/DejaVuSerif-Italic.ttf"})
        QFontDatabase::addApplicationFont(name);
    QFont::insertSubstitution("serif", qt(figure::font_family));
    const QFileInfoList files = QDir(QApplication::applicationDirPath() + "/fonts").entryInfoList({"DejaVu*.ttf"});
    for (const QFileInfo& file : files) QFontDatabase::addApplicationFont(file.filePath());
    if (files.isEmpty()) return QApplication::font();
    return {"DejaVu Sans", 9};
}

}  // namespace

const Look& look() { return current; }

void set_look(Look chosen) {
    static const QFont system_font = [] {
        QApplication::setStyle("Fusion");
        return usual_font();
    }();
    current = chosen;
    QFont font = system_font;
    const int usual = chosen.projector ? 14 : std::max(14, QFontInfo(system_font).pixelSize());
    font.setPixelSize(qRound(usual * chosen.scale()));
    QApplication::setFont(font);
    QApplication::setPalette(palette_for(chosen));
}

OnPaper::OnPaper() : was_dark_(std::exchange(current.dark, false)) {}

OnPaper::~OnPaper() { current.dark = was_dark_; }

QPalette OnPaper::palette() { return palette_for({false, current.projector}); }

figure::Theme figure_theme() {
    using Paper = figure::Theme::Paper;
    return {current.dark ? Paper::dark : Paper::light, 1.0 * QApplication::font().pixelSize(), current.line_scale()};
}

void fill_regime(QPainter& painter, const QRectF& area, Regime regime) {
    painter.fillRect(area, paint(regime == Regime::free ? Colour::steel : colour_of(regime)));
    if (regime != Regime::slipping) return;
    painter.save();
    painter.setClipRect(area, Qt::IntersectClip);
    painter.setPen(QPen(QColor(255, 255, 255, 170), 2));
    constexpr int spacing = 9;
    for (int x = static_cast<int>(area.left() - area.height()) / spacing * spacing; x < area.right(); x += spacing) {
        painter.drawLine(QPointF(x, area.bottom()), QPointF(x + area.height(), area.top()));
    }
    painter.restore();
}

int em(const QWidget& widget, double count) { return qRound(widget.fontInfo().pixelSize() * count); }

QFont scaled(QFont font, double factor, bool bold) {
    font.setPixelSize(qRound((font.pixelSize() > 0 ? font.pixelSize() : QFontInfo(font).pixelSize()) * factor));
    font.setBold(bold);
    return font;
}

QIcon icon(std::string_view name) {
    return QIcon(new ThemedIcon(QFile::exists(":/icons/black/" + qt(name) + ".png") ? qt(name) : "spinlab"));
}

}  // namespace spinlab::window
