#include "app/presenter/homework/variants.hpp"

#include <numbers>
#include <numeric>

#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {
namespace {

/// A stride that shares no factor with the size meets each point once. Near the golden section, it keeps the values of
/// neighbours far apart.
std::int64_t stride_through(std::int64_t size) {
    std::int64_t stride = std::llround(static_cast<double>(size) / std::numbers::phi);
    while (std::gcd(stride, size) != 1) ++stride;
    return stride;
}

/// Braces that seem to be meant for a value, but name none.
void add_misspellings(std::span<const Step> steps, std::size_t index, std::vector<std::string>& remarks) {
    const Step& step = steps[index];
    const auto check = [&](std::string_view name) -> std::optional<std::string> {
        try {
            if (!name.empty() && name.find_first_of(" ,;") == std::string_view::npos)
                std::ignore = Quotation::named(name, step.settings.topic(),
                                               index > 0 ? &steps[index - 1].settings.topic() : nullptr);
        } catch (const InputError& error) {
            remarks.push_back(
                i18n("In step %1, {%2} stays as typed: %3", {std::to_string(index + 1), name, error.what()}));
        }
        return std::nullopt;
    };
    for (const std::string& text : {step.question, step.answer}) std::ignore = with_braces_replaced(text, check);
    for (const std::string& choice : step.task.choices) std::ignore = with_braces_replaced(choice, check);
}

}  // namespace

Variants::Variants(std::vector<Step> steps) : steps_(std::move(steps)) {
    for (const Step& step : steps_) {
        Deck& deck = decks_.emplace_back();
        deck.axes = axes_of(step.task.vary, step.settings.topic());
        // The order in which a file lists them must not matter.
        std::ranges::sort(deck.axes, {}, [](const SweepAxis& axis) { return axis.setting().name; });
        for (const SweepAxis& axis : deck.axes) deck.size *= axis.size();
        deck.stride = stride_through(deck.size);
    }
}

// Each step goes through its own n points before it repeats one. Taken together, the steps before it repeat after p
// variants, so the pairs would repeat after lcm(p, n). Each time they would, this step skips a point, and so all p n
// pairs occur. Neither n nor p need be known once it exceeds the variant's index.
std::vector<Step> Variants::steps(std::size_t number) {
    std::vector<Step> chosen = steps_;
    std::size_t period = 1;
    for (std::size_t step = 0; step < chosen.size(); ++step) {
        deal(step, number);
        const Deck& deck = decks_[step];
        const std::size_t count = std::min(deck.usable.size(), number);
        if (count == 0)
            throw InputError(i18n("step %1 cannot be set: %2", {std::to_string(step + 1), deck.first_failure}));
        const std::size_t index = (number - 1) % (period * count);
        chosen[step].settings = deck.usable[(index + index / std::lcm(period, count)) % count];
        period = std::min(period * count, number);
    }
    if (period < number) period_ = period;
    return chosen;
}

void Variants::deal(std::size_t step, std::size_t count) {
    // A large grid in which nothing works must not be searched to its end.
    constexpr std::int64_t most_failures_in_a_row = 2000;
    Deck& deck = decks_[step];
    while (deck.usable.size() < count && deck.tried < deck.size && deck.failures_in_a_row < most_failures_in_a_row) {
        Settings settings = steps_[step].settings;
        std::int64_t point = ++deck.tried * deck.stride % deck.size;
        for (const SweepAxis& axis : deck.axes) {
            axis.apply(settings, point % axis.size());
            point /= axis.size();
        }
        const std::string objection = objection_to(step, settings);
        deck.failures_in_a_row = objection.empty() ? 0 : deck.failures_in_a_row + 1;
        if (objection.empty()) deck.usable.push_back(settings);
        if (objection.empty() || !deck.first_failure.empty()) continue;
        std::string values;
        for (const Variation& varied : steps_[step].task.vary)
            values += (values.empty() ? "" : ", ") + varied.name + " = {" + varied.name + '}';
        deck.first_failure =
            values.empty() ? objection
                           : i18n("with %1, %2", {Quoter(steps_, step, settings, run_of_).filled(values), objection});
    }
}

std::string Variants::objection_to(std::size_t step, const Settings& settings) const {
    const Task& task = steps_[step].task;
    if (const auto refused = settings.refusal()) return refused->reason;
    if (!task.vary.empty()) {
        const SharedRun shown = run_of_(settings);
        if (!shown->run->early_stop().empty()) return i18n("the run stops early");
        if (!shown->approximate_stretches.empty()) return i18n("the motion is only approximate");
    }
    const std::optional<Quoted> asked = Quoter(steps_, step, settings, run_of_).value_of(task.asks);
    return asked && !asked->has_value() ? i18n("%1 has no value", {task.asks}) : "";
}

std::vector<std::string> Variants::remarks() const {
    std::vector<std::string> remarks;
    for (std::size_t step = 0; step < decks_.size(); ++step) {
        add_misspellings(steps_, step, remarks);
        const Deck& deck = decks_[step];
        if (deck.first_failure.empty()) continue;
        remarks.push_back(i18n("In step %1, %2 of the %3 variants that were tried are passed over. The first: %4",
                               {std::to_string(step + 1), std::to_string(deck.tried - std::ssize(deck.usable)),
                                std::to_string(deck.tried), deck.first_failure}));
    }
    if (period_ > 0 && has_variants(steps_))
        remarks.push_back(i18n("The variants repeat from number %1 on. Vary more values to avoid that.",
                               {std::to_string(period_ + 1)}));
    return remarks;
}

bool has_variants(std::span<const Step> steps) {
    return std::ranges::any_of(steps, [](const Step& step) { return !step.task.vary.empty(); });
}

}  // namespace spinlab::presenter
