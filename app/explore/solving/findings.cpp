#include "app/explore/solving/findings.hpp"

#include <fmt/core.h>

#include <boost/math/tools/roots.hpp>
#include <cmath>
#include <numeric>

#include "scenes/language/typed_text.hpp"

namespace spinlab::solving {
namespace {

/// How the function leaves a band of arguments at which it has the wanted value within rounding.
enum class Departure : std::uint8_t {
    /// The range ends there, or a hole begins.
    unseen,
    /// It drifts out of the tolerance, as beside a root or a maximum.
    gradual,
    sharp
};

class FindingsReader {
public:
    FindingsReader(Curve& curve, Range searched) : curve_(curve), search_(curve.search()), tried_(curve.tried()) {
        findings_.searched = searched;
    }

    Findings read() {
        for (std::size_t i = 0; i < tried_.size(); ++i) {
            if (curve_.standing(tried_[i]) == Standing::met) {
                const std::size_t first = i;
                i = last_of_band(first);
                read_band({tried_[first], tried_[i]},
                          {tried_[first == 0 ? 0 : first - 1], tried_[std::min(i + 1, tried_.size() - 1)]});
            } else if (i + 1 < tried_.size() && curve_.touching(tried_[i], tried_[i + 1])) {
                read_step(tried_[i], tried_[i + 1]);
            }
        }
        note_holes();
        note_approximate();
        if (const auto best = curve_.best_in(findings_.searched))
            findings_.nearest = std::pair(*best, curve_.at(*best).value);
        return findings_;
    }

private:
    [[nodiscard]] bool is_number() const { return search_.kind == ValueKind::number; }
    [[nodiscard]] double within(double x) const {
        return std::clamp(x, findings_.searched.low, findings_.searched.high);
    }
    [[nodiscard]] double broad_size(double x) const { return std::max(std::abs(x), search_.usual_size); }

    /// At the rim of a band, rounding carries the miss in and out of the tolerance. Such narrow gaps do not end it.
    std::size_t last_of_band(std::size_t last) {
        for (std::size_t i = last + 1; i < tried_.size(); ++i) {
            if (curve_.standing(tried_[i]) == Standing::met)
                last = i;
            else if (tried_[i] - tried_[last] > same_answer * curve_.size_at(tried_[last]))
                break;
        }
        return last;
    }

    void note_holes() {
        for (const double x : tried_) {
            const std::optional<Hole> hole = curve_.at(x).hole;
            if (!hole) continue;
            double& example = findings_.holes.try_emplace(*hole, x).first->second;
            // At the very rim of a hole, the reason would compare two numbers that look the same.
            const auto rank = [&](double at) { return std::pair(tidy_form(at) != at, std::abs(at - search_.present)); };
            if (rank(x) < rank(example)) example = x;
        }
    }

    void note_approximate() {
        std::optional<double>& example = findings_.approximate;
        for (const double x : tried_) {
            if (!curve_.at(x).is_approximate) continue;
            if (!example || std::abs(x - search_.present) < std::abs(*example - search_.present)) example = x;
        }
    }

    void add_point(double x) {
        x = tidied(x);
        const bool is_known = !findings_.solutions.empty() &&
                              x - findings_.solutions.back().stretch.high <= same_answer * curve_.size_at(x);
        if (!is_known) findings_.solutions.push_back({{x, x}});
    }

    /// Between two touching arguments, neither of which meets the value, lies a jump or a root too steep to be hit.
    void read_step(double low, double high) {
        if (search_.kind == ValueKind::word || curve_.alike(low, high) || curve_.standing(high) == Standing::met)
            return;
        if (runs_into_value(low, -1))
            add_point(low);
        else if (runs_into_value(high, 1))
            add_point(high);
        else if (on_opposite_sides(curve_.standing(low), curve_.standing(high)))
            findings_.jumps.push_back({low, curve_.at(low).value, curve_.at(high).value});
    }

    /// True if nearly all of the miss vanishes over the last digits of the argument, coming from that side.
    bool runs_into_value(double x, double side) {
        if (!is_number() || curve_.at(x).hole) return false;
        const double away = within(x + side * same_answer * curve_.size_at(x));
        return !curve_.at(away).hole && 30 * std::abs(curve_.miss(x)) < std::abs(curve_.miss(away));
    }

    /// `outside` holds the next trials beyond the band, or its own ends where there are none.
    void read_band(Range band, Range outside) {
        const double width = band.high - band.low;
        if (width <= same_answer * curve_.size_at(band.low)) return add_point(point_in(band, outside));
        const Departure low = departure(band.low, outside.low, width);
        const Departure high = departure(band.high, outside.high, width);
        if (std::max(low, high) == Departure::gradual && width < 0.02 * broad_size(band.low))
            return add_point(point_in(band, outside));
        findings_.solutions.push_back({{low == Departure::sharp ? edge(band.low, band) : band.low,
                                        high == Departure::sharp ? edge(band.high, band) : band.high},
                                       low == Departure::sharp,
                                       high == Departure::sharp});
    }

    /// A miss that grows as a power of the distance from the band's middle is still small a quarter of its width beyond
    /// it. After a true stretch it is large.
    Departure departure(double end, double outside, double width) {
        if (outside == end || curve_.at(outside).hole) return Departure::unseen;
        if (!curve_.touching(std::min(end, outside), std::max(end, outside))) return Departure::unseen;
        if (!is_number()) return Departure::sharp;
        const double beyond = within(end + std::copysign(std::min(width / 4, 1e-3 * broad_size(end)), outside - end));
        const auto is_far = [&](double x) {
            return curve_.at(x).hole || std::abs(curve_.miss(x)) > 30 * curve_.tolerance();
        };
        return is_far(outside) || is_far(beyond) ? Departure::sharp : Departure::gradual;
    }

    /// The band reaches as far as the tolerance allows. The stretch ends where the miss outgrows its rounding within.
    double edge(double end, Range band) {
        const double middle = std::midpoint(band.low, band.high);
        if (!is_number() || curve_.standing(middle) != Standing::met) return tidied(end);
        double rounding = 0;
        for (int eighth = 1; eighth < 8; ++eighth) {
            const double x = std::lerp(band.low, band.high, eighth / 8.0);
            if (curve_.standing(x) == Standing::met) rounding = std::max(rounding, std::abs(curve_.miss(x)));
        }
        const auto side = [&](double x) {
            return curve_.standing(x) == Standing::met && std::abs(curve_.miss(x)) <= 16 * rounding ? 1.0 : -1.0;
        };
        if (side(end) > 0 || side(middle) < 0) return tidied(end);
        const auto [low, high] =
            boost::math::tools::bisect(side, std::min(end, middle), std::max(end, middle),
                                       [&](double from, double to) { return curve_.touching(from, to); });
        return tidied(side(low) > 0 ? low : high);
    }

    double point_in(Range band, Range outside) {
        const Standing before = curve_.standing(outside.low);
        const Standing after = curve_.standing(outside.high);
        std::optional<double> point;
        if (!is_number())
            point = std::midpoint(band.low, band.high);
        else if (on_opposite_sides(before, after))
            curve_.crossing(outside);
        else if (before == after && (before == Standing::below || before == Standing::above))
            point = turning_point(band, before == Standing::above ? 1 : -1);
        return point && curve_.standing(*point) == Standing::met ? *point : curve_.best_in(band).value_or(band.low);
    }

    /// Where the function only touches the value, it is too flat to show the place to more than half the digits. But it
    /// crosses a level h away from the value steeply, on both sides. The middle m(h) of those two crossings is
    /// x + c h + O(h²), at a smooth extreme and at a kink alike, so x = 2 m(h) − m(2h).
    std::optional<double> turning_point(Range band, double side) {
        const double level = side * 1e-6 * curve_.value_size();
        const auto middle_at = [&](double height) -> std::optional<double> {
            const auto low = climb(band.low, -1, height);
            const auto high = climb(band.high, 1, height);
            return low && high ? std::optional(std::midpoint(*low, *high)) : std::nullopt;
        };
        const auto near = middle_at(level);
        const auto far = middle_at(2 * level);
        if (!near || !far) return std::nullopt;
        return std::clamp(2 * *near - *far, band.low, band.high);
    }

    /// Where the miss first reaches `height`, going in that direction.
    std::optional<double> climb(double from, double direction, double height) {
        for (double last = from, step = same_answer * curve_.size_at(from);; step *= 8) {
            const double x = within(from + direction * step);
            if (x == last || curve_.at(x).hole) return std::nullopt;
            if (curve_.miss(x) / height > 1) return curve_.crossing({std::min(last, x), std::max(last, x)}, height);
            last = x;
        }
    }

    static double tidy_form(double x) { return parse_number(fmt::format("{:.7g}", x)).value_or(x); }

    /// A textbook's answer is often a short decimal, which a search only comes near.
    double tidied(double x) {
        for (const double tidy : {0.0, tidy_form(x)}) {
            const bool is_near = std::abs(tidy - x) <= 1e-11 * curve_.size_at(x) && within(tidy) == tidy;
            if (is_near && curve_.standing(tidy) == Standing::met) return tidy;
        }
        return x;
    }

    Curve& curve_;
    const Search& search_;
    /// The trials of the search, without those made here.
    std::vector<double> tried_;
    Findings findings_;
};

}  // namespace

Findings read_findings(Curve& curve, Range searched) { return FindingsReader(curve, searched).read(); }

}  // namespace spinlab::solving
