#include "scenes/mechanisms/mechanism_run.hpp"

#include <algorithm>
#include <numbers>
#include <set>

#include "engine/dynamics/dynamics.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/textbook.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"
#include "scenes/mechanisms/motion/meters.hpp"
#include "scenes/mechanisms/motion/readings.hpp"

namespace spinlab::mechanism {
namespace {

const MechanismScene& scene_of(const Settings& settings) {
    return static_cast<const MechanismScene&>(settings.scene());
}

/// Adds the columns that would read otherwise with other allowed forces, in one phase.
void add_open_columns(const LegRecord& leg, double t, std::set<std::size_t>& columns) {
    const LegModel& model = leg.model();
    BasicDynamics<Large> dynamics(model, model.layout());
    dynamics.move_to(leg.path().state_at(t));
    LegSnapshot now = snapshot_of(dynamics, leg.path().mode_at(t), t);
    const Eigen::MatrixXd& stresses = dynamics.system().self_stresses();
    if (stresses.cols() == 0) return;
    const auto row_now = [&] {
        std::vector<Cell> row = empty_row(model.assembly());
        read_island(model, now, row);
        return row;
    };
    const std::vector<Cell> shown = row_now();
    const double size = now.force.lpNorm<Eigen::Infinity>() / 1000;
    // With uneven shares, no two stresses cancel in any column.
    for (Eigen::Index k = 0; k < stresses.cols(); ++k)
        now.force += size / std::sqrt(std::numbers::pi + static_cast<double>(k)) * stresses.col(k);
    for (std::size_t i = 0; const Cell& cell : row_now()) {
        const auto* number = std::get_if<double>(&cell);
        if (number && std::abs(*number - std::get<double>(shown[i])) > 1e-6 * size) columns.insert(i);
        ++i;
    }
}

/// Whether other forces on redundant contacts would give another motion.
bool is_open(const LegRecord& leg, double t) {
    const BasicMode<Large>& mode = leg.path().mode_at(t);
    if (std::ranges::count(mode.frictions, Grip::slipping, &FrictionMode::grip) == 0) return false;
    BasicDynamics<Large> dynamics(leg.model(), leg.model().layout());
    dynamics.move_to(leg.path().state_at(t));
    return dynamics.solve(mode) && dynamics.leaves_motion_open();
}

}  // namespace

MechanismRun::MechanismRun(const Settings& settings, const std::stop_token& stop)
    : Run(settings),
      rehearsal_(std::make_shared<Rehearsal>(
          rehearsal_for(settings, scene_of(settings).assemble(settings), scene_of(settings).rehearsal().get()))),
      assembly_(*rehearsal_->assembly),
      motion_(simulate_islands(*rehearsal_, stop)) {
    if (!rehearsal_->blows.empty() && !stop.stop_requested()) scene_of(settings).remember(rehearsal_);
    for (const auto& [pair, column] : regime_columns(assembly_)) {
        if (const auto contact = motion_.history.pairs.find(pair); contact != motion_.history.pairs.end())
            regimes_.emplace_back(&contact->second, column);
    }
    std::vector<Event> events = std::move(motion_.history.events);
    std::ranges::stable_sort(events, {}, &Event::t);
    double end = motion_.end;
    std::string failure = motion_.failure;
    for (const Gate& gate : assembly_.gates) {
        int count = 0;
        const auto awaited = std::ranges::find_if(events, [&](const Event& event) {
            return event.name == gate.event && (gate.event_part.empty() || event.part == gate.event_part) &&
                   ++count == gate.count;
        });
        if (awaited == events.end()) continue;
        const double t = awaited->t;
        events.insert(std::ranges::upper_bound(events, t, {}, &Event::t), {t, "gate", gate.name});
        if (gate.ends && t <= end) std::tie(end, failure) = std::pair(t, "");
    }
    conclude(end, std::move(events), std::move(failure), motion_.effort);
}

std::vector<ContactHistory> MechanismRun::contacts() const {
    std::vector<ContactHistory> all;
    const auto add = [&](ContactHistory contact) {
        std::erase_if(contact.stretches, [&](const Stretch& stretch) { return stretch.start > end(); });
        contact.stretches.back().end = end();
        const auto is_apart = [](const Stretch& stretch) { return stretch.regime == Regime::airborne; };
        if (!std::ranges::all_of(contact.stretches, is_apart) || time_of("bounce", contact.name))
            all.push_back(std::move(contact));
    };
    for (const auto& [pair, contact] : motion_.history.pairs) add(contact);
    for (const auto& [name, joint] : motion_.history.joints) add(joint);
    std::ranges::sort(all, {}, &ContactHistory::name);
    return all;
}

std::vector<double> MechanismRun::times_to_draw() const {
    std::vector<double> changes;
    std::size_t steps = 0;
    for (const Island& island : motion_.islands) {
        changes.insert(changes.end(), island.chronicle.changes.begin(), island.chronicle.changes.end());
        steps = std::max(steps, island.step_count());
    }
    std::ranges::sort(changes);
    changes.erase(std::unique(changes.begin(), changes.end()), changes.end());
    return drawing_times(end(), steps, changes);
}

Reading MechanismRun::read(double t) const {
    t = std::clamp(t, 0.0, end());
    std::vector<Cell> row = empty_row(assembly_);
    for (const auto& leg : motion_.legs_at(t)) read_island(leg->model(), leg->at(t), row);
    row[0] = t;
    read_measures(assembly_, row);
    for (const auto& [contact, column] : regimes_) row[column] = word_for(regime_at(*contact, t)).name;
    constexpr std::ptrdiff_t energy_count = 5;
    const auto energy = [&](int i) { return std::get<double>(row.end()[i - energy_count]); };
    return {{row.begin() + 1, row.end() - energy_count}, {energy(0), energy(1), energy(2), energy(3), energy(4)}};
}

std::vector<Cell> MechanismRun::row_without_forces(double t) const {
    t = std::clamp(t, 0.0, end());
    std::vector<Cell> row = empty_row(assembly_);
    LegSnapshot now;
    for (const auto& leg : motion_.legs_at(t)) {
        leg->read_without_forces(t, now);
        read_island(leg->model(), now, row);
    }
    row[0] = t;
    read_measures(assembly_, row);
    return row;
}

std::vector<Cell> MechanismRun::outcomes() const {
    std::call_once(has_read_meters_, [&] {
        for (const Meter& meter : assembly_.meters)
            meter_readings_[meter.name] = read_meter(assembly_, motion_, meter, end());
    });
    std::vector<Cell> cells;
    for (const Column& outcome :
         std::span(scene().outcomes).first(scene().outcomes.size() - assembly_.columns.size())) {
        if (const auto meter = meter_readings_.find(outcome.part); meter != meter_readings_.end())
            cells.push_back(outcome.name.ends_with("_value") ? meter->second.value : meter->second.time);
        else if (const auto time = time_of("gate", outcome.part))
            cells.emplace_back(*time);
        else
            cells.emplace_back();
    }
    std::ranges::copy(row(end()), std::back_inserter(cells));
    return cells;
}

void MechanismRun::for_first_phases(const std::function<void(const LegRecord&, double start, double t)>& look) const {
    constexpr int most_phases = 100;
    int left = most_phases;
    for (const Island& island : motion_.islands) {
        const std::vector<double>& changes = island.chronicle.changes;
        const double last = std::min(island.end, end());
        for (std::size_t i = 0; i < changes.size() && changes[i] <= last && (left > 0 || i == 0); ++i) {
            const double until = std::min(i + 1 < changes.size() ? changes[i + 1] : last, last);
            // Where a body passes from one feature to the next, both touch for no more than an instant.
            if (until - changes[i] < 1e-6 * end()) continue;
            const double t = (changes[i] + until) / 2;
            if (const auto leg = island.leg_at(t); !leg->is_approximate()) look(*leg, changes[i], t);
            --left;
        }
    }
}

std::string MechanismRun::caveat() const {
    std::string said;
    const auto say = [&](const std::string& sentence) { said += (said.empty() ? "" : "\n") + sentence; };
    for (const auto& [pair, contact] : assembly_.contacts) {
        if (const std::string reason = why_idle(assembly_, pair); !reason.empty())
            say(i18n("The contact %1 cannot act, since %2", {contact.name, reason}));
    }
    double open_from = never;
    for_first_phases([&](const LegRecord& leg, double start, double t) {
        if (start < open_from && is_open(leg, t)) open_from = start;
    });
    if (open_from != never) {
        say(i18n(
            "From t = %1 s mechanics does not determine the motion, since a load on slipping contacts can take several "
            "paths. The motion with the least forces is shown.",
            {brief(open_from, 6)}));
    }
    return said;
}

std::string MechanismRun::remark() const {
    std::set<std::size_t> open;
    for_first_phases([&](const LegRecord& leg, double /*start*/, double t) { add_open_columns(leg, t, open); });
    if (open.empty()) return {};
    std::vector<std::string_view> names;
    for (const Field& part : scene_of(settings()).mechanism().parts.items) {
        const auto is_own = [&](std::size_t column) { return assembly_.columns[column].part == part.key; };
        if (std::ranges::any_of(open, is_own)) names.emplace_back(part.key);
    }
    return i18n("Mechanics does not determine the forces of %1. The least that would do are shown.", {listed(names)});
}

std::vector<Prediction> MechanismRun::theory() const { return predictions_of(scene_of(settings()).mechanism(), *this); }

const Scenery& MechanismRun::scenery() const {
    std::call_once(has_scenery_, [&] { scenery_.emplace(assembly_, motion_, times_to_draw()); });
    return *scenery_;
}

Stage MechanismRun::stage(int /*viewpoint*/) const { return scenery().stage(); }

Picture MechanismRun::picture(double t, int /*viewpoint*/) const {
    Picture picture = scenery().picture(std::clamp(t, 0.0, end()));
    for (RigidBody& body : picture.bodies) body.label = scene_of(settings()).mechanism().label_of(body.name);
    return picture;
}

}  // namespace spinlab::mechanism
