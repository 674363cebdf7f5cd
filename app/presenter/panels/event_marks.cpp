#include "app/presenter/panels/event_marks.hpp"

#include <algorithm>
#include "app/figure/text/numbers.hpp"
#include "app/presenter/wording.hpp"

namespace spinlab::presenter {

std::string EventMark::label_with_time() const { return t > 0 ? label + " " + figure::shown_number(t, "s") : label; }

std::vector<EventMark> event_marks(const Run& run, double apart) {
    std::vector<EventMark> marks;
    for (auto next = run.events().begin(); next != run.events().end();) {
        const auto first = next;
        next = std::find_if(next, run.events().end(), [&](const Event& other) {
            return other.name != first->name || other.t - first->t > 1e-6 * run.end();
        });
        const bool is_crowded = !marks.empty() && first->t - marks.back().t <= apart;
        if (!is_crowded && first->name != approximate_event && first->name != exact_event)
            marks.push_back({first->t, event_label(run.scene(), {first, next})});
    }
    return marks;
}

}  // namespace spinlab::presenter
