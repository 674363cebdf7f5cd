#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/figure/text/markup.hpp"
#include "app/files/output_file.hpp"
#include "app/presenter/homework/exercise.hpp"
#include "app/presenter/homework/variants.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {

int write_key(const KeyArguments& arguments) {
    const auto count =
        static_cast<std::size_t>(whole_from("variants", arguments.variants, 1, presenter::most_variants));
    CsvText table(dialect_from(arguments.table));
    require_distinct({arguments.table.out}, {arguments.lesson});
    const Lesson lesson = read_lesson(arguments.lesson);
    if (lesson.steps.empty()) throw InputError(arguments.lesson + " has no [[steps]], so it has no key");

    for (const std::string_view name : {"variant", "step", "question", "answer", "value", "unit"}) table.add(name);
    table.end_row();
    presenter::Variants variants(lesson.steps);
    for (std::size_t number = 1; number <= count; ++number) {
        const std::vector<Step> steps = variants.steps(number);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const auto [question, choices, answer, solution] = presenter::exercise_of(steps, i, variants.run_of());
            table.add(static_cast<double>(number));
            table.add(static_cast<double>(i + 1));
            const bool names_solution = answer.empty() || steps[i].task.right > 0;
            const std::string_view gap = answer.empty() ? "" : ". ";
            table.add(figure::plain_text(question));
            table.add(figure::plain_text(names_solution ? fmt::format("{}{}{}", solution.text, gap, answer) : answer));
            table.add_cells({&solution.cell, 1});
            table.add(ascii_unit(solution.unit));
            table.end_row();
        }
    }
    OutputFile file(arguments.table.out);
    file.write(table.text());
    file.commit();
    for (const std::string& remark : variants.remarks()) fmt::print(stderr, "spinlab-cli: {}\n", remark);
    return 0;
}

}  // namespace spinlab::cli
