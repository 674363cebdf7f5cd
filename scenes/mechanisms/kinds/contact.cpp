#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab::mechanism {
namespace {

void build_contact(const Workpiece& part) {
    Assembly& assembly = part.assembly;
    const std::span<const Field> names = part.list("between", 2, 2);
    const Pair pair = pair_of(part.solid_named(names[0]), part.solid_named(names[1]));
    const Solid& first = assembly.solids[pair.first];
    if (pair.first == pair.second || assembly.solids[pair.second].is_track())
        part.fail(names[1], i18n("a contact is between a body and a track, or between two bodies"));
    if (const auto other = assembly.contacts.find(pair); other != assembly.contacts.end())
        part.fail(i18n("%1 is already the contact between these two", {other->second.name}));
    Surface surface = surface_between(first.material, assembly.solids[pair.second].material, read_material(part));
    surface.sticks = part.flag("sticks");
    if (surface.sticks && first.motor)
        part.fail(part.field("sticks"), i18n("nothing can stick to a track that has a motor"));
    if (first.is_track()) assembly.add_rider(pair.first, pair.second);
    assembly.contacts.emplace(pair, NamedContact{part.identity(), surface});
}

void place_contact(Clicks& clicks) {
    const Names pair = clicks.picked([](const Solid&) { return true; });
    if (pair.size() < clicks.places.size()) clicks.objection = i18n("There is no body or track here. Click on one.");
    if (pair.size() < 2) return;
    Field keys = table_field({{"between", names_field(pair)}});
    // Friction is what a contact between two bodies is mostly for, but it must not overrule their own.
    const auto is_plain_body = [&](const std::string& name) {
        return clicks.assembly.find_body(name) && !clicks.assembly.find_solid(name)->material.mu;
    };
    if (std::ranges::all_of(pair, is_plain_body)) put(keys, "mu", number_field(0.3));
    clicks.add("contact", "contact", keys);
}

}  // namespace

Kind contact_kind() {
    return {
        .name = "contact",
        .title = i18n("Contact"),
        .summary =
            "Names a pair in columns and events, and gives it numbers of its own. For each that it leaves out, the "
            "pair takes the lesser that its members give, or 0 if neither gives one.",
        .rank = 140,
        .family = Family::contact,
        .keys = {structure_key("between", i18n("between"), "", "Two bodies, or a body and a track.").as(Meaning::part),
                 number_key("mu", i18n("friction μ"), "",
                            "The coefficient of kinetic friction, or `inf` if it never slips.", {}, any_friction)
                     .live()
                     .or_infinite()
                     .prominent(),
                 number_key("mu_s", i18n("static μ_s"), "",
                            "The coefficient of static friction. It is never below the pair's `mu`.", {}, any_friction)
                     .live()
                     .or_infinite(),
                 number_key("restitution", i18n("restitution"), "",
                            "The share of its speed of approach with which a pair rebounds.", {}, {0, 1})
                     .prominent(),
                 number_key(
                     "rolling_resistance", i18n("rolling resistance"), "",
                     "c: a rolling disc meets a dry torque of at most c N r. Between two discs, r is r₁r₂/(r₁ + r₂).",
                     {}, any_friction),
                 flag_key("sticks", i18n("sticks"), "", "With `true` the two are welded as they meet.", 0).prominent()},
        .build = build_contact,
        .columns = contact_columns,
        .tools = {{"contact", i18n("Contact"),
                   i18n("Click on two parts, to give the pair its own friction and bounce."), place_contact}}};
}

}  // namespace spinlab::mechanism
