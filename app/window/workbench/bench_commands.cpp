#include "app/window/workbench/bench_commands.hpp"

#include "app/window/controls/commands.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "app/workbench/commands.hpp"
#include "app/workbench/following.hpp"
#include "app/workbench/track_shape.hpp"

namespace spinlab::window {
using namespace workbench;

void add_bench_commands(QMenu& menu, Bench& bench, Inspector& inspector) {
    const auto when = [&bench](QAction* action, const std::function<bool()>& is_possible) {
        const auto follow = [&bench, action, is_possible] { action->setEnabled(bench.is_open() && is_possible()); };
        follow();
        QObject::connect(&bench, &Bench::selection_changed, action, follow);
        QObject::connect(&bench.session().view, &ViewState::editing_changed, action, follow);
    };
    const auto always = [] { return true; };
    const auto has_selection = [&bench] { return !bench.selection().empty(); };
    const auto has_one = [&bench] { return bench.selection().size() == 1; };

    QMenu* place = menu.addMenu(ui("&Place a part"));
    when(place->menuAction(), always);
    for (const Tool& tool : tools()) {
        const std::string name = "place_" + std::string(tool.name);
        QAction* action = add_action(*place, name.c_str(), qt(tool.label), {}, [&] { bench.choose_tool(&tool); });
        action->setIcon(icon("tool_" + std::string(tool.name)));
        when(action, always);
    }
    when(add_action(menu, "select_all", ui("Select &all parts"), Qt::CTRL | Qt::Key_A,
                    [&] {
                        Names names;
                        for (const Field& part : bench.draft().parts()) names.push_back(part.key);
                        bench.choose_tool(nullptr);
                        bench.select(std::move(names));
                    }),
         always);
    when(add_action(menu, "duplicate", ui("&Duplicate"), Qt::Key_D,
                    [&] {
                        Names names = bench.selection();
                        try {
                            const Design design = with_copies(bench.draft(), names, bench.scale());
                            bench.keep(design, names);
                        } catch (const InputError& error) {
                            bench.object(error.what());
                        }
                    }),
         has_selection);
    when(add_action(menu, "rename", ui("&Rename"), Qt::SHIFT | Qt::Key_F2, [&] { inspector.offer_name(); }), has_one);
    when(add_action(menu, "turn_over", ui("&Turn the track over"), Qt::Key_T,
                    [&] {
                        Revision revision(bench.draft());
                        turn_over(revision, bench.selection().front());
                        let_attachments_follow(revision, bench.selection());
                        bench.keep_or_object(revision.design(), bench.selection());
                    }),
         [&bench, has_one] {
             return has_one() && is_of(*bench.draft().part(bench.selection().front()), Family::track);
         });
    QAction* remove = add_action(menu, "delete_parts", ui("De&lete"), {},
                                 [&] { bench.keep_or_object(without_parts(bench.draft(), bench.selection()), {}); });
    remove->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
    when(remove, has_selection);
}

}  // namespace spinlab::window
