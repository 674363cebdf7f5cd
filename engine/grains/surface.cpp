#include "engine/grains/surface.hpp"

#include <libqhull_r/libqhull_r.h>

#include <cmath>
#include <deque>
#include <numeric>
#include <stdexcept>
#include <string>

namespace spinlab::grains {
namespace {

std::vector<Vector3> all_of(const Directions& directions) {
    std::vector<Vector3> all(directions.count);
    for (std::int64_t i = 0; i < directions.count; ++i) all[i] = directions[i];
    return all;
}

struct QhullCloser {
    void operator()(qhT* qhull) const {
        int pieces_left = 0;
        int bytes_left = 0;
        qh_freeqhull(qhull, False);
        qh_memfreeshort(qhull, &pieces_left, &bytes_left);
    }
};

/// The faces of the convex hull of the chosen directions, as far as their normals' z is from `low` up to `high`.
Triangles hull_faces(const std::vector<Vector3>& all, const std::vector<std::uint32_t>& chosen, double low = -2,
                     double high = 2) {
    if (chosen.size() < 4) return {};
    std::vector<double> coordinates;
    coordinates.reserve(3 * chosen.size());
    for (const std::uint32_t i : chosen) coordinates.insert(coordinates.end(), all[i].begin(), all[i].end());

    const auto state = std::make_unique<qhT>();
    qh_zero(state.get(), stderr);
    const std::unique_ptr<qhT, QhullCloser> qhull(state.get());
    // Triangles only; no search for points outside merged faces, and no remarks on precision.
    std::string options = "qhull Qt Q5 Pp";
    const int status = qh_new_qhull(qhull.get(), 3, static_cast<int>(chosen.size()), coordinates.data(), False,
                                    options.data(), nullptr, stderr);
    if (status == qh_ERRsingular) return {};
    if (status != qh_ERRnone) throw std::runtime_error("Qhull could not triangulate the directions");

    Triangles faces;
    for (const facetT* facet = qhull->facet_list; facet->next != nullptr; facet = facet->next) {
        const Eigen::Map<const Vector3> normal(facet->normal);
        if (normal.z() < low || normal.z() >= high) continue;
        Triangle face{};
        const setelemT* const corners = facet->vertices->e;
        for (int i = 0; i < 3; ++i)
            face[i] = chosen[qh_pointid(qhull.get(), static_cast<vertexT*>(corners[i].p)->point)];
        if ((all[face[1]] - all[face[0]]).cross(all[face[2]] - all[face[0]]).dot(normal) < 0)
            std::swap(face[1], face[2]);
        faces.push_back(face);
    }
    return faces;
}

// Qhull needs 0.5 kB a point and cannot be stopped, so it gets one band of z at a time. A face's normal is the centre
// of a cap with no point in it. If no empty cap is wider than θ, the faces whose normals lie in a band are settled by
// the points within θ of that band. On the lattice θ < 2.8/√n. Among random points, a cap of 13/√n is empty with
// a chance of exp(−42).
bool triangulate_in_bands(const std::vector<Vector3>& all, bool random, const Workers& workers, const auto& take) {
    const auto count = static_cast<double>(all.size());
    const double margin = (random ? 13 : 3.5) / std::sqrt(count);
    const auto bands = static_cast<std::int64_t>(std::max(1.0, std::min(count / 2000, 0.25 / margin)));
    const auto edge = [&](std::int64_t i) {
        if (i == 0 || i == bands) return i == 0 ? -2.0 : 2.0;
        // A little off the round number, on which a symmetric lattice could put a normal.
        return -1 + (2 * static_cast<double>(i) + 0.0137) / static_cast<double>(bands);
    };
    const auto triangulate = [&](Chunk band, const std::stop_token&) {
        const double low = edge(band.begin);
        const double high = edge(band.end);
        std::vector<std::uint32_t> chosen;
        for (std::uint32_t i = 0; i < all.size(); ++i) {
            if (all[i].z() > low - margin && all[i].z() < high + margin) chosen.push_back(i);
        }
        return hull_faces(all, chosen, low, high);
    };
    return work_in_order(bands, 1, workers, triangulate, [&](Chunk, const Triangles& faces) { take(faces); });
}

std::optional<double> perimeter_through(const Directions& directions,
                                        std::span<const std::optional<double>> separations) {
    std::vector<std::uint32_t> order = outline_of(directions);
    std::erase_if(order, [&](std::uint32_t i) { return !separations[i]; });
    if (order.size() < 3) return std::nullopt;
    double length = 0;
    Vector3 last = *separations[order.back()] * directions[order.back()];
    for (const std::uint32_t i : order) {
        const Vector3 next = *separations[i] * directions[i];
        length += (next - last).norm();
        last = next;
    }
    return length;
}

}  // namespace

std::shared_ptr<const Triangles> triangles_of(const Directions& directions, const Workers& workers) {
    using Entry = std::pair<Directions, std::shared_ptr<const Triangles>>;
    static std::mutex mutex;
    static std::deque<Entry> remembered;

    std::unique_lock lock(mutex);
    if (const auto known = std::ranges::find(remembered, directions, &Entry::first); known != remembered.end()) {
        std::rotate(remembered.begin(), known, known + 1);
        return remembered.front().second;
    }
    lock.unlock();
    auto triangles = std::make_shared<Triangles>();
    const auto keep = [&](const Triangles& faces) { triangles->insert(triangles->end(), faces.begin(), faces.end()); };
    if (!triangulate_in_bands(all_of(directions), directions.random, workers, keep)) return nullptr;
    lock.lock();
    remembered.emplace_front(directions, triangles);
    if (remembered.size() > 4) remembered.pop_back();
    return triangles;
}

std::vector<std::uint32_t> outline_of(const Directions& directions) {
    std::vector<std::uint32_t> order(directions.count);
    std::iota(order.begin(), order.end(), 0);
    if (!directions.random) return order;
    std::vector<double> angles(directions.count);
    for (const std::uint32_t i : order) angles[i] = azimuth_of(directions[i]);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return angles[i]; });
    return order;
}

std::optional<double> accessible_area(const Directions& directions, std::span<const std::optional<double>> separations,
                                      const Workers& workers, const Triangles* known) {
    if (directions.dimension == 2) return perimeter_through(directions, separations);
    const std::vector<Vector3> all = all_of(directions);
    const auto point = [&](std::uint32_t i) -> Vector3 { return *separations[i] * all[i]; };
    std::optional<double> area;
    const auto add = [&](const Triangles& faces) {
        for (const auto& [a, b, c] : faces)
            area = area.value_or(0) + (point(b) - point(a)).cross(point(c) - point(a)).norm() / 2;
    };

    std::vector<std::uint32_t> hits;
    for (std::uint32_t i = 0; i < all.size(); ++i) {
        if (separations[i]) hits.push_back(i);
    }
    // Misses leave holes of any width, which no band would span.
    if (hits.size() < all.size())
        add(hull_faces(all, hits));
    else if (known)
        add(*known);
    else if (!triangulate_in_bands(all, directions.random, workers, add))
        return std::nullopt;
    return area;
}

}  // namespace spinlab::grains
