#include "scenes/mechanisms/parts/kind.hpp"

#include <algorithm>

#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

// CMake defines SPINLAB_KINDS(KIND) there, with one KIND(NAME) for each file of the folder `kinds`.
#include "kind_names.inc"

namespace spinlab::mechanism {

#define SPINLAB_DECLARE_KIND(name) Kind name##_kind();
SPINLAB_KINDS(SPINLAB_DECLARE_KIND)

std::span<const Kind> kinds() {
    static const std::vector<Kind> all = [] {
#define SPINLAB_MAKE_KIND(name) name##_kind(),
        std::vector<Kind> made{SPINLAB_KINDS(SPINLAB_MAKE_KIND)};
        for (Kind& kind : made) kind.keys.push_back(Key{"kind"}.as(Meaning::word));
        std::ranges::sort(made, {}, &Kind::rank);
        return made;
    }();
    return all;
}

const Kind& kind_of(const Field& part) {
    const Field* name = part.find("kind");
    if (!name || name->type != Field::Type::text) {
        throw MechanismError(part.key, part.line,
                             i18n("a part needs a kind in quotes, as in: { kind = \"disc\", … }. The kinds are: %1",
                                  {listed(names_of(kinds()))}));
    }
    const auto exact = std::ranges::find(kinds(), name->text, &Kind::name);
    if (exact != kinds().end()) return *exact;
    return blaming(part.key, name->line,
                   [&]() -> const Kind& { return named(name->text, kinds(), i18n("there is no kind")); });
}

int Workpiece::solid_named(const Field& name, bool only_tracks) const {
    std::vector<std::string_view> names = names_of(assembly.solids);
    // The tracks come first.
    if (only_tracks) names.resize(std::ranges::count_if(assembly.solids, &Solid::is_track));
    return static_cast<int>(
        choice(name, names, only_tracks ? i18n("there is no track") : i18n("there is no body or track")));
}

Part Workpiece::identity() const {
    Part own{std::string(part()), line(), columns_};
    if (!has("symbol")) return own;
    constexpr std::size_t most_bytes = 24;
    const Field& symbol = field("symbol");
    own.symbol = trimmed(symbol.text);
    const bool is_well_formed = own.symbol.find_first_of("\n\r\t") == std::string::npos &&
                                std::ranges::count(own.symbol, '{') == std::ranges::count(own.symbol, '}');
    if (symbol.type != Field::Type::text || own.symbol.empty() || own.symbol.size() > most_bytes || !is_well_formed)
        fail(symbol, i18n("symbol must be a few letters in quotes, such as \"F_A\""));
    return own;
}

int Workpiece::body_named(const Field& name) const {
    std::vector<std::string_view> names;
    for (const Solid& solid : assembly.solids) {
        if (!solid.is_track()) names.emplace_back(solid.name);
    }
    return 1 + static_cast<int>(choice(name, names, i18n("there is no body")));
}

std::array<int, 2> Workpiece::joined_bodies() const {
    const std::span<const Field> names = list("joins", 1, 2);
    const std::array bodies{body_named(names[0]), names.size() == 2 ? body_named(names[1]) : room};
    if (bodies[0] == bodies[1]) fail(names[1], i18n("it joins %1 to itself", {names[0].text}));
    return bodies;
}

Key joins_key() {
    return structure_key("joins", i18n("joins"), "", "One body, which is then joined to the room, or two.")
        .as(Meaning::part);
}

Key until_key() {
    return number_key("until", i18n("acts until"), "s", "When it lets go. Unless given, never.", {}, not_negative);
}

Key force_symbol_key() {
    return word_key("symbol", i18n("symbol"), "", "What figures call its force, such as `F_A`.").as(Meaning::word);
}

Key start_key() {
    return number_key("start", i18n("acts from"), "s",
                      "When it takes hold. A joint does so as an impact without a bounce.", 0, not_negative);
}

std::span<const Key> end_keys() {
    static const std::vector<Key> all{
        word_key("body", {}, "", "The body that the end is on.").as(Meaning::part),
        point_key("at", i18n("place"), "m", "Where it is in the room at t = 0.", {}, any_place).as(Meaning::place),
        number_key("along", i18n("distance along"), "m",
                   "In place of `at`, on a rod: the distance from the rod's `from`.", {}, any_place)};
    return all;
}

Anchor Workpiece::end_in(const Field& end) const {
    if (end.type == Field::Type::list) return {room, point_in(end)};
    const auto anchor = [&](int body, const Vector2& at) {
        const Vector2 offset = at - assembly.bodies[body].start;
        if (assembly.bodies[body].turns) return Anchor{body, offset};
        if (offset.norm() > assembly.touching_distance())
            fail(end, i18n("%1 is a point, so nothing can be fixed to it anywhere but where it is",
                           {assembly.solid_of(body).name}));
        return Anchor{body};
    };
    Field name = end;
    if (end.type == Field::Type::text) {
        const std::size_t dot = end.text.find('.');
        name.text = end.text.substr(0, dot);
        const int body = body_named(name);
        if (dot == std::string::npos) return {body};
        const auto& landmarks = assembly.bodies[body].landmarks;
        std::vector<std::string_view> names(landmarks.size());
        std::ranges::transform(landmarks, names.begin(), [](const auto& landmark) { return landmark.first; });
        name.text = end.text.substr(dot + 1);
        return anchor(body,
                      landmarks[choice(name, names, i18n("%1 has no point", {assembly.solid_of(body).name}))].second);
    }
    const Entries entries = nested(end, end_keys());
    const int body = body_named(entries.field("body"));
    if (!entries.has("along")) return entries.has("at") ? anchor(body, entries.point("at")) : Anchor{body};
    entries.exclude({"at"}, "along");
    if (!assembly.solid_of(body).is_rod())
        fail(end, i18n("along is for a place on a rod, and %1 is none", {assembly.solid_of(body).name}));
    const auto& ends = assembly.bodies[body].landmarks;
    return anchor(body, ends[0].second + entries.number("along") * (ends[1].second - ends[0].second).normalized());
}

Vector2 Workpiece::place(std::string_view key) const {
    const Anchor end = end_in(field(key));
    return assembly.bodies[end.body].start + end.offset;
}

std::size_t Workpiece::column_named(const Field& name) const {
    return choice(name, names_of(assembly.columns), i18n("there is no column"));
}

void Workpiece::add_link(std::shared_ptr<Link> link) const {
    static_cast<Part&>(*link) = identity();
    link->start = number_if_given("start").value_or(0);
    link->until = number_if_given("until").value_or(never);
    if (link->until < link->start) fail_in_order("until", "start");
    assembly.links.push_back(std::move(link));
}

std::vector<Key> material_keys(Liveness friction) {
    return {number_key("mu", i18n("friction μ"), "",
                       "The coefficient of kinetic friction, or `inf` if it never slips. A pair takes the lesser that "
                       "its members give.",
                       {}, any_friction)
                .live(friction)
                .or_infinite()
                .prominent(),
            number_key("mu_s", i18n("static μ_s"), "",
                       "The coefficient of static friction. A pair takes the lesser that its members give, but at "
                       "least its `mu`.",
                       {}, any_friction)
                .live(friction)
                .or_infinite(),
            number_key("restitution", i18n("restitution"), "",
                       "The share of its speed of approach with which a pair rebounds. A pair takes the lesser that "
                       "its members give.",
                       {}, {0, 1})
                .prominent(),
            number_key("rolling_resistance", i18n("rolling resistance"), "",
                       "c: a rolling disc meets a dry torque of at most c N r. A pair takes the lesser that its "
                       "members give.",
                       {}, any_friction)};
}

Material read_material(const Entries& part) {
    Material material{part.amount_if_given("mu"), part.amount_if_given("mu_s"), part.number_if_given("restitution"),
                      part.number_if_given("rolling_resistance")};
    if (!material.mu_s || material.mu_s->live) return material;
    const double mu = material.mu.value_or(Amount()).steady;
    const double mu_s = material.mu_s->steady;
    if (mu_s < mu)
        part.fail(part.field("mu_s"),
                  i18n("%1 (%2) may not be smaller than %3 (%4)",
                       {part.word_for("mu_s"), brief(mu_s, 15), part.word_for("mu"), brief(mu, 15)}));
    if (std::isinf(mu_s) && !std::isinf(mu))
        part.fail(part.field("mu_s"), i18n("for a contact that never slips, write: mu = inf"));
    if (std::isinf(mu_s)) material.mu_s.reset();
    return material;
}

std::vector<Column> contact_columns(const Field& /*part*/) {
    return {{"normal", "N", i18n("normal force N")},
            {"friction", "N", i18n("friction f")},
            kit::regime_column("regime", i18n("contact"),
                               {Regime::slipping, Regime::rolling, Regime::holding, Regime::airborne})};
}

std::vector<Column> joint_columns(const Field& /*part*/) {
    return {{"fx", "N", i18n("force along %1", {"x"})},
            {"fy", "N", i18n("force along %1", {"y"})},
            {"force", "N", i18n("force")},
            {"torque", "N m", i18n("torque")}};
}

void read_joint(const Vector2& force, double torque, std::span<Cell> cells) {
    std::ranges::copy(std::array{force.x(), force.y(), force.norm(), torque}, cells.begin());
}

}  // namespace spinlab::mechanism
