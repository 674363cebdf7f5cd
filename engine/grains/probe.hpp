#pragma once

#include <Eigen/Geometry>
#include <memory>

#include "engine/grains/clump.hpp"
#include "engine/grains/directions.hpp"

namespace spinlab::grains {

struct Sampling {
    std::int64_t points = 100;
    std::int64_t orientations = 1;
    std::int64_t rolls = 1;
    bool random = false;
    std::uint64_t seed = 0;
};

/// Two frictionless clumps, pushed together from many sides.
struct Experiment {
    Clump central;
    Clump tracer;
    double overlap = 0;
    Sampling sampling;

    [[nodiscard]] Directions approaches() const;
    [[nodiscard]] Directions facings() const;
    /// Each is the cosine and the sine of a roll.
    [[nodiscard]] Directions rolls() const;
};

struct Probe {
    std::int64_t point = 0;
    std::int64_t orientation = 0;
    std::int64_t roll = 0;
    Vector3 direction = Vector3::UnitX();
    Vector3 facing = Vector3::UnitX();
    /// The tracer's.
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    /// Empty for a miss, and all below then means nothing.
    std::optional<double> separation;
    double mu = 0;
    double mu_asperity = 0;
    int central_contacts = 0;
    int tracer_contacts = 0;
    bool central_core = false;
    bool tracer_core = false;
};

struct Contact {
    std::size_t central = 0;
    std::size_t tracer = 0;
    Vector3 at = Vector3::Zero();
    /// On the tracer, for a stiffness of 1.
    Vector3 force = Vector3::Zero();
};

/// A central sphere that carries force.
struct Asperity {
    std::size_t sphere = 0;
    /// Its force across the direction of approach, over that along it.
    double mu = 0;
};

/// Answers for any probe of a possible experiment, from any thread. The roll varies fastest, and the point slowest.
class Prober {
public:
    explicit Prober(Experiment experiment);
    ~Prober();

    [[nodiscard]] const Experiment& experiment() const;
    [[nodiscard]] std::int64_t count() const;
    [[nodiscard]] Probe at(std::int64_t index) const;
    /// Also gives its loaded central spheres, in the clump's order.
    [[nodiscard]] Probe at(std::int64_t index, std::vector<Asperity>& asperities) const;
    [[nodiscard]] std::vector<Contact> contacts(const Probe& probe) const;

private:
    struct Search;
    std::unique_ptr<const Search> search_;
};

}  // namespace spinlab::grains
