#include "app/window/grain/grain_page.hpp"

#include <QGridLayout>
#include <QPushButton>

#include "app/explore/grain/clump_file.hpp"
#include "app/explore/grain/probe_tables.hpp"
#include "app/window/controls/fields.hpp"
#include "app/window/export/pictures.hpp"
#include "app/window/export/stepwise_task.hpp"
#include "app/window/export/tables.hpp"
#include "app/window/grain/histogram.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

std::array<std::pair<std::string, std::string>, 5> summary_rows(const GrainState& state) {
    const auto& map = state.map();
    const bool known = map && state.session().results() && state.refusal().empty();
    const grains::Summary summary = known ? map->survey.summary : grains::Summary();
    const auto number = [&](std::optional<double> value, double factor, std::string_view unit) -> std::string {
        if (!known) return "?";
        return value ? (map->coarse ? "≈ " : "") + shown_number(*value < 1e-12 ? 0 : *value * factor, unit) : "–";
    };
    const bool flat = map && map->prober->experiment().central.dimension == 2;
    return {{{i18n("mean μ"), number(summary.mean_mu, 1, "")},
             {i18n("spread of μ"), number(summary.spread_mu, 1, "")},
             {i18n("misses"), number(summary.miss_share, 100, "%")},
             {i18n("core contacts"), number(summary.core_share, 100, "%")},
             {flat ? i18n("perimeter") : i18n("accessible area"), number(summary.area, 1, "")}}};
}

}  // namespace

GrainPage::GrainPage(Session& session, view3d::Renderer& renderer)
    : state_(session), view_(new GrainView(state_, renderer)) {
    auto* results = new QHBoxLayout;
    results->setSpacing(10);
    results->addWidget(new Histogram(state_), 1);
    results->addLayout(summary());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 6, 6);
    column->setSpacing(4);
    column->addWidget(view_, 7);
    column->addLayout(results, 2);
    column->addLayout(buttons());
    emit state_.changed();
}

QLayout* GrainPage::summary() {
    auto* table = new QGridLayout;
    table->setVerticalSpacing(2);
    QFont bold;
    bold.setBold(true);
    for (int row = 0; row < std::ssize(summary_rows(state_)); ++row) {
        auto* name = new QLabel;
        auto* value = new QLabel;
        value->setObjectName(QString("summary_%1").arg(row));
        value->setFont(bold);
        value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        table->addWidget(name, row, 0);
        table->addWidget(value, row, 1);
        connect(&state_, &GrainState::changed, value, [this, row, name, value] {
            const auto [label, text] = summary_rows(state_).at(row);
            name->setText(qt(label));
            value->setText(qt(text));
            value->setMinimumWidth(em(*this, 5.6));
        });
    }
    return table;
}

QLayout* GrainPage::buttons() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const char* name, const QString& text, std::function<void()> act) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, std::move(act));
        row->addWidget(button);
        return button;
    };
    const auto ask = [this](bool as_tracer) {
        const QString path =
            ask_open_path(this, ui("Open a clump"), ui("Tables (*.csv *.txt *.tsv)") + ";;" + ui("All files (*)"));
        if (!path.isEmpty()) open_clump(path, as_tracer);
    };
    add("open_grain", ui("Open a grain…"), [ask] { ask(false); });
    add("open_tracer", ui("Open a tracer…"), [ask] { ask(true); });
    QPushButton* forget = add("forget_clumps", ui("Close files"), [this] { state_.set_clumps({}); });
    row->addStretch();
    QPushButton* take = add("take_mu", ui("Roll a ball with this μ"), [this] { take_mean_to_motion(); });
    connect(&state_, &GrainState::changed, take, [this, forget, take] {
        const Session& session = state_.session();
        forget->setVisible(state_.clumps() != OwnClumps());
        take->setEnabled(state_.map() && state_.map()->survey.summary.mean_mu && state_.refusal().empty() &&
                         session.results());
    });
    return row;
}

void GrainPage::open_clump(const QString& path, bool as_tracer) {
    OwnClumps clumps = state_.clumps();
    const auto read = [&](const Progress& /*progress*/) {
        (as_tracer ? clumps.tracer : clumps.central) = read_clump(path.toStdString());
    };
    if (attempt_long(this, ui("Reading the file"), read)) state_.set_clumps(std::move(clumps));
}

void GrainPage::take_mean_to_motion() {
    if (!wait_for(this, [this](int milliseconds) { return state_.wait(milliseconds); })) return;
    if (!state_.refusal().empty()) return;
    const double mean = state_.map()->survey.summary.mean_mu.value_or(0);
    const double mu = mean < 1e-12 ? 0 : parse_number(brief(mean, 3)).value_or(mean);
    state_.session().document.open(illustration_of(mu),
                                   i18n("μ = %1 is the rough grain's mean. This is only an illustration: "
                                        "real friction also comes from adhesion and wear.",
                                        {brief(mu)}));
}

std::vector<ExportChoice> GrainPage::exports() {
    const auto table = [this](const char* name, const QString& title, OutputFile* ProbeFiles::*wanted) -> ExportChoice {
        return {name, title, [=, this](OptionDialog& dialog) {
                    const grains::Experiment experiment =
                        grain_experiment(state_.session().document.settings(), state_.clumps());
                    ExportPlan plan = table_plan(dialog, title, QString("grain-") + name,
                                                 [=](Dialect dialect, OutputFile& file, const Progress& progress) {
                                                     ProbeFiles files;
                                                     files.*wanted = &file;
                                                     write_probe_tables(grains::Prober(experiment), dialect, files,
                                                                        core_count(), progress);
                                                 });
                    plan.check = [experiment] { require_possible(experiment); };
                    return plan;
                }};
    };
    return {table("probes", ui("The probes, as a table"), &ProbeFiles::probes),
            table("asperities", ui("The asperities, as a table"), &ProbeFiles::asperities),
            table("summary", ui("The summary, as a table"), &ProbeFiles::summary),
            picture_export(*view_, state_.session(), false)};
}

}  // namespace spinlab::window
