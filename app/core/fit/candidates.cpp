#include "app/core/fit/candidates.hpp"

#include <algorithm>
#include <numeric>

#include "app/core/fit/interpretations.hpp"
#include "app/core/fit/refinement.hpp"
#include "engine/numerics/parallel.hpp"

namespace spinlab {
namespace {

/// Calls `solve(i, progress)` for each i on other threads. It passes over an InputError, and keeps the first.
template <typename Solve>
void solve_each(std::size_t count, const Progress& progress, const Solve& solve, std::vector<Solution>& solutions,
                std::exception_ptr& first_error) {
    using Outcome = std::variant<Solution, std::exception_ptr>;
    std::vector<double> shares(count);
    std::mutex turn;
    const auto work = [&](Chunk chunk, const std::stop_token& stop) -> Outcome {
        const auto tell = [&, &share = shares[chunk.begin]](double done) {
            if (stop.stop_requested()) throw Cancelled();
            const std::scoped_lock lock(turn);
            share = std::max(share, done);
            if (progress) progress(std::reduce(shares.begin(), shares.end()) / static_cast<double>(count));
        };
        try {
            Solution solution = solve(chunk.begin, tell);
            solution.problem->set_progress({});
            return solution;
        } catch (const InputError&) {
            return std::current_exception();
        }
    };
    work_in_order(static_cast<std::int64_t>(count), 1, {}, work, [&](Chunk /*chunk*/, Outcome outcome) {
        if (auto* solution = std::get_if<Solution>(&outcome))
            solutions.push_back(std::move(*solution));
        else if (!first_error)
            first_error = std::get<std::exception_ptr>(outcome);
    });
}

Progress part_of(const Progress& progress, double from, double to) {
    return [=](double done) {
        if (progress) progress(from + (to - from) * done);
    };
}

std::vector<Solution> sketched_solutions(const FitRequest& request, Detail sketch, const Progress& progress) {
    const std::vector<Recording> interpretations = interpretations_of(request.recording);
    std::vector<Solution> solutions;
    std::exception_ptr first_error;
    const auto fit_some = [&](std::span<const Recording> some, Search search, const Progress& told) {
        const auto solve = [&](std::size_t i, const Progress& tell) {
            FitRequest own = request;
            own.recording = some[i];
            return solution_for(own, search, sketch, tell);
        };
        solve_each(some.size(), told, solve, solutions, first_error);
    };
    const auto has_own_units = [&](const Recording& each) { return has_same_units(each, interpretations.front()); };
    const std::size_t own_count = std::ranges::count_if(interpretations, has_own_units);
    const double own_share = static_cast<double>(own_count) / static_cast<double>(interpretations.size());
    fit_some(std::span(interpretations).first(own_count), Search::wide, part_of(progress, 0, own_share));
    // Once the likeliest units fit well, others are only of interest if they do so with little searching.
    fit_some(std::span(interpretations).subspan(own_count),
             std::ranges::any_of(solutions, &Solution::is_close) ? Search::downhill : Search::wide,
             part_of(progress, own_share, 1));
    if (solutions.empty()) std::rethrow_exception(first_error);
    const Solution& chosen = most_credible(solutions, request.recording);
    std::erase_if(solutions,
                  [worst = chosen.misfit + chosen.errors.chance](const Solution& each) { return each.misfit > worst; });
    return solutions;
}

/// A mirror image meets the points just as its original does. It will do so on all of them too, and needs no runs.
bool is_image_of(const Solution& image, const Solution& original) {
    return std::abs(image.misfit - original.misfit) < 0.02 && image.estimates.size() == original.estimates.size();
}

Solution refined_as(Solution image, const Solution& original, const Solution& refinement) {
    image.misfit = refinement.misfit;
    image.points = refinement.points;
    for (std::size_t i = 0; i < image.task.free.size(); ++i) {
        const double before = original.estimates[i].value;
        const double after = refinement.estimates[i].value;
        double& value = image.estimates[i].value;
        const bool is_alike = std::abs(value - before) < original.estimates[i].standard_error.value_or(0);
        value = is_alike || before == 0 ? after : value * after / before;
    }
    return image;
}

}  // namespace

std::vector<Solution> credible_solutions(const FitRequest& request, const Progress& progress) {
    std::vector<Solution> sketched;
    for (std::size_t swings = 2; sketched.empty(); swings *= 4) {
        const Detail sketch = sketch_of(request.recording, swings);
        sketched = sketched_solutions(request, sketch, part_of(progress, 0, 0.5));
        if (sketch.until && most_credible(sketched, request.recording).undetermined() > 0) sketched.clear();
    }
    std::vector<const Solution*> originals;
    const auto original_of = [&](const Solution& each) {
        return std::ranges::find_if(originals, [&](const Solution* original) { return is_image_of(each, *original); });
    };
    for (const Solution& each : sketched) {
        if (original_of(each) == originals.end()) originals.push_back(&each);
    }
    std::vector<Solution> refinements;
    std::exception_ptr error;
    const auto solve = [&](std::size_t i, const Progress& tell) { return refined(*originals[i], tell); };
    solve_each(originals.size(), part_of(progress, 0.5, 1), solve, refinements, error);
    if (error) std::rethrow_exception(error);

    std::vector<Solution> solutions;
    for (const Solution& each : sketched) {
        const auto original = original_of(each);
        const Solution& refinement = refinements[original - originals.begin()];
        const bool is_whole = refinement.problem == (*original)->problem;
        solutions.push_back(*original == &each ? refinement
                            : is_whole         ? each
                                               : refined_as(each, **original, refinement));
    }
    return solutions;
}

const Solution& most_credible(const std::vector<Solution>& solutions, const Recording& given) {
    const auto doubt = [&](const Solution& each) {
        return each.misfit + (has_same_units(each.task.recording, given) ? 0 : 2 * each.points * std::log(2));
    };
    const Solution& best = *std::ranges::min_element(solutions, {}, doubt);
    return *std::ranges::find_if(solutions,
                                 [&](const Solution& each) { return doubt(each) <= doubt(best) + best.errors.chance; });
}

}  // namespace spinlab
