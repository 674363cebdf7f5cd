// A rough grain and a tracer that is pushed against it. Nothing moves, so this declares settings but has no run.

#include "scenes/grain.hpp"

#include "scenes/kit/kit.hpp"

namespace spinlab {
namespace {
using namespace kit;

Setting count(std::string name, std::string label, double initial, Range slider, Range limits, std::string help) {
    Setting setting{std::move(name), std::move(label), "", "", initial, slider, limits, std::move(help)};
    setting.whole = true;
    return setting;
}

std::vector<Setting> settings() {
    return {
        count("bumps", i18n("bumps"), 60, {0, 300}, {0, 20'000},
              i18n("How many bumps the grain has. With 0 it is smooth.")),
        {"bump_radius",
         i18n("bumps' radius"),
         "a",
         "",
         0.18,
         {0.02, 0.5},
         {1e-4, 0.9},
         i18n("As a share of the grain's radius, which is 1.")},
        {"tracer_radius",
         i18n("tracer's radius"),
         "r",
         "",
         0.4,
         {0.05, 2},
         {1e-6, 1e6},
         i18n("The tracer is the grain that is pushed against the first.")},
        count("tracer_bumps", i18n("tracer's bumps"), 0, {0, 100}, {0, 20'000},
              i18n("They take the same share of its radius as the grain's.")),
        {"overlap",
         i18n("overlap"),
         "δ",
         "",
         0.001,
         {0.001, 0.05},
         {1e-12, 1e6},
         i18n("How deep the deepest contact is pressed in.")},
        count("points", i18n("points"), 12'000, {500, 40'000}, {1, 200'000},
              i18n("From how many directions the tracer comes.")),
        choice("dimension", i18n("shape"), {{"3d", i18n("spheres (3D)")}, {"2d", i18n("discs (2D)")}},
               i18n("A clump from a file decides this itself.")),
        choice("placement", i18n("bumps lie"), {{"even", i18n("evenly")}, {"random", i18n("at random")}},
               i18n("How the bumps are placed.")),
        under_more(choice("inside", i18n("inside"), {{"core", i18n("a core")}, {"hollow", i18n("hollow")}},
                          i18n("Whether a sphere fills the grain between its bumps."))),
        under_more(count("orientations", i18n("orientations"), 1, {1, 20}, {1, 1000},
                         i18n("With how many of its sides the tracer faces each point."))),
        under_more(count("rolls", i18n("turns"), 1, {1, 8}, {1, 1000},
                         i18n("Turns about the line of approach, for each orientation. Discs have only one."))),
        under_more(choice("sampling", i18n("sampling"), {{"lattice", i18n("lattice")}, {"random", i18n("random")}},
                          i18n("Random sampling avoids spikes on a symmetric grain."))),
        under_more(
            count("seed", i18n("seed"), 0, {0, 20}, {0, 1e9}, i18n("Chooses the random placement and sampling."))),
    };
}

std::vector<Preset> presets() {
    return {
        {"rough", i18n("A rough grain"),
         i18n("No surface here has friction, yet a push is answered partly sideways. Click a spot to see why.")},
        {"smooth",
         i18n("A smooth grain"),
         i18n("Every contact force points along the push, so μ is 0 everywhere."),
         {{"bumps", 0}}},
        {"fine",
         i18n("Many small bumps"),
         i18n("The tracer rides on the tips, where the slopes are gentle, so μ is small."),
         {{"bumps", 250}, {"bump_radius", 0.09}}},
        {"alike",
         i18n("Two rough grains"),
         i18n("Bumps catch on bumps. Each spot shows the mean over the ways in which the tracer is turned."),
         {{"tracer_radius", 1}, {"tracer_bumps", 60}, {"orientations", 8}, {"points", 6000}}},
        {"gear",
         i18n("A gear in two dimensions"),
         i18n("μ is 0 on the tip of a tooth, and grows toward the gap between two teeth."),
         {{"dimension", 1}, {"bumps", 12}, {"points", 2000}}},
    };
}

std::optional<Refusal> check(const Settings& settings) {
    constexpr double most_probes = 2e7;
    if (settings["points"] * settings["orientations"] * settings["rolls"] <= most_probes) return std::nullopt;
    return Refusal{"points", i18n("points × orientations × rolls may be at most %1 here; spinlab-cli probe takes more",
                                  {brief(most_probes)})};
}

}  // namespace

grains::Experiment grain_experiment(const Settings& settings, const OwnClumps& own) {
    const auto whole = [&](std::string_view name) { return static_cast<int>(settings[name]); };
    const auto& given = own.central ? own.central : own.tracer;
    const int dimension = given ? given->dimension : 3 - whole("dimension");
    const auto seed = static_cast<std::uint64_t>(settings["seed"]);
    const auto made = [&](double radius, std::string_view bumps, std::uint64_t its_seed) {
        return grains::make_clump({dimension, radius, whole(bumps), radius * settings["bump_radius"],
                                   whole("placement") == 1, whole("inside") == 1, its_seed});
    };
    return {
        own.central ? *own.central : made(1, "bumps", seed),
        own.tracer ? *own.tracer : made(settings["tracer_radius"], "tracer_bumps", seed + 1),
        settings["overlap"],
        {whole("points"), whole("orientations"), dimension == 2 ? 1 : whole("rolls"), whole("sampling") == 1, seed}};
}

bool is_replaced(std::string_view setting, const OwnClumps& own) {
    if (setting == "bumps") return own.central.has_value();
    if (setting.starts_with("tracer")) return own.tracer.has_value();
    if (setting == "dimension") return own.central || own.tracer;
    return own.central && own.tracer && (setting == "bump_radius" || setting == "placement" || setting == "inside");
}

Settings illustration_of(double mu) {
    Settings settings(*std::ranges::find(catalogue(), "sphere", &Scene::name));
    settings.set("mu", std::min(mu, friction_limits.high));
    return settings;
}

const Topic& grain_topic() {
    static const Topic grain({.name = "grain",
                              .title = i18n("Grain"),
                              .summary = i18n("Where μ comes from: frictionless bumps make friction."),
                              .settings = settings(),
                              .presets = presets(),
                              .check = check,
                              .advice = "See the commands clump and probe"});
    return grain;
}

}  // namespace spinlab
