#include "app/window/lab/fit_html.hpp"

#include "app/lab/fit/acceleration.hpp"
#include "app/lab/fit/fit_text.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

QString paragraph(const QString& html) { return "<p style='margin-top:0; margin-bottom:3px'>" + html + "</p>"; }
QString unbroken(const std::string& text) { return qt(text).toHtmlEscaped().replace(' ', "&nbsp;"); }

}  // namespace

QString estimates_html(std::span<const Estimate> estimates, bool in_bold) {
    QString html;
    for (const Estimate& estimate : estimates) {
        const QString value = unbroken(value_with_error(estimate));
        QString line = with_subscripts(estimate.label) + (estimate.standard_error ? " = " : ": ") +
                       (in_bold ? "<b>" + value + "</b>" : value);
        if (in_bold && estimate.spread)
            line += "<br><small>" + ui("This is %1.", {spread_of(estimate)}).toHtmlEscaped() + "</small>";
        if (in_bold && !estimate.shares.empty())
            line += "<br><small>" + with_subscripts(i18n("Its error: %1", {error_shares_of(estimate)})) + "</small>";
        html += paragraph(line);
    }
    return html;
}

QString acceleration_html(const Recording& recording) {
    const QString html = estimates_html(accelerations_in(recording), false);
    const bool is_guess = std::ranges::any_of(recording.matches, &Match::unit_is_guessed);
    return html.isEmpty() || !is_guess
               ? html
               : html + paragraph("<small>" + ui("The file names no unit. Check it under Columns.") + "</small>");
}

QString remarks_html(const FitResult& result) {
    QString html;
    for (const std::string& sentence : result.warnings) html += paragraph("<b>⚠</b> " + with_subscripts(sentence));
    for (const std::string& sentence : result.notes) html += paragraph(with_subscripts(sentence));
    return html;
}

QString fixed_html(const FitResult& result) {
    QString html;
    for (const bool are_unset : {false, true}) {
        QStringList all;
        for (const FixedSetting& fixed : result.fixed) {
            if (fixed.is_unset == are_unset)
                all << with_subscripts(fixed.estimate.label) + "&nbsp;=&nbsp;" + unbroken(value_of(fixed));
        }
        if (!all.isEmpty())
            html += paragraph((are_unset ? ui("Not set, and so assumed:") : ui("Set:")) + " " + all.join("; "));
    }
    return html;
}

QString data_html(const FitResult& result) {
    const Recording& recording = result.recording;
    const std::vector<Series> all = series_of(recording, result.settings.scene());
    const std::vector<Column> columns = result.settings.scene().all_columns();
    QString html =
        paragraph(ui("The file is %1, from %2 to %3.", {recording.name, file_time(recording.stretch.low, recording),
                                                        file_time(recording.stretch.high, recording)})
                      .toHtmlEscaped());
    if (!recording.other_trials.empty())
        html += paragraph(
            ui("The chart shows this one of the %1 trials.", {std::to_string(recording.other_trials.size() + 1)}));
    for (std::size_t i = 0; const Match& match : recording.matches) {
        const Column& column = columns.at(all[i].column);
        const std::string name = name_of(*recording.table, match.data);
        html += paragraph(with_subscripts(
            i18n("“%1” in %2 is the model's “%3”. Its %4 points lie %5 from the model (root mean square).",
                 {name, match.reversed ? i18n("%1, reversed,", {match.unit}) : match.unit, column.label,
                  std::to_string(all[i].end - all[i].begin), shown_number(result.residuals.at(i), column.unit, 2)})));
        ++i;
    }
    if (const auto scale = recording.has_pixels() ? recording.scale : std::nullopt)
        html += paragraph(ui("%1 px are %2.",
                             {brief(scale->pixels),
                              value_of({{.unit = "m",
                                         .value = scale->length,
                                         .standard_error = scale->length_error > 0 ? std::optional(scale->length_error)
                                                                                   : std::nullopt}})}));
    if (!recording.left_out.empty())
        html += paragraph(ui("Lines left out: %1", {lines_of(*recording.table, recording.left_out)}));
    return html;
}

}  // namespace spinlab::window
