// SPINLAB_MONKEY_SECONDS keeps it going for that long, and SPINLAB_MONKEY_SEED changes it.

#include <QAbstractButton>
#include <QLineEdit>

#include "app/files/input_file.hpp"
#include "app/files/output_file.hpp"
#include "tests/support/random.hpp"
#include "tests/window/support/bench_user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

constexpr std::string_view monkey_file = R"(format = 2
title = "For the monkey"   # typed by hand
duration = 0.5

[sliders]
m = { value = 2, range = [0.1, 5] }  # the hanging mass

[parts]
# What is fixed to the room.
table  = { kind = "track", from = [-2, 1], heading = -45, path = [{ line = 1 }, { arc = 45, radius = 1 }, { line = 1 }] }
crate  = { kind = "block", on = "table", along = 0.5, size = [0.4, 0.2], mass = "m + 1" }
pulley = { kind = "disc", at = [1, 1], radius = 0.2, mass = 1 }
axle   = { kind = "pin", joins = ["pulley"] }
weight = { kind = "point", at = [1.2, "-m / 4"], mass = "m" }
cord   = { kind = "rope", path = ["crate", { over = "pulley", turn = "clockwise" }, "weight"] }

[view]
plotted = ["weight_y", "cord_tension1"]

[[ghosts]]
m = 3
)";

class BenchMonkey {
public:
    BenchMonkey(BenchUser& user, int seed) : user_(user), random_(seed) {}

    void act() {
        const std::array deeds{&BenchMonkey::take_tool, &BenchMonkey::click, &BenchMonkey::click,
                               &BenchMonkey::drag,      &BenchMonkey::drag,  &BenchMonkey::drag_handle,
                               &BenchMonkey::type,      &BenchMonkey::push,  &BenchMonkey::press};
        (this->*deeds.at(random_.below(deeds.size())))();
        QApplication::processEvents();
    }

private:
    template <typename Items>
    auto any_of(const Items& items) {
        return items[static_cast<int>(random_.below(std::size(items)))];
    }
    template <typename Widget>
    Widget* any_in_inspector() {
        const QList<Widget*> all = user_.window.inspector().widget()->findChildren<Widget*>();
        return all.isEmpty() ? nullptr : any_of(all);
    }
    /// Mostly on a part.
    Vector2 place() {
        const workbench::Draft& draft = user_.draft();
        workbench::Polyline line;
        if (!draft.parts().empty() && random_.below(3) > 0)
            line = silhouette_of(draft, any_of(draft.parts()), user_.window.bench().scale()).line;
        std::erase_if(line, [&](const Vector2& point) {
            return !user_.view().rect().contains(user_.view().place_of(point).toPoint());
        });
        return line.empty() ? Vector2(random_.between(-2, 1.2), random_.between(-0.7, 1.2)) : any_of(line);
    }

    void take_tool() { user_.take(QString::fromUtf8(any_of(workbench::tools()).name.data())); }
    void click() {
        random_.below(5) == 0 ? user_.double_click_at(place())
                              : user_.click_at(place(), random_.below(5) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
    }
    void drag() {
        const Vector2 from = place();
        // A key may come in the middle of a drag.
        user_.drag_from(from, place(), [this] {
            if (random_.below(6) == 0) press();
        });
    }
    void drag_handle() {
        const Bench& bench = user_.window.bench();
        const auto handles =
            bench.selection().empty()
                ? std::vector<workbench::PartHandle>()
                : handles_of(user_.draft(), *user_.draft().part(bench.selection().front()), bench.scale());
        const Vector2 from = handles.empty() ? place() : any_of(handles).at;
        if (user_.view().rect().contains(user_.view().place_of(from).toPoint())) user_.drag_from(from, place());
    }
    void type() {
        static const QStringList texts{"0",     "1",     "-1",     "0,5", "90",        "1e-6", "1e300", "", "m",
                                       "m / 2", "crate", "[1, 2]", "[]",  "{ a = 1 }", "<b>",  "\"x\"", "g"};
        // A long run would only make the test slow.
        if (auto* field = any_in_inspector<QLineEdit>(); field && field->objectName() != "run_duration")
            User::type(*field, any_of(texts));
    }
    void push() {
        if (auto* button = any_in_inspector<QAbstractButton>()) button->click();
    }
    void press() {
        constexpr std::array keys{Qt::Key_Delete, Qt::Key_D,      Qt::Key_T,      Qt::Key_J, Qt::Key_J, Qt::Key_Left,
                                  Qt::Key_Up,     Qt::Key_Return, Qt::Key_Escape, Qt::Key_Z, Qt::Key_Y};
        const Qt::Key key = any_of(keys);
        user_.view().setFocus();
        QTest::keyClick(user_.window.windowHandle(), key,
                        key == Qt::Key_Z || key == Qt::Key_Y ? Qt::ControlModifier : Qt::NoModifier);
    }

    BenchUser& user_;
    Random random_;
};

void play_a_round(int seed) {
    SCOPED_TRACE(seed);
    BenchUser user;
    write_whole_file(user.path(), std::string(monkey_file));
    user.window.files().open(QString::fromStdString(user.path()));
    if (!user.window.bench().is_open()) user.press(Qt::Key_W);
    QApplication::processEvents();
    BenchMonkey monkey(user, seed);
    for (int deed = 1; deed <= 120; ++deed) {
        monkey.act();
        if (deed % 20 != 0) continue;
        const std::optional<std::string> text = revised_lesson_text(monkey_file, user.window.lecture().as_lesson());
        ASSERT_TRUE(text) << lesson_text(user.window.lecture().as_lesson());
        const Field read =
            workbench::design_of(parse_unfinished_lesson(text.value_or(""), "file").settings).mechanism.parts;
        EXPECT_TRUE(std::ranges::is_permutation(read.items, user.draft().parts())) << text.value_or("");
    }
    user.view().setFocus();
    int undone = 0;
    for (; user.session().document.can_undo(); ++undone) user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_GT(undone, 5);
    user.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(read_whole_file(user.path(), most_lesson_bytes), monkey_file);
}

TEST(MonkeyAtTheWorkbench, LeavesTheSameBytesWhenAllIsUndone) {
    QElapsedTimer clock;
    clock.start();
    const int first = 1000 * qEnvironmentVariableIntValue("SPINLAB_MONKEY_SEED");
    for (int round = 0; round < 3 || clock.elapsed() < 1000L * qEnvironmentVariableIntValue("SPINLAB_MONKEY_SECONDS");
         ++round)
        play_a_round(first + round);
}

}  // namespace
}  // namespace spinlab::test
