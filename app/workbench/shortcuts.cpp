#include "app/workbench/shortcuts.hpp"

#include <regex>
#include "app/workbench/faces.hpp"
#include "app/workbench/pulleys.hpp"
#include "app/workbench/silhouettes.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/description/sliders.hpp"

namespace spinlab::workbench {
namespace {

Row choice_row(std::string label, Address address, const std::vector<Word>& choices, std::size_t present,
               const std::function<void(Revision&, std::size_t chosen)>& choose) {
    return {.label = std::move(label),
            .key = {.type = Key::Type::word},
            .fields = {{std::move(address), choices.at(present).name}},
            .choices = choices,
            .is_main = true,
            .is_required = true,
            .apply = [=](Revision& revision, std::string_view text) {
                const std::size_t chosen = index_of_name(text, names_of(choices), i18n("there is no choice"));
                if (chosen != present) choose(revision, chosen);
            }};
}

Row mount_row(const Draft& draft, const Field& pulley) {
    return choice_row(i18n("mounted"), {"parts", pulley.key, "mount"},
                      {{"fixed", i18n("fixed")}, {"movable", i18n("movable")}, {"peg", i18n("cannot turn")}},
                      static_cast<std::size_t>(mount_of(draft, pulley.key)),
                      [name = pulley.key](Revision& revision, std::size_t chosen) {
                          set_mount(revision, name, static_cast<Mount>(chosen));
                      });
}

Row weight_row(const Draft& draft, const Field& pulley) {
    const Body& body = *draft.body(pulley.key);
    return choice_row(i18n("pulley"), {"parts", pulley.key, "build"},
                      {{"ideal", i18n("ideal")}, {"heavy", i18n("heavy")}}, body.mass > 0 || body.inertia > 0 ? 1 : 0,
                      [name = pulley.key](Revision& revision, std::size_t is_heavy) {
                          put(revision.part(name), "mass", number_field(static_cast<double>(is_heavy)));
                          drop(revision.part(name), {"inertia"});
                      });
}

Row slope_row(const Field& plate, const Wedge& wedge) {
    static const std::regex of_angle(R"(.* \* tan\((.*)\))");
    const std::string& height = items_at(plate, "corners")[wedge.top].items.at(1).text;
    std::smatch match;
    const bool is_formula = height.size() < 200 && std::regex_match(height, match, of_angle);
    const Key key = number_key("theta", i18n("slope"), "°", "The angle of the wedge. Its base stays as it is.",
                               tidy(wedge.degrees), {1, 89});
    const double base = tidy(std::abs(wedge.toe.x() - wedge.heel.x()));
    const double floor = tidy(wedge.heel.y());
    return {.label = key.label,
            .key = key,
            .fields = {{{"parts", plate.key, "corners", std::to_string(wedge.top), "1"},
                        is_formula ? match.str(1) : brief(wedge.degrees, 9),
                        {},
                        "slope"}},
            .is_main = true,
            .convert = [base, floor](const Field& angle) {
                if (angle.type == Field::Type::text)
                    return text_field((floor == 0 ? "" : exact(floor) + " + ") + exact(base) + " * tan(" + angle.text +
                                      ")");
                return number_field(floor + base * direction_of(angle.number).y() / direction_of(angle.number).x());
            }};
}

/// Gives its name.
std::string add_slider(Revision& revision, std::string_view stem, double value, std::string unit, std::string label) {
    Mechanism& mechanism = revision.design().mechanism;
    Field taken = mechanism.sliders;
    taken.items.insert(taken.items.end(), mechanism.values.items.begin(), mechanism.values.items.end());
    std::string name = free_name(taken, stem);
    put(mechanism.sliders, name,
        table_field({{"value", number_field(value)},
                     {"unit", text_field(std::move(unit))},
                     {"range", point_field({0, 4 * value})},
                     {"label", text_field(std::move(label))}}));
    return name;
}

enum class Law : std::uint8_t { steady, swinging, linear_drag, air_drag, own };

void write_law(Revision& revision, const std::string& name, Law law) {
    const Draft& draft = revision.before();
    const std::string body = draft.end(draft.part(name)->find("at")).value_or(End()).body;
    const Vector2 steady = draft.point(draft.part(name)->find("force")).value_or(Vector2(Scale().force, 0));
    std::array<Field, 2> force{number_field(steady.x()), number_field(steady.y())};
    if (law == Law::swinging) {
        const std::string rate = add_slider(revision, "w", 5, "rad/s", i18n("rate of the drive"));
        for (Field& part : force) {
            if (part.number != 0) part = text_field(exact(part.number) + " * sin(" + rate + " * t * rad)");
        }
    } else if (law == Law::linear_drag || law == Law::air_drag) {
        const bool is_air = law == Law::air_drag;
        const std::string drag =
            "-" + add_slider(revision, "c", 0.5, is_air ? "kg/m" : "kg/s", i18n("drag")) + " * " + body;
        const std::string start = is_air ? drag + "_speed * " + body : drag;
        force = {text_field(start + "_vx"), text_field(start + "_vy")};
        put(revision.part(name), "at", text_field(body));
        drop(revision.part(name), {"follows"});
    }
    if (law != Law::own) put(revision.part(name), "force", list_field({force[0], force[1]}));
}

Row law_row(const Draft& draft, const Field& load) {
    std::string text;
    for (const Field& part : items_at(load, "force")) text += part.text;
    const auto has = [&](std::string_view words) { return text.find(words) != std::string::npos; };
    const Law law = !load.find("force") || draft.point(load.find("force")) ? Law::steady
                    : has(" * t * rad)")                                   ? Law::swinging
                    : !has("_vx") || !has("_vy")                           ? Law::own
                    : has("_speed")                                        ? Law::air_drag
                                                                           : Law::linear_drag;
    return choice_row(i18n("law"), {"parts", load.key, "law"},
                      {{"steady", i18n("steady")},
                       {"swinging", i18n("swings to and fro")},
                       {"linear_drag", i18n("drag ∝ v")},
                       {"air_drag", i18n("air drag ∝ v²")},
                       {"own", i18n("own formula")}},
                      static_cast<std::size_t>(law), [name = load.key](Revision& revision, std::size_t chosen) {
                          write_law(revision, name, static_cast<Law>(chosen));
                      });
}

}  // namespace

std::vector<Row> shortcuts_of_part(const Draft& draft, const Field& part) {
    const Solid* solid = draft.solid(part.key);
    if (solid && (draft.is_pulley(*solid) || draft.has_rope_round(part.key)) && !part.find("on"))
        return {mount_row(draft, part), weight_row(draft, part)};
    if (const auto wedge = wedge_of(draft, part)) return {slope_row(part, *wedge)};
    if (!key_with(part, Meaning::force).empty() && draft.place_of(part)) return {law_row(draft, part)};
    return {};
}

Row shortcut_of_end(const Draft& draft, const Field& rope, std::size_t index) {
    const bool is_pulled = items_at(rope, "path")[index].find("pull") != nullptr;
    const std::vector<End> ends = ends_of(draft, rope);
    return choice_row(
        index == 0 ? i18n("first end") : i18n("last end"), {"parts", rope.key, index == 0 ? "first_end" : "last_end"},
        {{"tied", i18n("tied")}, {"pulled", i18n("pulled")}}, is_pulled ? 1 : 0,
        [ends, index, name = rope.key](Revision& revision, std::size_t pulls) {
            if (ends.size() < 2) return;
            const Vector2 outward = index == 0 ? Vector2(-stretch_between(ends[0], ends[1]).direction)
                                               : stretch_between(ends[index - 1], ends[index]).direction;
            const double heading = outward.allFinite() ? Scale().round_angle(degrees_of(outward)) : 0;
            assign(items_at(revision.part(name), "path")[index],
                   pulls ? table_field({{"heading", number_field(heading)}, {"pull", number_field(Scale().force)}})
                         : point_field(ends[index].place));
        });
}

Names keys_of_motion(const Field& motor) {
    if (motor.find("amplitude")) return {"amplitude", "frequency", "phase"};
    return motor.find("by") ? Names{"by", "start", "until"} : Names{"speed", "acceleration"};
}

Row shortcut_of_motor(const Field& part) {
    const Field* motor = part.find("motor");
    const std::size_t present = !motor ? 0 : motor->find("amplitude") ? 3 : motor->find("by") ? 2 : 1;
    const bool turns = is_of(part, Joint::hinge);
    Row row = choice_row(
        i18n("motor"), {"parts", part.key, "motion"},
        {{"none", i18n("none")}, {"steady", i18n("runs")}, {"move", i18n("makes one move")}, {"shake", i18n("shakes")}},
        present, [turns, name = part.key](Revision& revision, std::size_t chosen) {
            const std::array motions{
                table_field({{"speed", number_field(1)}}),
                table_field({{"by", number_field(turns ? 90 : 0.5)}, {"until", number_field(1)}}),
                table_field({{"amplitude", number_field(turns ? 10 : 0.05)}, {"frequency", number_field(1)}})};
            chosen == 0 ? drop(revision.part(name), {"motor"})
                        : put(revision.part(name), "motor", motions.at(chosen - 1));
        });
    row.is_main = motor || !is_of(part, Family::rope);
    return row;
}

Row shortcut_of_view(const Draft& draft) {
    const Key key =
        flag_key("from_above", i18n("seen from above"), "", "Looks down on a smooth table, where nothing falls.", 0);
    return {.label = key.label,
            .key = key,
            .fields = {{{"view", "from_above"}, draft.assembly().g == 0 ? "true" : "false"}},
            .is_main = true,
            .apply = [](Revision& revision, std::string_view text) {
                const Setting& gravity = *revision.before().settings().topic().find_setting("g");
                const double usual = gravity.initial != 0 ? gravity.initial : 9.81;
                const double wanted = text == "true" ? 0 : usual;
                revision.design().moved.erase(gravity.name);
                if (wanted != gravity.initial) revision.design().moved[gravity.name] = wanted;
            }};
}

Row shortcut_to_new_measure() {
    const Key key = word_key("new_measure", i18n("new measure"), "",
                             "A name and a formula of columns, which becomes a column itself.");
    return {.label = key.label,
            .key = key,
            .fields = {{{"measures", "new"}, "", "gap = a_x - b_x"}},
            .apply = [](Revision& revision, std::string_view text) {
                if (text.empty()) return;
                Field& measures = revision.design().mechanism.measures;
                const std::size_t sign = text.find('=');
                const bool is_named = sign != std::string_view::npos;
                const Field formula = text_field(std::string(trimmed(text.substr(is_named ? sign + 1 : 0))));
                std::ignore = revision.before().is_live(formula);
                put(measures, is_named ? std::string(trimmed(text.substr(0, sign))) : free_name(measures, "measure"),
                    formula);
            }};
}

}  // namespace spinlab::workbench
