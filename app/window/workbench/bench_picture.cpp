#include "app/window/workbench/bench_picture.hpp"

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "app/workbench/pulleys.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/mechanism_run.hpp"

namespace spinlab::window {
using namespace workbench;

namespace {

QColor with_alpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

class BenchPainter {
public:
    BenchPainter(QPainter& painter, const FlatLens& lens, const Bench& bench)
        : painter_(painter),
          flat_(painter, lens),
          lens_(lens),
          bench_(bench),
          draft_(bench.shown()),
          scale_(bench.scale()),
          t_(bench.session().clock.time()) {}

    double paint(const figure::Figure& figure, const Gestures& gestures, QPointF pointer) {
        flat_.grid(round_step(14 * lens_.pixel));
        for (const std::string& name : bench_.selection()) halo(name, with_alpha(glow(), 150));
        halo(gestures.marks().part, with_alpha(glow(), 70));
        for (const MechanismError& fault : faults()) halo(fault.name(), with_alpha(ink(Colour::red), 130));
        paint_items(painter_, figure.items);
        for (const Field& part : draft_.parts()) paint_what_a_run_hides(part);
        if (t_ == 0) paint_handles(gestures);
        paint_marks(gestures.marks(), pointer);
        return paint_words();
    }

private:
    // Red and blue are kept for slipping and rolling.
    [[nodiscard]] static QColor glow() { return {look().dark ? QRgb{0xb89b00} : QRgb{0xffdd33}}; }
    [[nodiscard]] static QColor accent() { return ink(Colour::black); }
    [[nodiscard]] std::span<const MechanismError> faults() const { return bench_.faults(); }
    [[nodiscard]] bool is_moving() const { return t_ > 0 && running() != nullptr; }
    [[nodiscard]] const mechanism::MechanismRun* running() const {
        return bench_.is_current() ? dynamic_cast<const mechanism::MechanismRun*>(bench_.found().run.get()) : nullptr;
    }

    void halo(std::string_view name, const QColor& colour) {
        const Field* part = is_moving() ? nullptr : draft_.part(name);
        if (!part) return;
        const Silhouette silhouette = silhouette_of(draft_, *part, scale_);
        flat_.polyline(silhouette.line,
                       QPen(colour, 11 * look().line_scale(), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin),
                       silhouette.is_closed);
    }

    /// Gates, meters, starting velocities, and parts that cannot be built.
    void paint_what_a_run_hides(const Field& part) {
        const bool is_faulty = std::ranges::count(faults(), std::string_view(part.key), &MechanismError::name) > 0;
        if (is_of(part, Family::gate) || (is_faulty && !draft_.solid(part.key))) {
            const Silhouette silhouette = silhouette_of(draft_, part, scale_);
            flat_.polyline(silhouette.line,
                           QPen(ink(is_faulty ? Colour::red : Colour::green), 1.6 * look().line_scale(), Qt::DashLine),
                           silhouette.is_closed);
        }
        if (const Polyline line =
                is_of(part, Family::meter) && !is_moving() ? silhouette_of(draft_, part, scale_).line : Polyline();
            !line.empty()) {
            const QPointF at = lens_.project(line.front()) + QPointF(30, -30 - 26 * meters_++) * look().scale();
            const QRect place = QRectF(at, QSizeF(22, 22) * look().scale()).toRect();
            flat_.polyline({line.front(), lens_.place_at(place.bottomLeft())},
                           QPen(ink(Colour::green), 1, Qt::DashLine));
            icon("tool_meter").paint(&painter_, place);
        }
        if (is_moving() || !draft_.body(part.key)) return;
        for (const PartHandle& handle : handles_of(draft_, part, scale_)) {
            if (handle.tail && !handle.is_idle)
                flat_.arrow(*handle.tail, handle.at, ink(Colour::green), 3 * look().line_scale());
        }
    }

    void paint_handles(const Gestures& gestures) {
        const double size = 4.5 * look().line_scale();
        for (const PartHandle& handle : gestures.handles(draft_)) {
            const QPointF at = lens_.project(handle.at);
            if (handle.tail && handle.is_idle)
                flat_.arrow(*handle.tail, handle.at, with_alpha(ink(Colour::green), 130), 2.2 * look().line_scale());
            painter_.setPen(QPen(handle.tail ? ink(Colour::green) : accent(), 1.8));
            painter_.setBrush(handle.tail ? QBrush(Qt::NoBrush) : QBrush(backdrop()));
            const bool is_square = handle.kind == PartHandle::Kind::corner || handle.kind == PartHandle::Kind::size;
            is_square ? painter_.drawRect(QRectF(at - QPointF(size, size), QSizeF(2 * size, 2 * size)))
                      : painter_.drawEllipse(at, 1.2 * size, 1.2 * size);
        }
    }

    void paint_marks(const Gestures::Marks& marks, QPointF pointer) {
        const QPen dashes(accent(), 1.2, Qt::DashLine);
        for (const auto& [from, to] : marks.guides) flat_.polyline({from, to}, dashes);
        if (marks.part.empty() && !marks.line.empty()) flat_.polyline(marks.line, QPen(accent(), 2));
        if (marks.band) {
            painter_.setPen(dashes);
            painter_.setBrush(with_alpha(accent(), 25));
            painter_.drawRect(QRectF(lens_.project(marks.band->min()), lens_.project(marks.band->max())).normalized());
        }
        const std::string reading = marks.reading.empty() && !bench_.tool() ? marks.part : marks.reading;
        if (!reading.empty()) flat_.note(qt(reading), pointer + QPointF(10, -10), ink(Colour::black));
    }

    void paint_warnings(QPointF top) {
        if (!bench_.is_current()) return;
        for (const std::string& warning : bench_.session().show().revealed(bench_.found().shown->warnings))
            top.setY(flat_.note(qt(warning), top, ink(Colour::black), Qt::AlignBottom).bottom());
    }

    double paint_words() {
        const double middle = lens_.size.width() / 2;
        const QRectF hint =
            flat_.note(bench_hint(bench_), {middle, 0},
                       bench_.objection().empty() ? QColor::fromRgba(figure_theme().faint_ink()) : ink(Colour::red),
                       Qt::AlignBottom);
        const QString fault = bench_fault(bench_);
        if (fault.isEmpty()) {
            paint_warnings({middle, hint.bottom()});
            return hint.bottom();
        }
        painter_.setFont(scaled(painter_.font(), 1, true));
        const QRectF box = flat_.note("⚠ " + fault, {middle, hint.bottom()}, ink(Colour::red), Qt::AlignBottom);
        const Field* culprit = faults().empty() ? nullptr : draft_.part(faults().front().name());
        const Polyline line = culprit ? silhouette_of(draft_, *culprit, scale_).line : Polyline();
        if (line.empty()) return box.bottom();
        const QPointF top = lens_.project(std::ranges::max(line, {}, [](const Vector2& point) { return point.y(); }));
        painter_.setPen(QPen(ink(Colour::red), 1));
        painter_.drawLine(QPointF(std::clamp(top.x(), box.left(), box.right()), box.bottom()), top);
        return box.bottom();
    }

    QPainter& painter_;
    FlatPainter flat_;
    const FlatLens& lens_;
    const Bench& bench_;
    const Draft& draft_;
    const Scale& scale_;
    double t_;
    /// How many have been drawn, so that the next stands clear of them.
    int meters_ = 0;
};

}  // namespace

QString bench_hint(const Bench& bench) {
    if (!bench.objection().empty()) return qt(bench.objection());
    if (bench.tool()) return qt(bench.tool()->hint);
    if (bench.draft().assembly().bodies.size() == 1)
        return ui("Choose a part on the left, and click to place it. A track and a disc make a good start.");
    if (bench.is_current() && !bench.found().faults.empty() &&
        waits_for_rope(bench.shown(), bench.found().faults.front()))
        return ui("An ideal pulley moves only with its rope. Add the other parts, and then the rope.");
    if (!bench.selection().empty())
        return ui("Drag a part or its handles. The green handle sets its velocity, and Alt turns off the snapping.");
    return ui("Click on a part to change it, or choose a new one on the left.");
}

QString bench_fault(const Bench& bench) {
    if (!bench.is_current()) return {};
    const Bench::Found& found = bench.found();
    if (!bench.faults().empty()) {
        const MechanismError& fault = bench.faults().front();
        const bool has_own_words = fault.cure() && !fault.cure()->complaint.empty();
        const std::string words =
            has_own_words ? std::string(fault.name()) + ": " + fault.cure()->complaint : fault.what();
        // The lines of a file that has been edited here are no longer known.
        const bool has_line = fault.line() > 0 && !bench.session().document.can_undo() && !bench.is_trying();
        // A list of all that could have been meant would cover the drawing.
        constexpr int longest = 240;
        const QString text = has_line ? ui("line %1: %2", {std::to_string(fault.line()), words}) : qt(words);
        return text.size() > longest ? text.left(longest) + "…" : text;
    }
    return found.faults.empty() ? qt(bench.session().show().revealed(found.run->early_stop())) : QString();
}

double paint_bench(QPainter& painter, const FlatLens& lens, const Bench& bench, const figure::Figure& figure,
                   const Gestures& gestures, QPointF pointer) {
    painter.fillRect(QRectF({}, lens.size), backdrop());
    painter.setRenderHint(QPainter::Antialiasing);
    return BenchPainter(painter, lens, bench).paint(figure, gestures, pointer);
}

}  // namespace spinlab::window
