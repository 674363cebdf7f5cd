#include "app/window/panels/formula.hpp"

#include <QFontMetricsF>
#include <QPen>
#include <QRegularExpression>

#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

constexpr double script_scale = 0.7;

Formula set_letters(const QString& text, double size, bool italic) {
    // Outlines are taken at one large size, so that hinting does not disturb their spacing.
    constexpr int drawn_size = 100;
    QFont font("serif");
    font.setStyleHint(QFont::Serif);
    font.setPixelSize(drawn_size);
    font.setItalic(italic);
    QPainterPath outline;
    outline.addText(0, 0, font, text);
    const double scale = size / drawn_size;
    const double advance = text == " " ? 0.25 * drawn_size : QFontMetricsF(font).horizontalAdvance(text);
    return {QTransform::fromScale(scale, scale).map(outline),
            scale * std::max(advance, outline.boundingRect().right())};
}

double rule_width(double size) { return std::max(1.2, size / 15); }

Formula set_fraction(const Formula& above, const Formula& below, double size) {
    const double bar = -0.31 * size;
    const double gap = 0.2 * size;
    Formula fraction{.width = std::max(above.width, below.width) + 0.3 * size};
    fraction.outline.addRect(0, bar - rule_width(size) / 2, fraction.width, rule_width(size));
    fraction.outline.addPath(above.outline.translated((fraction.width - above.width) / 2,
                                                      bar - gap - std::max(above.descent(), 0.15 * size)));
    fraction.outline.addPath(below.outline.translated((fraction.width - below.width) / 2,
                                                      bar + gap + std::max(below.ascent(), 0.72 * size)));
    return fraction;
}

Formula set_root(const Formula& inside, double size) {
    const double top = -std::max(inside.ascent(), 0.72 * size) - 0.2 * size;
    const double bottom = inside.descent() + 0.05 * size;
    const double hook = bottom - std::min(0.45 * (bottom - top), 0.8 * size);
    Formula root{.width = 0.8 * size};
    root.append(inside);
    root.width += 0.15 * size;
    QPainterPath sign({0.05 * size, hook + 0.1 * size});
    for (const QPointF corner :
         {QPointF(0.18 * size, hook), {0.4 * size, bottom}, {0.7 * size, top}, {root.width, top}})
        sign.lineTo(corner);
    root.outline.addPath(QPainterPathStroker(QPen(Qt::black, rule_width(size))).createStroke(sign).simplified());
    return root;
}

class Typesetter {
public:
    explicit Typesetter(std::string_view tex) : rest_(qt(tex).replace(" * ", "*").remove('[').remove(']')) {}

    /// Up to the closing brace, or the end.
    Formula row(double size) {
        Formula set;
        while (!rest_.isEmpty() && !skip("}")) {
            if (skip("_"))
                set.append(atom(script_scale * size), 0.2 * size);
            else if (skip("^"))
                set.append(atom(script_scale * size), -0.42 * size);
            else
                set.append(atom(size));
        }
        return set;
    }

private:
    bool skip(const QString& start) {
        if (!rest_.startsWith(start)) return false;
        rest_.remove(0, start.size());
        return true;
    }

    Formula atom(double size) {
        if (skip("{")) return row(size);
        if (skip("*")) return {.width = 0.16 * size};
        if (skip("\\sqrt")) return set_root(atom(size), size);
        if (skip("\\frac")) {
            const Formula above = atom(size);
            return set_fraction(above, atom(size), size);
        }
        // Words such as sin and max are upright, and single letters are symbols.
        static const QRegularExpression word("^[a-z]{3,}|^.");
        const QString text = word.match(rest_).captured();
        rest_.remove(0, std::max<qsizetype>(text.size(), 1));
        return set_letters(text, size, text.size() == 1 && text[0].isLetter() && text != "π");
    }

    QString rest_;
};

QString number_in_formula(double value) {
    QString number = qt(brief(value, 4)).replace('-', "−");
    const bool has_power = number.contains('e');
    if (has_power) number = number.replace('e', " × 10^{") + '}';
    return value < 0 || has_power ? '(' + number + ')' : number;
}

}  // namespace

void Formula::append(const Formula& next, double drop) {
    outline.addPath(next.outline.translated(width, drop));
    width += next.width;
}

Formula typeset(std::string_view tex, double size) {
    Formula set = Typesetter(tex).row(size);
    set.outline.setFillRule(Qt::WindingFill);
    return set;
}

std::string with_numbers(const Prediction& prediction) {
    static const QRegularExpression relation("[=≈]");
    QString tex = qt(prediction.formula);
    tex = tex.mid(tex.indexOf(relation)).replace('*', "·");
    for (const auto& [name, value] : prediction.terms) tex.replace('[' + qt(name) + ']', number_in_formula(value));
    return tex.toStdString();
}

QString spoken_formula(std::string_view tex) {
    QString text = qt(tex).replace("\\frac", "").replace("}{", ") / (").replace("\\sqrt", "√");
    return text.replace('{', '(').replace('}', ')').replace('*', "·").remove('[').remove(']').remove('_');
}

}  // namespace spinlab::window
