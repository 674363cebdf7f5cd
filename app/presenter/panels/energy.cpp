#include "app/presenter/panels/energy.hpp"

#include <algorithm>
#include "app/figure/text/numbers.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {
namespace {

Energies raw_energies(const Run& run, double t) {
    const Energy energy = run.read(t).energy;
    return {energy.kinetic, energy.rotational, energy.potential, energy.heat, energy.work, energy.total()};
}

double kinetic_energy(const RigidBody& body) { return body.translation_energy() + body.rotation_energy(); }

}  // namespace

std::array<EnergyRow, 6> energy_rows() {
    return {{{"", i18n("translation"), Colour::teal},
             {"+", i18n("rotation"), Colour::purple},
             {"+", i18n("potential"), Colour::green},
             {"+", i18n("heat"), Colour::orange},
             {"−", i18n("work put in"), Colour::amber},
             {"=", i18n("total"), Colour::grey}}};
}

EnergyScale::EnergyScale(const ShownRun& shown, const std::stop_token& stop) {
    constexpr int samples = 200;
    const Run& run = *shown.run;
    std::vector<double> times;
    for (int i = 0; i <= samples; ++i) times.push_back(run.end() * (1.0 * i / samples));
    for (const Event& event : std::span(run.events()).first(std::min<std::size_t>(run.events().size(), 50)))
        times.insert(times.end(), {std::nextafter(event.t, 0.0), event.t});

    double highest = 0;
    double most_work = 0;
    for (const double t : times) {
        if (stop.stop_requested()) break;
        const Energies energies = raw_energies(run, t);
        lowest_ = std::min(lowest_, std::ranges::min(energies));
        highest = std::max(highest, std::ranges::max(energies));
        most_work = std::max(most_work, std::abs(energies[work_row]));
    }
    if (highest > lowest_) span_ = highest - lowest_;
    stacks = without_noise(lowest_) == 0 && without_noise(most_work) == 0;
    first_total = energies_at(run, 0)[total_row];
    for (const Picture& picture : shown.samples) {
        for (const RigidBody& body : picture.bodies) most_in_a_body_ = std::max(most_in_a_body_, kinetic_energy(body));
    }
}

Energies EnergyScale::energies_at(const Run& run, double t) const {
    Energies energies = raw_energies(run, t);
    for (double& energy : energies) energy = without_noise(energy);
    return energies;
}

// A peak between two samples may stand out a little.
double EnergyScale::place_of(double energy) const { return std::clamp((energy - lowest_) / span_, -0.02, 1.02); }

std::string EnergyScale::remark(double total, std::size_t bodies) const {
    const bool kept = std::abs(total - first_total) < 1e-6 * span_;
    const std::string first = figure::shown_number(first_total, "J");
    const std::string count = std::to_string(bodies);
    if (bodies > 1) {
        return kept ? i18n("All %1 bodies together keep their %2.", {count, first})
                    : i18n("All %1 bodies had %2 at the start.", {count, first});
    }
    return kept ? i18n("The total stays at %1, as at the start.", {first})
                : i18n("The total was %1 at the start.", {first});
}

std::string EnergyScale::share_in_rotation(const RigidBody& body) const {
    if (!(kinetic_energy(body) > 1e-12 * most_in_a_body_)) return {};
    return brief(std::round(1000 * body.rotation_energy() / kinetic_energy(body)) / 10) + " %";
}

std::pair<double, double> EnergyScale::bars_of(const RigidBody& body) const {
    const double full = std::max({most_in_a_body_, kinetic_energy(body), 1e-300});
    return {body.translation_energy() / full, body.rotation_energy() / full};
}

}  // namespace spinlab::presenter
