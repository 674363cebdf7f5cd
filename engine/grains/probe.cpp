#include "engine/grains/probe.hpp"

#include <algorithm>

#include "engine/grains/pair_walk.hpp"
#include "engine/numerics/scratch_pool.hpp"

namespace spinlab::grains {
namespace {

/// A central sphere and a tracer's, in the axes of the approach, with the tracer's origin at the central one's.
struct SpherePair {
    SphereTree::Ball central;
    SphereTree::Ball tracer;

    [[nodiscard]] double along() const { return central.x - tracer.x; }
    [[nodiscard]] double across_squared() const {
        return (tracer.y - central.y) * (tracer.y - central.y) + (tracer.z - central.z) * (tracer.z - central.z);
    }
    /// How far apart along x the centres are when they overlap by this much, if they ever do.
    [[nodiscard]] std::optional<double> half_chord(double overlap) const {
        const double distance = central.radius + tracer.radius - overlap;
        const double square = distance * distance - across_squared();
        return distance >= 0 && square >= 0 ? std::optional(std::sqrt(square)) : std::nullopt;
    }
};

struct SphereContact {
    /// As a share of the target overlap, so that no square of a tiny force underflows.
    double load = 0;
    /// From the central sphere to the tracer's.
    Vector3 normal;
};

// Radii less distance would lose a tiny overlap in rounding. With D the distance at the target δ, h the half chord
// and u the present offset along x, the overlap at a distance l is δ + D − l = δ + (h − u)(h + u) / (D + l). There
// h − u is this pair's root less the separation: exactly 0 for the first pair, and for any that ties with it.
SphereContact spring_of(const SpherePair& pair, double separation, double target) {
    const auto& [central, tracer] = pair;
    const std::optional<double> chord = pair.half_chord(target);
    const double behind = chord ? separation - (pair.along() + *chord) : 0;
    const double offset = chord ? *chord + behind : separation - pair.along();
    const double distance = std::sqrt(offset * offset + pair.across_squared());
    const double radii = central.radius + tracer.radius;
    if (distance == 0) return {std::min(radii / target, 1.0), Vector3::UnitX()};
    const double overlap = chord ? target - behind * (*chord + offset) / (radii - target + distance) : radii - distance;
    return {overlap / target, Vector3(offset, tracer.y - central.y, tracer.z - central.z) / distance};
}

double sideways_ratio(const Vector3& force) {
    const double across = std::sqrt(force.y() * force.y() + force.z() * force.z());
    return across == 0 ? 0 : across / std::abs(force.x());
}

/// Sums the forces on a clump's spheres, at a cost that does not grow with those that carry none.
class LoadedSpheres {
public:
    struct Load {
        std::int32_t sphere = 0;
        Vector3 force = Vector3::Zero();
    };

    void reset(std::size_t spheres) {
        for (const Load& load : loads_) places_[load.sphere] = 0;
        loads_.clear();
        if (places_.size() < spheres) places_.resize(spheres);
    }
    void add(std::int32_t sphere, const Vector3& force) {
        if (places_[sphere] == 0) {
            loads_.push_back({sphere});
            places_[sphere] = static_cast<std::uint32_t>(loads_.size());
        }
        loads_[places_[sphere] - 1].force += force;
    }
    [[nodiscard]] bool includes(std::optional<std::size_t> sphere) const { return sphere && places_[*sphere] != 0; }
    [[nodiscard]] const std::vector<Load>& loads() const { return loads_; }

private:
    std::vector<Load> loads_;
    /// Counted from 1.
    std::vector<std::uint32_t> places_;
};

}  // namespace

Directions Experiment::approaches() const {
    return {central.dimension, sampling.points, sampling.random, sampling.random ? sampling.seed : 0,
            Purpose::approach};
}

Directions Experiment::facings() const {
    return {central.dimension, sampling.orientations, sampling.random, sampling.seed, Purpose::facing};
}

Directions Experiment::rolls() const {
    return {2, sampling.rolls, sampling.random && central.dimension == 3, sampling.seed, Purpose::roll};
}

struct Prober::Search {
    Experiment experiment;
    SphereTree central{experiment.central};
    SphereTree tracer{experiment.tracer};
    std::optional<std::size_t> central_core = experiment.central.core();
    std::optional<std::size_t> tracer_core = experiment.tracer.core();
    double span = experiment.central.reach() + experiment.tracer.reach();

    struct Pose {
        TurnedTree central;
        TurnedTree tracer;
    };

    /// Fills in where the probe comes from and how the tracer is turned.
    Pose aim(std::int64_t index, Probe& probe) const {
        const Sampling& sampling = experiment.sampling;
        probe.roll = index % sampling.rolls;
        probe.orientation = index / sampling.rolls % sampling.orientations;
        probe.point = index / sampling.rolls / sampling.orientations;
        probe.direction = experiment.approaches()[probe.point];
        probe.facing = experiment.facings()[probe.orientation];
        const int dimension = experiment.central.dimension;
        const Eigen::Quaterniond half_way = turn_from_x(experiment.rolls()[probe.roll], 2);
        const Eigen::Quaterniond roll(half_way.w(), half_way.z(), 0, 0);
        const Eigen::Quaterniond own = roll * turn_from_x(-probe.facing, dimension).conjugate();
        const Eigen::Quaterniond approach = turn_from_x(probe.direction, dimension);
        probe.rotation = approach * own;
        return {{central, approach.conjugate().toRotationMatrix()}, {tracer, own.toRotationMatrix()}};
    }

    void walk(const Pose& pose, const double& floor, const double& depth, const auto& visit) const {
        const auto visit_balls = [&](const auto& one, const auto& other) { visit(SpherePair{one, other}); };
        PairWalk(pose.central, pose.tracer, 1e-13 * span, floor, depth, visit_balls).run();
    }

    /// Gives the separation, and calls `load(pair, spring)` for each pair that overlaps there.
    std::optional<double> press(const Pose& pose, const auto& load) const {
        // The search keeps every pair that may touch at the end. If those are too many, it finds them again later.
        std::array<SpherePair, 96> near;
        std::size_t near_count = 0;
        double depth = 0;
        // A tracer that gets to the origin untouched has missed.
        double separation = 0;
        bool hit = false;
        walk(pose, separation, depth, [&](const SpherePair& pair) {
            if (near_count < near.size())
                near[near_count++] = pair;
            else
                depth = experiment.overlap;
            const std::optional<double> chord = pair.half_chord(experiment.overlap);
            if (!chord || pair.along() + *chord <= separation) return;
            separation = pair.along() + *chord;
            hit = true;
        });
        if (!hit) return std::nullopt;

        const auto weigh = [&](const SpherePair& pair) {
            if (const SphereContact spring = spring_of(pair, separation, experiment.overlap); spring.load > 0)
                load(pair, spring);
        };
        if (depth == 0)
            std::for_each_n(near.begin(), near_count, weigh);
        else
            walk(pose, separation, 0, weigh);
        return separation;
    }

    Probe measure(std::int64_t index, std::vector<Asperity>* asperities) const {
        static ScratchPool<std::array<LoadedSpheres, 2>> pool;
        auto scratch = pool.borrow();
        LoadedSpheres& on_central = scratch->front();
        LoadedSpheres& on_tracer = scratch->back();
        on_central.reset(experiment.central.spheres.size());
        on_tracer.reset(experiment.tracer.spheres.size());

        Probe probe;
        probe.separation = press(aim(index, probe), [&](const SpherePair& pair, const SphereContact& spring) {
            on_central.add(pair.central.link, -spring.load * spring.normal);
            on_tracer.add(pair.tracer.link, spring.load * spring.normal);
        });
        Vector3 total = Vector3::Zero();
        for (const auto& [sphere, force] : on_central.loads()) {
            const double ratio = sideways_ratio(force);
            total += force;
            probe.mu_asperity = std::max(probe.mu_asperity, ratio);
            if (asperities) asperities->push_back({static_cast<std::size_t>(sphere), ratio});
        }
        probe.mu = sideways_ratio(total);
        probe.central_contacts = static_cast<int>(on_central.loads().size());
        probe.tracer_contacts = static_cast<int>(on_tracer.loads().size());
        probe.central_core = on_central.includes(central_core);
        probe.tracer_core = on_tracer.includes(tracer_core);
        return probe;
    }
};

Prober::Prober(Experiment experiment) : search_(new Search{std::move(experiment)}) {}

Prober::~Prober() = default;

const Experiment& Prober::experiment() const { return search_->experiment; }

std::int64_t Prober::count() const {
    const Sampling& sampling = experiment().sampling;
    return sampling.points * sampling.orientations * sampling.rolls;
}

Probe Prober::at(std::int64_t index) const { return search_->measure(index, nullptr); }

Probe Prober::at(std::int64_t index, std::vector<Asperity>& asperities) const {
    asperities.clear();
    Probe probe = search_->measure(index, &asperities);
    std::ranges::sort(asperities, {}, &Asperity::sphere);
    return probe;
}

std::vector<Contact> Prober::contacts(const Probe& probe) const {
    const Sampling& sampling = experiment().sampling;
    Probe again;
    const Search::Pose pose =
        search_->aim((probe.point * sampling.orientations + probe.orientation) * sampling.rolls + probe.roll, again);
    std::vector<Contact> found;
    search_->press(pose, [&](const SpherePair& pair, const SphereContact& spring) {
        const Sphere& sphere = experiment().central.spheres[pair.central.link];
        const Vector3 normal = pose.central.turn.transpose() * spring.normal;
        const double overlap = spring.load * experiment().overlap;
        found.push_back({static_cast<std::size_t>(pair.central.link), static_cast<std::size_t>(pair.tracer.link),
                         sphere.centre + (sphere.radius - overlap / 2) * normal, overlap * normal});
    });
    std::ranges::sort(found, {}, [](const Contact& contact) { return std::pair(contact.central, contact.tracer); });
    return found;
}

}  // namespace spinlab::grains
