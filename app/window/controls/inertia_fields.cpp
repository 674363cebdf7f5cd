#include "app/window/controls/inertia_fields.hpp"

#include <QBoxLayout>

#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/controls/following.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

/// Two fields share the row, so they have no room for more.
double to_four_digits(double value) {
    const double step = std::pow(10, std::floor(std::log10(value)) - 3);
    return std::isnormal(step) ? std::round(value / step) * step : value;
}

}  // namespace

// Textbooks give I/(m r²), such as 2/5, or I itself. Each is some number over β.
QLayout* inertia_fields(Session& session, const Setting& beta, ProblemLabel* problem) {
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (const bool is_share : {true, false}) {
        const std::string name = is_share ? "I/mr²" : "I";
        const std::string unit = is_share ? "" : "kg m²";
        const auto at_rim = [=](const Settings& now) { return is_share ? 1 : beta.rim_inertia(now); };
        auto* field = new NumberField(qt(name), problem, [=, &session](const std::string& text) {
            Settings next = session.document.settings();
            const double inertia = number_for(name, text, unit);
            if (!(inertia > 0 && at_rim(next) > 0)) throw InputError(i18n("%1 and the mass must be above 0", {name}));
            next.set(beta.name, at_rim(next) / inertia);
            require_possible(next);
            session.document.change(next);
        });
        field->setObjectName(qt(beta.name) + (is_share ? "_inverse" : "_inertia"));
        field->setMinimumWidth(em(*field, 3));
        field->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        follow_greying(session, field, beta);
        keep_current(session, field,
                     [=](const Settings& now) { field->show_value(to_four_digits(at_rim(now) / now[beta.name])); });
        auto* label = new QLabel(qt(name));
        label->setBuddy(field);
        row->addStretch(1);
        row->addWidget(label);
        row->addWidget(field);
        if (!is_share) row->addWidget(new QLabel(qt(unit)));
    }
    return row;
}

}  // namespace spinlab::window
