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
    Surface surface = read_surface(part, first.surface);
    surface.sticks = part.flag("sticks");
    if (surface.sticks && first.motor)
        part.fail(part.field("sticks"), i18n("nothing can stick to a track that has a motor"));
    assembly.contacts.emplace(pair, NamedContact{part.identity(), surface});
}

}  // namespace

Kind contact_kind() {
    std::vector<Key> keys{structure_key("between", "", "Two bodies, or a body and a track.")};
    std::ranges::copy(surface_keys(), std::back_inserter(keys));
    keys.push_back(flag_key("sticks", "", "With `true` the two are welded as they meet.", 0));
    return {"contact",
            "Names a pair in columns and events, and gives it numbers of its own. Those that it leaves out are the "
            "track's.",
            Kind::Stage::contact,
            keys,
            build_contact,
            contact_columns};
}

}  // namespace spinlab::mechanism
