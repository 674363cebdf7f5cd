#include <algorithm>
#include <cmath>

#include "app/explore/grain/clump_file.hpp"
#include "app/explore/grain/probe_tables.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

// An area's arithmetic takes fourth powers of lengths, which must stay within a double's range.
constexpr double shortest_length = 1e-50;
constexpr double longest_length = 1e50;

/// Gives its largest radius.
double checked_clump(const grains::Clump& clump, const std::string& name) {
    if (clump.spheres.empty()) throw InputError(i18n("%1 is empty. It needs at least one sphere", {name}));
    if (clump.spheres.size() > most_spheres) {
        throw InputError(i18n("%1 has %2 spheres, but may have at most %3",
                              {name, std::to_string(clump.spheres.size()), std::to_string(most_spheres)}));
    }
    double largest = 0;
    for (std::size_t i = 0; i < clump.spheres.size(); ++i) {
        const auto& [centre, radius] = clump.spheres[i];
        if (!(radius > 0)) {
            throw InputError(i18n("sphere %1 of %2 has the radius %3, but a radius must be positive",
                                  {std::to_string(i + 1), name, brief(radius)}));
        }
        if (radius < shortest_length || !(centre.norm() + radius <= longest_length)) {
            throw InputError(i18n("sphere %1 of %2 has a length outside %3 to %4. Choose another unit",
                                  {std::to_string(i + 1), name, exact(shortest_length), exact(longest_length)}));
        }
        largest = std::max(largest, radius);
    }
    return largest;
}

void require_possible_sampling(const grains::Sampling& sampling, int dimension) {
    double probes = 1;
    for (const auto& [name, count] :
         {std::pair("points", sampling.points), {"orientations", sampling.orientations}, {"rolls", sampling.rolls}}) {
        if (count < 1 || count > most_directions) {
            throw InputError(i18n("%1 must be a whole number from 1 to %2, not %3",
                                  {name, std::to_string(most_directions), std::to_string(count)}));
        }
        probes *= static_cast<double>(count);
    }
    if (dimension == 2 && sampling.rolls != 1) {
        throw InputError(i18n("rolls must be 1 in 2D, not %1: a disc cannot roll about the line of approach",
                              {std::to_string(sampling.rolls)}));
    }
    if (probes > static_cast<double>(most_probes)) {
        throw InputError(i18n("points × orientations × rolls gives %1 probes, but there may be at most %2",
                              {brief(probes, 12), std::to_string(most_probes)}));
    }
}

}  // namespace

void require_possible(const grains::Experiment& experiment) {
    const double central_radius = checked_clump(experiment.central, i18n("the central clump"));
    const double deepest = central_radius + checked_clump(experiment.tracer, i18n("the tracer"));
    if (experiment.central.dimension != experiment.tracer.dimension) {
        throw InputError(
            i18n("the central clump is %1D but the tracer is %2D. Both must have the same dimension",
                 {std::to_string(experiment.central.dimension), std::to_string(experiment.tracer.dimension)}));
    }
    if (!(experiment.overlap > 0))
        throw InputError(i18n("overlap must be positive, not %1", {brief(experiment.overlap)}));
    if (experiment.overlap >= deepest) {
        throw InputError(
            i18n("no pair of spheres can reach an overlap of %1. It must be less than %2, the sum of "
                 "each clump's largest radius",
                 {brief(experiment.overlap), brief(deepest)}));
    }
    require_possible_sampling(experiment.sampling, experiment.central.dimension);
}

}  // namespace spinlab
