#include "language/text.hpp"
#include "mechanisms/parts/kind.hpp"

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
    assembly.contacts.emplace(pair, NamedContact{part.identity(), surface});
}

}  // namespace

Kind contact_kind() {
    return {
        "contact",
        "Names a pair in columns and events, and gives it numbers of its own. For each that it leaves out, the "
        "pair takes the lesser that its members give, or 0 if neither gives one.",
        Kind::Stage::contact,
        {structure_key("between", "", "Two bodies, or a body and a track."),
         number_key("mu", "", "The coefficient of kinetic friction.", {}, any_friction),
         number_key("mu_s", "", "The coefficient of static friction. It is never below the pair's `mu`.", {},
                    any_friction),
         number_key("restitution", "", "The share of its speed of approach with which a pair rebounds.", {}, {0, 1}),
         number_key("rolling_resistance", "",
                    "c: a rolling disc meets a dry torque of at most c N r. Between two discs, r is r₁r₂/(r₁ + r₂).",
                    {}, any_friction),
         flag_key("sticks", "", "With `true` the two are welded as they meet.", 0)},
        build_contact,
        contact_columns};
}

}  // namespace spinlab::mechanism
