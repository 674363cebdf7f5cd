#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/explore/solving/remarks.hpp"
#include "app/files/output_file.hpp"

namespace spinlab::cli {

int solve_scene(const SolveArguments& arguments) {
    const auto problem = solving::Problem::typed(settings_from(arguments.scene), arguments.free, arguments.want);
    CsvText table(dialect_from(arguments.table));
    require_distinct({arguments.table.out}, inputs_of(arguments.scene));

    OutputFile file(arguments.table.out);
    const solving::Findings findings = solve(problem, ProgressBar().callback());
    for (const std::string& remark : remarks_on(problem, findings, Wording::names))
        fmt::print(stderr, "spinlab-cli: {}\n", remark);
    const std::vector<double> answers = findings.answers();
    if (answers.empty()) return 1;

    table.add("name");
    table.add("value");
    table.end_row();
    for (const double answer : answers) {
        table.add(problem.free->name);
        table.add(answer);
        table.end_row();
    }
    file.write(table.text());
    file.commit();
    return findings.complete ? 0 : 1;
}

}  // namespace spinlab::cli
