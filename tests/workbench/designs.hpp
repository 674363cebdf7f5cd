#pragma once

#include "app/lessons/lesson_mechanism.hpp"
#include "app/workbench/handles.hpp"
#include "app/workbench/row_input.hpp"
#include "app/workbench/tools.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/run.hpp"

namespace spinlab::test {

/// `tables` follow the header [parts].
[[nodiscard]] inline workbench::Draft draft_of(const std::string& tables) {
    return workbench::Draft(
        workbench::design_of(parse_unfinished_lesson("format = 2\n[parts]\n" + tables, "file").settings));
}

/// As it would be saved.
[[nodiscard]] inline std::string typed(const workbench::Design& design, std::string_view part) {
    const Field* found = design.mechanism.parts.find(part);
    return found ? field_text(*found) : "nothing";
}

[[nodiscard]] inline workbench::Draft with_placed(const workbench::Draft& draft, std::string_view tool,
                                                  const workbench::Polyline& clicks) {
    return workbench::Draft(workbench::placed(named(tool, workbench::tools(), "no tool"), draft, clicks, {}).design);
}

/// Drags the part's handle that is nearest to `from`.
[[nodiscard]] inline workbench::Draft with_handle_dragged(const workbench::Draft& draft, std::string_view part,
                                                          const Vector2& from, const Vector2& to) {
    const workbench::PartHandle handle =
        std::ranges::min(workbench::handles_of(draft, *draft.part(part), {}), {},
                         [&](const workbench::PartHandle& each) { return (each.at - from).norm(); });
    return workbench::Draft(workbench::dragged(draft, part, handle, to, {}).design);
}

/// Types into the inspector. The text "slider" stands for the button that makes one.
[[nodiscard]] inline workbench::Draft with_entered(const workbench::Draft& draft, const workbench::Address& address,
                                                   std::string_view text) {
    for (const workbench::Row& row : rows_of_part(draft, *draft.part(address.at(1)))) {
        if (std::ranges::count(row.fields, address, &workbench::Slot::address) == 0) continue;
        return workbench::Draft(text == "slider" ? with_slider_for(draft, row, address, {})
                                                 : with_typed(draft, row, address, text));
    }
    throw std::logic_error("the inspector has no " + address.back());
}

[[nodiscard]] inline std::unique_ptr<Run> run_of(const workbench::Draft& draft) { return run(draft.settings()); }

}  // namespace spinlab::test
