#include "app/window/workbench/bench.hpp"

#include "app/window/support/words.hpp"
#include "app/workbench/pulleys.hpp"
#include "scenes/mechanisms/faulty_run.hpp"

namespace spinlab::window {
using namespace workbench;

Bench::Bench(Session& session) : session_(session), job_([this](const std::string& cause) { object(cause); }) {
    connect(&session.document, &Document::revised, this, [this] { topic_ = session_.document.topic().shared(); });
    connect(&session.document, &Document::settings_changed, this, &Bench::follow_document);
    connect(&session.view, &ViewState::editing_changed, this, &Bench::follow_document);
}

void Bench::follow_document() {
    const bool is_wanted = session_.view.is_editing() && as_own_mechanism(session_.document.topic());
    if (!is_wanted) {
        job_.drop();
        kept_.reset();
        trial_.reset();
        topic_ = nullptr;
        found_ = {};
        tool_ = nullptr;
        return;
    }
    const bool is_other = topic_ != session_.document.topic().shared() || !kept_;
    topic_ = session_.document.topic().shared();
    kept_ = std::make_unique<Draft>(design_of(session_.document.settings()));
    trial_.reset();
    objection_.clear();
    if (is_other) found_ = {};
    std::erase_if(selection_, [&](const std::string& name) { return is_other || !kept_->part(name); });
    set_pixel(scale_.pixel);
    find_run();
    if (is_other) emit opened();
    emit draft_changed();
    emit selection_changed();
}

void Bench::find_run() {
    constexpr int patience = 5;
    is_current_ = false;
    job_.start(
        [settings = shown().settings()](const std::stop_token& stop) {
            Found found{run(settings, stop)};
            if (!stop.stop_requested()) found.shown = std::make_shared<const ShownRun>(found.run, presenter::Outlook());
            if (const auto* faulty = dynamic_cast<const mechanism::FaultyRun*>(found.run.get()))
                found.faults = faulty->faults();
            return found;
        },
        [this](const Found& found) {
            found_ = found;
            is_current_ = true;
            emit picture_changed();
        });
    if (!job_.wait(patience)) emit picture_changed();
}

std::span<const MechanismError> Bench::faults() const {
    if (!is_open() || !is_current_ || found_.faults.empty()) return {};
    const MechanismError& first = found_.faults.front();
    const auto is_body = [](const Field& part) { return is_of(part, Family::body); };
    const bool is_empty = first.name() == "parts" && std::ranges::none_of(shown().parts(), is_body);
    return is_empty || waits_for_rope(shown(), first) ? std::span<const MechanismError>() : found_.faults;
}

void Bench::try_out(const Design* design) {
    if (!is_open() || (design ? *design == shown().design() : !trial_)) return emit picture_changed();
    try {
        trial_ = design ? std::make_unique<Draft>(*design) : nullptr;
    } catch (const InputError& error) {
        return object(error.what());
    }
    find_run();
}

void Bench::keep(const Design& design, Names selection) {
    if (design == draft().design()) {
        try_out(nullptr);
        return select(std::move(selection));
    }
    // A slider that a handle has moved makes no new scene.
    Settings next = settings_for(design);
    Settings moved = next.carried_over(session_.document.topic());
    const bool is_same_scene = design.mechanism == draft().design().mechanism && !moved.refusal();
    selection_ = std::move(selection);
    session_.document.revise(is_same_scene ? moved : next);
}

void Bench::keep_or_object(const Design& design, Names selection) {
    try {
        keep(design, std::move(selection));
    } catch (const InputError& error) {
        try_out(nullptr);
        object(error.what());
    }
}

void Bench::object(std::string objection) {
    objection_ = std::move(objection);
    emit picture_changed();
}

void Bench::select(Names names) {
    if (names == selection_) return;
    selection_ = std::move(names);
    emit selection_changed();
    emit picture_changed();
}

void Bench::choose_tool(const Tool* tool) {
    // The bodies apart take the place of the picture that the tool is for.
    ViewOptions options = session_.view.options();
    options.apart = options.apart && !tool;
    session_.view.set_options(options);
    tool_ = tool;
    objection_.clear();
    try_out(nullptr);
    emit tool_changed();
}

// An arrow as long as a new body stands for about the speed of a fall through a third of that body, and for a fifth of
// the weight of the heaviest.
void Bench::set_pixel(double pixel) {
    double heaviest = 0;
    for (const mechanism::Body& body : kept_ ? std::span(kept_->assembly().bodies) : std::span<const mechanism::Body>())
        heaviest = std::max(heaviest, body.mass);
    const double body = round_step(28 * pixel);
    scale_ = {pixel, round_step(7 * pixel), body, round_step(2 * std::sqrt(body)),
              round_step(2 * (heaviest > 0 ? heaviest : 1))};
}

}  // namespace spinlab::window
