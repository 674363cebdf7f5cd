#include "app/core/fit/candidates.hpp"

#include <algorithm>
#include <numeric>

#include "app/core/fit/interpretations.hpp"
#include "engine/numerics/parallel.hpp"

namespace spinlab {

std::vector<Solution> fit_each_interpretation(const FitRequest& request, const Progress& progress) {
    const std::vector<Recording> interpretations = interpretations_of(request.recording);
    std::vector<double> shares(interpretations.size());
    std::mutex turn;
    std::vector<Solution> solutions;
    std::exception_ptr first_error;
    const auto fit_some = [&](std::int64_t first, std::int64_t end, Search search) {
        using Outcome = std::variant<Solution, std::exception_ptr>;
        const auto work = [&](Chunk chunk, const std::stop_token& stop) -> Outcome {
            FitRequest own = request;
            own.recording = interpretations[first + chunk.begin];
            const auto tell = [&, &share = shares[first + chunk.begin]](double done) {
                if (stop.stop_requested()) throw Cancelled();
                const std::scoped_lock lock(turn);
                share = std::max(share, done);
                if (progress) progress(std::reduce(shares.begin(), shares.end()) / static_cast<double>(shares.size()));
            };
            try {
                return solution_for(own, search, tell);
            } catch (const InputError&) {
                return std::current_exception();
            }
        };
        work_in_order(end - first, 1, {}, work, [&](Chunk /*chunk*/, Outcome outcome) {
            if (auto* solution = std::get_if<Solution>(&outcome))
                solutions.push_back(std::move(*solution));
            else if (!first_error)
                first_error = std::get<std::exception_ptr>(outcome);
        });
    };
    const auto has_own_units = [&](const Recording& each) { return has_same_units(each, request.recording); };
    const std::int64_t own_count = std::ranges::count_if(interpretations, has_own_units);
    fit_some(0, own_count, Search::wide);
    // Once the proposed units fit well, others are only of interest if they do so with little searching.
    fit_some(own_count, std::ssize(interpretations),
             std::ranges::any_of(solutions, &Solution::is_close) ? Search::downhill : Search::wide);
    if (solutions.empty()) std::rethrow_exception(first_error);
    return solutions;
}

}  // namespace spinlab
