#include "app/lab/fit/candidates.hpp"

#include <algorithm>
#include <numeric>

#include "app/lab/fit/interpretations.hpp"
#include "app/lab/fit/refinement.hpp"
#include "engine/numerics/parallel.hpp"

namespace spinlab {
namespace {

/// Calls `solve(i, progress)` for each i on other threads. It passes over an InputError, and keeps the first.
template <typename Solve>
void solve_each(std::size_t count, const Progress& progress, const Solve& solve, std::vector<Optimum>& optima,
                std::exception_ptr& first_error) {
    using Outcome = std::variant<Optimum, std::exception_ptr>;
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
            Optimum optimum = solve(chunk.begin, tell);
            optimum.problem->set_progress({});
            return optimum;
        } catch (const InputError&) {
            return std::current_exception();
        }
    };
    work_in_order(static_cast<std::int64_t>(count), 1, {}, work, [&](Chunk /*chunk*/, Outcome outcome) {
        if (auto* optimum = std::get_if<Optimum>(&outcome))
            optima.push_back(std::move(*optimum));
        else if (!first_error)
            first_error = std::get<std::exception_ptr>(outcome);
    });
}

Progress part_of(const Progress& progress, double from, double to) {
    return [=](double done) {
        if (progress) progress(from + (to - from) * done);
    };
}

std::vector<Optimum> sketched_solutions(const FitRequest& request, Detail sketch, const Progress& progress) {
    const std::vector<Recording> interpretations = interpretations_of(request.recording);
    std::vector<Optimum> optima;
    std::exception_ptr first_error;
    const auto fit_some = [&](std::span<const Recording> some, Scope search, const Progress& told) {
        const auto solve = [&](std::size_t i, const Progress& tell) {
            FitRequest own = request;
            own.recording = some[i];
            return optimum_for(own, search, sketch, tell);
        };
        solve_each(some.size(), told, solve, optima, first_error);
    };
    const auto has_own_units = [&](const Recording& each) { return has_same_units(each, interpretations.front()); };
    const std::size_t own_count = std::ranges::count_if(interpretations, has_own_units);
    const double own_share = static_cast<double>(own_count) / static_cast<double>(interpretations.size());
    fit_some(std::span(interpretations).first(own_count), Scope::wide, part_of(progress, 0, own_share));
    // Once the likeliest units fit well, others are only of interest if they do so with little searching.
    fit_some(std::span(interpretations).subspan(own_count),
             std::ranges::any_of(optima, &Optimum::is_close) ? Scope::downhill : Scope::wide,
             part_of(progress, own_share, 1));
    if (optima.empty()) std::rethrow_exception(first_error);
    const Optimum& chosen = most_credible(optima, request.recording);
    std::erase_if(optima,
                  [worst = chosen.misfit + chosen.errors.chance](const Optimum& each) { return each.misfit > worst; });
    return optima;
}

/// A mirror image meets the points just as its original does. It will do so on all of them too, and needs no runs.
bool is_image_of(const Optimum& image, const Optimum& original) {
    return std::abs(image.misfit - original.misfit) < 0.02 && image.estimates.size() == original.estimates.size();
}

Optimum refined_as(Optimum image, const Optimum& original, const Optimum& refinement) {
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

std::vector<Optimum> credible_solutions(const FitRequest& request, const Progress& progress) {
    std::vector<Optimum> sketched;
    for (std::size_t swings = 2; sketched.empty(); swings *= 4) {
        const Detail sketch = sketch_of(request.recording, swings);
        sketched = sketched_solutions(request, sketch, part_of(progress, 0, 0.5));
        if (sketch.until && most_credible(sketched, request.recording).undetermined() > 0) sketched.clear();
    }
    std::vector<const Optimum*> originals;
    const auto original_of = [&](const Optimum& each) {
        return std::ranges::find_if(originals, [&](const Optimum* original) { return is_image_of(each, *original); });
    };
    for (const Optimum& each : sketched) {
        if (original_of(each) == originals.end()) originals.push_back(&each);
    }
    std::vector<Optimum> refinements;
    std::exception_ptr error;
    const auto solve = [&](std::size_t i, const Progress& tell) { return refined(*originals[i], tell); };
    solve_each(originals.size(), part_of(progress, 0.5, 1), solve, refinements, error);
    if (error) std::rethrow_exception(error);

    std::vector<Optimum> optima;
    for (const Optimum& each : sketched) {
        const auto original = original_of(each);
        const Optimum& refinement = refinements[original - originals.begin()];
        const bool is_whole = refinement.problem == (*original)->problem;
        optima.push_back(*original == &each ? refinement : is_whole ? each : refined_as(each, **original, refinement));
    }
    return optima;
}

const Optimum& most_credible(const std::vector<Optimum>& optima, const Recording& given) {
    const auto doubt = [&](const Optimum& each) {
        return each.misfit + (has_same_units(each.task.recording, given) ? 0 : 2 * each.points * std::log(2));
    };
    const Optimum& best = *std::ranges::min_element(optima, {}, doubt);
    return *std::ranges::find_if(optima,
                                 [&](const Optimum& each) { return doubt(each) <= doubt(best) + best.errors.chance; });
}

}  // namespace spinlab
