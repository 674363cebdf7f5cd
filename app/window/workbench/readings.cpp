#include "app/window/workbench/readings.hpp"

#include <QGridLayout>

#include "app/window/controls/fields.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// A body has too many columns to show them all.
bool is_worth_showing(const workbench::Draft& draft, const Field& part, std::string_view column) {
    const mechanism::Body* body = draft.body(part.key);
    if (!body) return !draft.solid(part.key);
    // A block is mostly meant to slide.
    const bool turns = body->turns && workbench::key_with(part, mechanism::Meaning::sides).empty();
    if (column == "omega" || column == "alpha") return turns;
    if (draft.hinge_of(part.key)) return false;
    return workbench::has_name(body->track ? workbench::Names{"y", "speed", "a", "normal", "friction"}
                                           : workbench::Names{"y", "speed", "ax", "ay"},
                               column);
}

QString reading_of(const Bench& bench, const Column& column) {
    const Run* run = bench.is_open() ? bench.found().run.get() : nullptr;
    if (!run || !bench.session().results()) return "?";
    const std::vector<Column> columns = run->scene().all_columns();
    const auto found = std::ranges::find(columns, column.name, &Column::name);
    if (found == columns.end()) return qt(shown_cell(column, {}));
    const std::vector<Cell> row = run->row(std::min(bench.session().clock.time(), run->end()));
    Cell cell = row.at(found - columns.begin());
    // This is only the rounding of drawn places to twelve digits.
    if (auto* number = std::get_if<double>(&cell); number && std::abs(*number) < 1e-7) *number = 0;
    return qt(shown_cell(column, cell, 4));
}

}  // namespace

QWidget* readings_of(const Bench& bench, const std::string& part) {
    constexpr int most = 7;
    auto sheet = std::make_unique<QWidget>();
    sheet->setAutoFillBackground(true);
    sheet->setBackgroundRole(QPalette::Base);
    auto* grid = new QGridLayout(sheet.get());
    grid->setContentsMargins(8, 4, 8, 4);
    grid->setVerticalSpacing(1);
    grid->setColumnStretch(0, 1);
    const workbench::Draft& draft = bench.draft();
    int count = 0;
    for (const Column& column : draft.assembly().columns) {
        if (count == most || column.part != part ||
            !is_worth_showing(draft, *draft.part(part), column.name.substr(part.size() + 1)))
            continue;
        auto* value = new QLabel;
        value->setObjectName("reading_" + qt(column.name));
        QFont bold;
        bold.setBold(true);
        value->setFont(bold);
        // The column's unit is its scene's, so that must stay.
        const auto show = [&bench, value, column, scene = draft.settings().topic().shared()] {
            value->setText(reading_of(bench, column));
            value->setEnabled(bench.is_current());
        };
        show();
        QObject::connect(&bench, &Bench::picture_changed, value, show);
        QObject::connect(&bench.session().clock, &Clock::time_changed, value, show);
        QObject::connect(&bench.session().view, &ViewState::options_changed, value, show);
        QLabel* name = symbol_label(column.label.substr(column.label.find(' ') + 1));
        name->setWordWrap(true);
        grid->addWidget(name, count, 0);
        grid->addWidget(value, count++, 1, Qt::AlignRight);
    }
    return count > 0 ? sheet.release() : nullptr;
}

}  // namespace spinlab::window
