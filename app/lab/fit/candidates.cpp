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
void solve_each(std::size_t count, const Progress& progress, const Solve& solve, std::exception_ptr& first_error) {
    std::vector<double> shares(count);
    std::mutex turn;
    const auto work = [&](Chunk chunk, const std::stop_token& stop) -> std::exception_ptr {
        const auto tell = [&, &share = shares[chunk.begin]](double done) {
            if (stop.stop_requested()) throw Cancelled();
            const std::scoped_lock lock(turn);
            share = std::max(share, done);
            if (progress) progress(std::reduce(shares.begin(), shares.end()) / static_cast<double>(count));
        };
        try {
            solve(chunk.begin, tell);
            return nullptr;
        } catch (const InputError&) {
            return std::current_exception();
        }
    };
    work_in_order(static_cast<std::int64_t>(count), 1, {}, work, [&](Chunk /*chunk*/, std::exception_ptr error) {
        if (!first_error) first_error = std::move(error);
    });
}

Progress part_of(const Progress& progress, double from, double to) {
    return [=](double done) {
        if (progress) progress(from + (to - from) * done);
    };
}

/// A search has taken all the effort that it was allowed.
struct Exhausted {};

// A wrong interpretation has no good minimum to end its search, and would take most of the time. So all are allowed the
// same effort, which grows until one follows the data. The others then get twice what that one has needed.
class Contest {
public:
    Contest(const FitRequest& request, Detail sketch) : request_(request), sketch_(std::move(sketch)) {}

    /// Adds to `optima` in the order of the interpretations.
    void run(std::span<const Recording> interpretations, Scope search, const Progress& progress,
             std::vector<Optimum>& optima, std::exception_ptr& first_error) {
        std::vector<Entry> entries(interpretations.size());
        for (std::int64_t allowed = entries.size() == 1 ? std::max(enough_, first_effort) : first_effort;;) {
            const auto solve = [&](std::size_t i, const Progress& tell) {
                if (!entries[i].is_done) attempt(interpretations[i], search, allowed, tell, entries[i]);
            };
            solve_each(entries.size(), progress, solve, first_error);
            for (const Entry& entry : entries) {
                if (entry.optimum && entry.optimum->miss < follows_data) enough_ = std::min(enough_, 2 * entry.effort);
            }
            if (allowed >= enough_ || std::ranges::all_of(entries, &Entry::is_done)) break;
            allowed = std::min(8 * allowed, enough_);
        }
        for (Entry& entry : entries) {
            if (entry.optimum) optima.push_back(std::move(*entry.optimum));
        }
    }

private:
    /// About a third of a second. It is more than any search of a lab's usual models takes.
    static constexpr std::int64_t first_effort = 150'000;
    static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();
    /// The largest `Optimum::miss` of a model that does.
    static constexpr double follows_data = 0.05;

    struct Entry {
        std::optional<Optimum> optimum;
        std::int64_t effort = 0;
        bool is_done = false;
    };

    void attempt(const Recording& interpretation, Scope search, std::int64_t allowed, const Progress& tell,
                 Entry& entry) const {
        FitRequest own = request_;
        own.recording = interpretation;
        Detail detail = sketch_;
        detail.effort = std::make_shared<std::atomic<std::int64_t>>();
        entry.is_done = true;
        try {
            entry.optimum = optimum_for(own, search, detail, [&](double done) {
                if (*detail.effort > allowed) throw Exhausted();
                tell(done);
            });
            entry.optimum->problem->set_progress({});
            entry.effort = *detail.effort;
        } catch (const Exhausted&) {
            entry.is_done = false;
        }
    }

    const FitRequest& request_;
    Detail sketch_;
    std::int64_t enough_ = unlimited;
};

std::vector<Optimum> sketched_solutions(const FitRequest& request, const Detail& sketch, const Progress& progress) {
    const std::vector<Recording> interpretations = interpretations_of(request.recording);
    std::vector<Optimum> optima;
    std::exception_ptr first_error;
    Contest contest(request, sketch);
    const auto fit_some = [&](std::span<const Recording> some, Scope search, const Progress& told) {
        contest.run(some, search, told, optima, first_error);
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

std::vector<Optimum> credible_solutions(const FitRequest& request, const Progress& told) {
    // A search that starts again must not take the bar back.
    double furthest = 0;
    const Progress progress = [&](double done) {
        if (told) told(furthest = std::max(furthest, done));
    };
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
    std::vector<Optimum> refinements(originals.size(), *originals.front());
    std::exception_ptr error;
    const auto solve = [&](std::size_t i, const Progress& tell) {
        refinements[i] = refined(*originals[i], tell);
        refinements[i].problem->set_progress({});
    };
    solve_each(originals.size(), part_of(progress, 0.5, 1), solve, error);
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
