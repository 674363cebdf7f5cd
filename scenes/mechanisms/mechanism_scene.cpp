#include "scenes/mechanisms/mechanism_scene.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/slider_units.hpp"
#include "scenes/mechanisms/description/sliders.hpp"
#include "scenes/mechanisms/description/textbook.hpp"
#include "scenes/mechanisms/faulty_run.hpp"
#include "scenes/mechanisms/kinds/weld.hpp"
#include "scenes/mechanisms/mechanism_run.hpp"
#include "scenes/mechanisms/motion/start.hpp"
#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab {
using namespace mechanism;

namespace {

bool is_body(const Field& part) { return kind_of(part).family == Family::body; }

void require_within_limits(const Field& parts) {
    std::vector<std::string_view> taken;
    int bodies = 0;
    for (const Field& part : parts.items) {
        if (taken.size() == max_parts)
            throw MechanismError(part.key, part.line,
                                 i18n("a mechanism may have at most %1 parts", {std::to_string(max_parts)}));
        claim_name(part, taken);
        if (is_body(part) && ++bodies > max_bodies)
            throw MechanismError(part.key, part.line,
                                 i18n("a mechanism may have at most %1 bodies", {std::to_string(max_bodies)}));
    }
}

void require_a_body(const Field& parts) {
    if (std::ranges::any_of(parts.items, is_body)) return;
    throw MechanismError(
        "parts", parts.line,
        i18n("a mechanism needs a body, such as: ball = { kind = \"disc\", at = [0, 1], radius = 0.1, mass = 1 }"));
}

/// A scene's columns and outcomes are those of its own parts, so what is pushed may not change them.
void require_fitting(const Field& pushed, const Field& parts) {
    if (!pushed.items.empty()) require_within_limits(pushed);
    for (const Field& part : pushed.items) {
        const Kind& kind = kind_of(part);
        const Field* own = parts.find(part.key);
        const bool fits = !own ? kind.name == "blow"
                               : own->key == part.key && &kind_of(*own) == &kind && !kind.outcomes &&
                                     (!kind.columns || kind.columns(*own).size() == kind.columns(part).size());
        if (!fits)
            throw MechanismError(
                part.key, part.line,
                i18n("what is pushed must be a blow, or one of the mechanism's own parts in another place"));
    }
}

/// With a list of `faults`, one that is thrown is added to it, unless its part is known to have one.
void noting(std::vector<MechanismError>* faults, const std::function<void()>& work) {
    try {
        work();
    } catch (const MechanismError& fault) {
        if (!faults) throw;
        if (std::ranges::count(*faults, fault.name(), &MechanismError::name) == 0) faults->push_back(fault);
    }
}

std::unique_ptr<Run> run_draft(const Settings& settings, const std::stop_token& stop) {
    std::vector<MechanismError> faults = as_mechanism(settings.topic())->faults(settings);
    if (faults.empty()) return std::make_unique<MechanismRun>(settings, stop);
    return std::make_unique<FaultyRun>(settings, std::move(faults));
}

std::vector<EventKind> event_kinds() {
    return {
        kit::slip_event(),
        kit::roll_event(),
        {{"hold", i18n("holds")}, i18n("A contact, a joint or a rope stops slipping.")},
        {{"leave", i18n("leaves")}, i18n("A pair parts.")},
        {{"land", i18n("lands")},
         i18n("An impact after which the pair stays together, or the end of endless bounces.")},
        {{"bounce", i18n("bounces")}, i18n("An impact after which the pair parts again.")},
        {{"stick", i18n("sticks")}, i18n("A pair is welded as it meets.")},
        {{"slack", i18n("goes slack")}, i18n("A rope loses its tension.")},
        {{"taut", i18n("comes taut")}, i18n("A rope has no more to spare.")},
        {{"release", i18n("lets go")}, i18n("A joint or a load stops acting.")},
        {{"blow", i18n("blow")}, i18n("A blow strikes.")},
        {{"end", i18n("runs out")}, i18n("A rope's end reaches its pulley. The run ends there.")},
        {{std::string(approximate_event), i18n("approximate")},
         i18n("The motion is followed in short steps from here on, as when many contacts rattle together.")},
        {{std::string(exact_event), i18n("exact")}, i18n("The rattling is over, and each event is followed again.")},
        {{"gate", i18n("gate")}, i18n("A gate's column crosses its value, or its event happens.")}};
}

/// Of up to three bodies that nothing pins or welds, or else of the first, what they do most plainly.
std::vector<std::string> first_plotted(const Field& parts) {
    const auto is_fastened = [&](const Field& body, Joint how) {
        return std::ranges::any_of(parts.items, [&](const Field& joint) {
            const Field* joins = kind_of(joint).joint == how ? joint.find("joins") : nullptr;
            return joins && same_name((joins->items.empty() ? *joins : joins->items.front()).text, body.key);
        });
    };
    std::vector<std::string> columns;
    for (const Field& part : parts.items) {
        if (!is_body(part) || part.find("fixed_to") || is_fastened(part, Joint::rigid)) continue;
        const bool turns = is_fastened(part, Joint::hinge) && find_key(kind_of(part).keys, "spin");
        columns.push_back(part.key + (turns ? "_omega" : "_speed"));
    }
    const auto first = std::ranges::find_if(parts.items, is_body);
    if (columns.empty()) columns.push_back(first == parts.items.end() ? "kinetic" : first->key + "_speed");
    columns.resize(std::min<std::size_t>(columns.size(), 3));
    return columns;
}

/// What the file's formulas speak of comes first, since its author wants that to be watched.
std::vector<std::string> first_readouts(const Field& theory, std::span<const Column> columns,
                                        std::span<const std::string> plotted) {
    std::vector<std::string> names;
    const auto add = [&](std::string_view name) {
        const auto column =
            std::ranges::find_if(columns, [&](const Column& each) { return same_name(each.name, name); });
        if (column != columns.end() && names.size() < 3 && std::ranges::count(names, column->name) == 0)
            names.push_back(column->name);
    };
    for (const Field& claim : theory.items) {
        if (const Field* result = claim.find("result")) add(result->text);
    }
    for (const std::string& name : plotted) add(name);
    return names;
}

bool has_live_forces(const Assembly& assembly) {
    const auto is_live = [](const Surface& surface) { return surface.mu.live || surface.mu_s.live; };
    return std::ranges::any_of(assembly.links, &Link::is_live) ||
           std::ranges::any_of(assembly.solids,
                               [&](const Solid& each) { return is_live(surface_between(each.material, {})); }) ||
           std::ranges::any_of(assembly.contacts, [&](const auto& each) { return is_live(each.second.surface); });
}

std::optional<Refusal> check_mechanism(const Settings& settings) {
    try {
        const Assembly assembly = as_mechanism(settings.topic())->assemble(settings);
        require_no_overlap(assembly);
        require_determined_start(assembly);
        return std::nullopt;
    } catch (const MechanismError& error) {
        return Refusal{{}, error.what(), error.line()};
    }
}

}  // namespace

struct MechanismScene::Layout {
    TopicSpec topic;
    MotionSpec motion;
    std::vector<ColumnSpan> spans;
    ColumnSpan measures;
    ColumnSpan centre;
};

MechanismScene::Layout MechanismScene::layout_of(const Mechanism& mechanism) {
    const std::string title = mechanism.title.empty() ? i18n("Mechanism") : mechanism.title;
    Layout layout{{.name = own_name,
                   .title = title,
                   .summary = mechanism.watch,
                   .duration = mechanism.duration.value_or(3),
                   .settings = settings_of(mechanism),
                   .presets = {{"start", i18n("As in the file"), mechanism.watch}},
                   .check = check_mechanism},
                  {.events = event_kinds(), .run = kit::start<MechanismRun>}};
    require_within_limits(mechanism.parts);
    MotionSpec& motion = layout.motion;
    std::set<std::string> names;
    const auto claim = [&](const Field& part, const std::string& name) {
        if (names.insert(lower_case(name)).second) return;
        throw MechanismError(part.key, part.line,
                             i18n("its column %1 is another part's too. Rename one of them", {name}));
    };
    for (const Field& part : mechanism.parts.items) {
        const Kind& kind = kind_of(part);
        const std::vector<Column> columns = kind.columns ? kind.columns(part) : std::vector<Column>();
        layout.spans.push_back({motion.columns.size() + 1, columns.size()});
        for (const Column& column : columns) {
            motion.columns.push_back(column.of_part({part.key, mechanism.label_of(part.key)}));
            claim(part, motion.columns.back().name);
        }
    }
    layout.measures = {motion.columns.size() + 1, mechanism.measures.items.size()};
    std::ranges::move(columns_of_measures(mechanism.measures), std::back_inserter(motion.columns));
    if (!mechanism.parts.find("cm")) {
        layout.centre = {motion.columns.size() + 1, 4};
        motion.columns.insert(motion.columns.end(), {{"cm_x", "m", i18n("centre of mass: %1", {"x"})},
                                                     {"cm_y", "m", i18n("centre of mass: %1", {"y"})},
                                                     {"cm_vx", "m/s", i18n("centre of mass: %1", {"v_x"})},
                                                     {"cm_vy", "m/s", i18n("centre of mass: %1", {"v_y"})}});
    }
    motion.columns.insert(motion.columns.end(), {{"px", "kg m/s", i18n("momentum p_%1", {"x"})},
                                                 {"py", "kg m/s", i18n("momentum p_%1", {"y"})},
                                                 {"L", "kg m²/s", i18n("L about the origin")}});
    motion.plotted = first_plotted(mechanism.parts);
    return layout;
}

std::shared_ptr<const MechanismScene> MechanismScene::make_draft(Mechanism mechanism) {
    Layout layout = layout_of(mechanism);
    layout.topic.check = nullptr;
    layout.motion.run = run_draft;
    return std::shared_ptr<const MechanismScene>(new MechanismScene(std::move(mechanism), std::move(layout)));
}

std::shared_ptr<const MechanismScene> MechanismScene::make(Mechanism mechanism, std::string_view name) {
    Layout layout = layout_of(mechanism);
    layout.topic.name = name;
    require_a_body(mechanism.parts);
    std::shared_ptr<const MechanismScene> scene(new MechanismScene(std::move(mechanism), std::move(layout)));
    if (!scene->mechanism_.theory.items.empty()) require_sound_theory(scene->mechanism_, Settings(*scene));
    return scene;
}

MechanismScene::MechanismScene(Mechanism mechanism, Layout layout)
    : Scene(std::move(layout.topic), std::move(layout.motion)),
      mechanism_(std::move(mechanism)),
      all_columns_(all_columns()),
      spans_(std::move(layout.spans)),
      measure_columns_(layout.measures),
      centre_columns_(layout.centre),
      order_(spans_.size()) {
    for (const Field& measure : mechanism_.measures.items) {
        const auto is_namesake = [&](const Column& column) { return same_name(column.name, measure.key); };
        if (std::ranges::count_if(all_columns_, is_namesake) > 1)
            throw MechanismError(measure.key, measure.line,
                                 i18n("there is a column of this name already. Choose another"));
    }
    for (const Field& part : mechanism_.parts.items) {
        const Kind& kind = kind_of(part);
        if (!kind.outcomes) continue;
        for (const Column& own : kind.outcomes(part, all_columns_, [&](std::string_view unit) { return keep(unit); }))
            headline.push_back(outcomes.emplace_back(own.of_part({part.key, mechanism_.label_of(part.key)})).name);
    }
    for (Column column : all_columns_) {
        column.name = "final_" + column.name;
        column.label = i18n("%1 at the end", {column.label});
        outcomes.push_back(std::move(column));
    }
    for (const std::string& column : plotted) headline.push_back("final_" + column);
    readouts = first_readouts(mechanism_.theory, columns, plotted);
    if (settings.size() > 1) map = {settings[0].name, settings[1].name, headline.front()};

    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](std::size_t i) {
        const Field& part = mechanism_.parts.items[i];
        return std::pair(kind_of(part).family, lower_case(part.key));
    });
}

Assembly MechanismScene::assemble(const Settings& chosen, std::vector<MechanismError>* faults) const {
    Assembly assembly{.g = chosen["g"] * unit_size_of(*find_setting("g")),
                      .centre_columns = centre_columns_,
                      .columns = all_columns_};
    std::optional<Formulas> formulas;
    noting(faults, [&] {
        require_fitting(chosen.pushed, mechanism_.parts);
        formulas.emplace(chosen, mechanism_, all_columns_);
    });
    if (!formulas) return assembly;
    for (std::size_t column = measure_columns_.first; const Field& entry : mechanism_.measures.items) {
        noting(faults, [&] { assembly.measures.push_back({column, formulas->measure(entry)}); });
        ++column;
    }
    const auto for_each_part = [&](const auto& is_wanted, const auto& use) {
        const auto take = [&](const Field& part, ColumnSpan span) {
            const Kind& kind = kind_of(part);
            const auto work = [&] {
                use(kind, Workpiece(Entries(part, kind.keys, part.key, *formulas,
                                            faults ? Entries::Naming::label : Entries::Naming::key),
                                    assembly, span));
            };
            if (is_wanted(kind.family)) noting(faults, std::cref(work));
        };
        for (const std::size_t i : order_) {
            const Field* pushed = chosen.pushed.find(mechanism_.parts.items[i].key);
            take(pushed ? *pushed : mechanism_.parts.items[i], spans_[i]);
        }
        for (const Field& blow : chosen.pushed.items) {
            if (!mechanism_.parts.find(blow.key)) take(blow, {});
        }
    };
    const auto build = [](const Kind& kind, const Workpiece& part) { kind.build(part); };
    for_each_part([](Family family) { return family <= Family::body; }, build);
    for_each_part([](Family family) { return family == Family::body; },
                  [](const Kind&, const Workpiece& part) { weld_as_fixed(part); });
    for_each_part([](Family family) { return family == Family::track; },
                  [](const Kind& kind, const Workpiece& part) { kind.attach(part); });
    for_each_part([](Family family) { return family > Family::body; }, build);
    assembly.is_live = has_live_forces(assembly);
    noting(faults, [&] { find_start_velocities(assembly); });
    return assembly;
}

std::shared_ptr<const Rehearsal> MechanismScene::rehearsal() const {
    const std::scoped_lock lock(mutex_);
    return rehearsal_.lock();
}

void MechanismScene::remember(const std::shared_ptr<const Rehearsal>& newest) const {
    const std::scoped_lock lock(mutex_);
    rehearsal_ = newest;
}

// A part that is missing would make others seem to be at fault, so each check waits for those before it.
std::vector<MechanismError> MechanismScene::faults(const Settings& chosen) const {
    std::vector<MechanismError> found;
    const Assembly assembly = assemble(chosen, &found);
    if (!found.empty()) return found;
    noting(&found, [&] {
        require_a_body(mechanism_.parts);
        require_no_overlap(assembly);
        require_determined_start(assembly);
        require_sound_theory(mechanism_, chosen);
    });
    return found;
}

}  // namespace spinlab
