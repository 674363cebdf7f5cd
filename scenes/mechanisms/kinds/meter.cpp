#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab::mechanism {
namespace {

/// In the order of `Meter::Reading`.
std::vector<Word> readings() {
    return {{"max", i18n("maximum")},       {"min", i18n("minimum")},   {"mean", i18n("mean")},
            {"integral", i18n("integral")}, {"period", i18n("period")}, {"jumps", i18n("number of jumps")}};
}

void build_meter(const Workpiece& part) {
    const Meter meter{part.identity(), part.column_named(part.field("of")),
                      static_cast<Meter::Reading>(
                          part.choice(part.field("reads"), names_of(readings()), i18n("a meter cannot read"))),
                      part.number("start"), part.number_if_given("until").value_or(never)};
    const Column& column = part.assembly.columns[meter.column];
    if (!column.words.empty())
        part.fail(part.field("of"), i18n("%1 is a word, which no meter can read", {column.name}));
    if (meter.until <= meter.start) part.fail_in_order("until", "start");
    part.assembly.meters.push_back(meter);
}

std::string times_a_second(std::string_view unit) {
    if (unit == "W") return "J";
    if (unit.ends_with("/s")) return std::string(unit.substr(0, unit.size() - 2));
    if (unit.ends_with("/s²")) return std::string(unit.substr(0, unit.rfind('s') + 1));
    return unit.empty() ? "s" : unit == "s" ? "s²" : std::string(unit) + " s";
}

std::vector<Column> meter_outcomes(const Field& part, std::span<const Column> columns,
                                   const std::function<std::string_view(std::string_view)>& keep) {
    const std::string reads = lower_case(trimmed(text_at(part, "reads")));
    const auto found = std::ranges::find_if(
        columns, [&](const Column& each) { return same_name(each.name, trimmed(text_at(part, "of"))); });
    const Column of = found == columns.end() ? Column() : *found;
    if (reads == "period") return {{"value", "s", i18n("period")}};
    if (reads == "jumps") return {{"value", "", i18n("number of jumps"), {}, true}};
    if (reads == "integral") return {{"value", keep(times_a_second(of.unit)), i18n("integral")}};
    if (reads == "mean") return {{"value", of.unit, i18n("mean")}};
    return {{"value", of.unit, reads == "min" ? i18n("minimum") : i18n("maximum")}, {"time", "s", i18n("time")}};
}

void place_meter(Clicks& clicks) {
    const Names bodies = clicks.bodies_at(clicks.places.front(), false);
    if (bodies.empty()) return clicks.object_to_missing_body();
    clicks.add("meter", "meter",
               table_field({{"of", text_field(bodies.front() + "_speed")}, {"reads", text_field("max")}}));
}

}  // namespace

Kind meter_kind() {
    return {
        .name = "meter",
        .title = i18n("Meter"),
        .summary = "Turns a column into the outcome `NAME_value`, from the motion itself and not from sampled rows.",
        .rank = 155,
        .family = Family::meter,
        .keys = {word_key("of", i18n("watches"), "", "A column, such as `ball_y`.").as(Meaning::column),
                 word_key("reads", i18n("reads"), "",
                          "`max` or `min`, which also give `NAME_time`; `mean` or `integral` over time; `period`; or "
                          "the number of `jumps`.")
                     .one_of(readings()),
                 number_key("start", i18n("from"), "s", "When it starts to read.", 0, not_negative),
                 number_key("until", i18n("until"), "s", "When it stops. Unless given, at the end of the run.", {},
                            not_negative)},
        .build = build_meter,
        .outcomes = meter_outcomes,
        .tools = {{"meter", i18n("Meter"), i18n("Click on a body, and choose a maximum, a mean or a period to read."),
                   place_meter}}};
}

}  // namespace spinlab::mechanism
