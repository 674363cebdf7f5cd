#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

#include "app/cli/commands.hpp"
#include "app/files/system.hpp"
#include "app/lessons/typed/flags.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {
namespace {

constexpr int bad_input = 2;

/// Numbers are taken as text, so that all of them are read and refused in the same way.
CLI::Option* add_text(CLI::App& command, const std::string& name, const std::string& form,
                      std::optional<std::string>& text, const std::string& help) {
    const auto keep = [&text](const std::string& typed) { text = typed; };
    return command.add_option_function<std::string>(name, keep, help)->type_name(form);
}

CLI::Option* add_list(CLI::App& command, const std::string& name, const std::string& form,
                      std::vector<std::string>& list, const std::string& help) {
    return command.add_option(name, list, help)->type_name(form)->allow_extra_args(false);
}

void add_scene_options(CLI::App& command, SceneArguments& arguments) {
    command.add_option("SCENE", arguments.scene, "A scene from `list`, or a lesson file")->type_name("")->required();
    add_text(command, "--preset", "NAME", arguments.preset, "Start from a preset of `describe`");
    add_text(command, "--step", "N", arguments.step, "Start from this step of a lesson file");
    add_list(command, "--set", "NAME=VALUE", arguments.assignments, "Change a setting; may be repeated");
    add_text(command, "--duration", "SECONDS", arguments.duration, "How long to run");
}

void add_table_options(CLI::App& command, TableArguments& arguments) {
    command.add_option("--out", arguments.out, "Write here instead of to standard output")->type_name("FILE");
    command.add_option("--dialect", arguments.dialect, "semicolon also writes decimal commas")
        ->type_name("comma|semicolon");
}

void add_key_options(CLI::App& command, KeyArguments& arguments) {
    command.add_option("lesson", arguments.lesson, "A lesson file with steps")->type_name("FILE")->required();
    command.add_option("--variants", arguments.variants, "How many students get values of their own; 1 unless given")
        ->type_name("N");
    add_table_options(command, arguments.table);
}

void add_solve_options(CLI::App& command, SolveArguments& arguments) {
    add_scene_options(command, arguments.scene);
    command.add_option("--free", arguments.free, "The setting to find, or the duration, and where to look")
        ->type_name("NAME[=FROM:TO]")
        ->required();
    command.add_option("--want", arguments.want, "An outcome of `describe`, and its number or word")
        ->type_name("OUTCOME=VALUE")
        ->required();
    add_table_options(command, arguments.table);
}

void add_page_options(CLI::App& command, PageArguments& arguments) {
    add_scene_options(command, arguments.scene);
    command.add_flag("--without-answers", arguments.without_answers, "Leave out the answers, and open at a question");
    command.add_option("--language", arguments.language, "The language of the page's own words: en or de")
        ->type_name("CODE");
    command.add_option("--out", arguments.out, "The page, such as lesson.html")->type_name("FILE")->required();
}

void add_figure_options(CLI::App& command, FigureArguments& arguments) {
    add_scene_options(command, arguments.scene);
    add_text(command, "--at", "SECONDS", arguments.at, "The time to show; 0, or a lesson's own, unless given");
    command.add_flag("--forces", arguments.forces, "Show the forces");
    command.add_flag("--apart", arguments.apart, "Stand each body apart, with its forces and its equations");
    add_text(command, "--body", "NAME", arguments.body, "Choose a body, and show only its forces");
    command.add_flag("--print", arguments.print, "Black and white, with symbols and no values");
    command.add_option("--size", arguments.size, "In pixels; 1280x720 unless given")->type_name("WIDTHxHEIGHT");
    command.add_option("--out", arguments.out, "Write here; - is standard output")->type_name("FILE.svg")->required();
}

void add_probe_options(CLI::App& command, ProbeArguments& arguments) {
    command.add_option("CENTRAL", arguments.central, "A clump: a CSV of x,y,z,radius or x,y,radius")
        ->type_name("")
        ->required();
    command.add_option("TRACER", arguments.tracer, "The clump that is pushed against it")->type_name("")->required();
    command.add_option("--overlap", arguments.overlap, "Of the deepest contact, in the clumps' unit")
        ->type_name("D")
        ->required();
    add_text(command, "--points", "N", arguments.points, "Directions of approach; 100 unless given");
    add_text(command, "--orientations", "N", arguments.orientations, "Facings of the tracer; 1 unless given");
    add_text(command, "--rolls", "N", arguments.rolls, "Turns about the line of approach, in 3D; 1 unless given");
    command.add_option("--sampling", arguments.sampling, "lattice unless given")->type_name("lattice|random");
    add_text(command, "--seed", "N", arguments.seed, "For random sampling; 0 unless given");
    add_text(command, "--threads", "N", arguments.threads, "One for each core unless given");
    add_table_options(command, arguments.table);
    add_text(command, "--asperities", "FILE", arguments.asperities, "Write mu of each loaded central sphere here");
    add_text(command, "--summary", "FILE", arguments.summary, "Write the summary here, as a table");
}

void add_clump_options(CLI::App& command, ClumpArguments& arguments) {
    command.add_option("--bumps", arguments.bumps, "How many; 0 gives a smooth sphere")->type_name("N")->required();
    add_text(command, "--bump-radius", "A", arguments.bump_radius, "A tenth of the radius unless given");
    add_text(command, "--radius", "R", arguments.radius, "Out to the bumps' tips; 1 unless given");
    add_text(command, "--dimension", "2|3", arguments.dimension, "Discs or spheres; 3 unless given");
    command.add_option("--placement", arguments.placement, "even unless given")->type_name("even|random");
    add_text(command, "--seed", "N", arguments.seed, "For random placement; 0 unless given");
    command.add_flag("--hollow", arguments.hollow, "Leave out the core");
    add_table_options(command, arguments.table);
}

void add_format_options(CLI::App& command, FormatArguments& arguments) {
    add_text(command, "--decimal", "point|comma", arguments.decimal, "The file's decimal sign, if it is in doubt");
    add_text(command, "--separator", "comma|semicolon|tab|spaces|none", arguments.separator,
             "What parts the file's cells, if it is in doubt");
    add_text(command, "--sheet", "NAME|N", arguments.sheet,
             "Of a workbook or an archive; the first with data unless given");
}

void add_recording_options(CLI::App& command, RecordingArguments& arguments) {
    add_format_options(command, arguments.format);
    add_text(command, "--run", "NAME|N|all", arguments.run,
             "One of the file's runs, or all as trials; the first unless given");
    add_text(command, "--time", "DATA_COLUMN", arguments.time, "The column that holds the time");
    add_text(command, "--time-unit", "UNIT", arguments.time_unit, "Such as ms; the file's, or else s, unless given");
    add_text(command, "--from", "TIME", arguments.from, "The file's time at which the stretch that counts starts");
    add_text(command, "--to", "TIME", arguments.to, "The file's time at which it ends");
    add_text(command, "--scale", "PIXELS=METRES", arguments.scale, "One known length, for data in pixels");
    add_list(command, "--leave-out", "LINE", arguments.left_out, "Lines of the file that do not count")
        ->allow_extra_args()
        ->delimiter(',');
}

void add_acceleration_options(CLI::App& command, AccelerationArguments& arguments) {
    command.add_option("FILE", arguments.files, "A recording, or several trials of one experiment")
        ->type_name("")
        ->required();
    add_recording_options(command, arguments.recording);
    add_text(command, "--column", "DATA_COLUMN", arguments.column,
             "A place, an angle or a rate; x,y is the distance along both");
    add_text(command, "--unit", "UNIT", arguments.unit, "That column's unit, such as cm");
    add_table_options(command, arguments.table);
}

void add_fit_options(CLI::App& command, FitArguments& arguments) {
    add_scene_options(command, arguments.scene);
    CLI::Option* data =
        add_list(command, "--data", "FILE", arguments.data, "The recording; a lesson's own unless given");
    command.add_option("TRIAL", arguments.more_data, "Further recordings of the same experiment")
        ->type_name("")
        ->needs(data);
    add_recording_options(command, arguments.recording);
    add_text(command, "--time-zero", "TIME", arguments.time_zero,
             "The file's time at which the scene starts; fitted unless given");
    add_list(command, "--match", "COLUMN=DATA_COLUMN", arguments.matches,
             "Lay a column of the file over the scene's; x,y is the distance along both")
        ->allow_extra_args();
    add_list(command, "--unit", "COLUMN=UNIT", arguments.units, "The unit of a match's data, such as cm");
    add_list(command, "--zero", "COLUMN=READING", arguments.zeros, "The reading at which the scene's column is 0");
    add_list(command, "--direction", "COLUMN=forward|reversed", arguments.directions, "Which way a match's data count");
    add_list(command, "--free", "NAME", arguments.free,
             "What to fit: settings, time_zero, or zeros for those of all matches")
        ->allow_extra_args()
        ->delimiter(',')
        ->required();
    add_list(command, "--error", "NAME=ERROR", arguments.errors,
             "The standard error of a fixed setting, or of the scale's length");
    add_table_options(command, arguments.table);
    add_text(command, "--residuals", "FILE", arguments.residuals, "Write data, model and residuals here");
    add_text(command, "--report", "FILE", arguments.report, "Write every fitted, found and fixed value here");
}

/// Gives a misspelt command or flag the nearest real one, and refuses a flag in the place of a value, which the parser
/// would take.
void check_spelling(const CLI::App& program, std::span<char*> words) {
    if (words.size() < 2 || words[1][0] == '-') return;
    const auto commands = program.get_subcommands({});
    std::vector<std::string_view> command_names;
    command_names.reserve(commands.size());
    for (const CLI::App* command : commands) command_names.emplace_back(command->get_name());
    const CLI::App* command = commands[index_of_name(words[1], command_names, "there is no command")];

    std::vector<std::string> flags;
    for (const CLI::Option* option : command->get_options()) {
        for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    }
    const std::vector<std::string_view> flag_names(flags.begin(), flags.end());
    std::string waiting_flag;
    for (const std::string_view word : words) {
        if (!waiting_flag.empty()) require_value(std::exchange(waiting_flag, {}), word);
        if (word == "--") break;
        if (!word.starts_with("--")) continue;
        const std::string& flag = flags[index_of_name(word.substr(0, word.find('=')), flag_names, "there is no flag")];
        const bool has_value = word.find('=') < word.size() - 1;
        if (!has_value && command->get_option(flag)->get_items_expected_max() > 0) waiting_flag = flag;
    }
}

int dispatch(int count, char** words) {
    CLI::App program("Spinlab without a window: rolling, slipping and spinning as tables.", "spinlab-cli");
    // On Windows too, a word that starts with a slash is a path.
    program.allow_windows_style_options(false);
    program.set_version_flag("--version", "spinlab-cli " SPINLAB_VERSION);
    program.require_subcommand(1)->ignore_case();
    int status = 0;

    program.add_subcommand("list", "List the scenes")->callback([&] { status = list_scenes(); });

    SceneArguments described;
    CLI::App& describe = *program.add_subcommand("describe", "Show a scene's settings, presets, columns and events");
    describe.add_option("SCENE", described.scene, "A scene from `list`, or a lesson file")->type_name("")->required();
    add_text(describe, "--step", "N", described.step, "Describe the scene of this step of a lesson file");
    describe.callback([&] { status = describe_scene(described); });

    RunArguments run_arguments;
    CLI::App& run = *program.add_subcommand("run", "Write a trajectory as CSV");
    add_scene_options(run, run_arguments.scene);
    add_text(run, "--interval", "SECONDS", run_arguments.interval, "The time between rows; 0.01 unless given");
    add_table_options(run, run_arguments.table);
    add_text(run, "--events", "FILE", run_arguments.events, "Write the events here");
    add_text(run, "--lesson", "FILE", run_arguments.lesson, "Write the run's settings here, as a lesson file");
    run.callback([&] { status = run_scene(run_arguments); });

    FigureArguments figure_arguments;
    CLI::App& figure = *program.add_subcommand("figure", "Draw a scene as SVG");
    add_figure_options(figure, figure_arguments);
    figure.callback([&] { status = draw_figure(figure_arguments); });

    PageArguments page_arguments;
    CLI::App& page = *program.add_subcommand("page", "Write a scene or a lesson as one web page that plays it");
    add_page_options(page, page_arguments);
    page.callback([&] { status = write_page(page_arguments); });

    KeyArguments key_arguments;
    CLI::App& key = *program.add_subcommand("key", "Write the questions and answers of each variant of a lesson");
    add_key_options(key, key_arguments);
    key.callback([&] { status = write_key(key_arguments); });

    SweepArguments sweep_arguments;
    CLI::App& sweep = *program.add_subcommand("sweep", "Write the outcomes over a grid of settings as CSV");
    add_scene_options(sweep, sweep_arguments.scene);
    add_list(sweep, "--vary", "NAME=FROM:TO:COUNT", sweep_arguments.ranges,
             "Vary a setting or the duration; may be repeated, and the last changes fastest")
        ->required();
    add_text(sweep, "--threads", "N", sweep_arguments.threads, "One for each core unless given");
    add_table_options(sweep, sweep_arguments.table);
    sweep.callback([&] { status = sweep_scene(sweep_arguments); });

    SolveArguments solve_arguments;
    CLI::App& solve = *program.add_subcommand("solve", "Find the value of a setting that gives an outcome");
    add_solve_options(solve, solve_arguments);
    solve.callback([&] { status = solve_scene(solve_arguments); });

    ProbeArguments probe_arguments;
    CLI::App& probe = *program.add_subcommand("probe", "Write the friction map of a rough grain as CSV");
    add_probe_options(probe, probe_arguments);
    probe.callback([&] { status = probe_clumps(probe_arguments); });

    ClumpArguments clump_arguments;
    CLI::App& clump = *program.add_subcommand("clump", "Write a bumpy grain for `probe` as CSV");
    add_clump_options(clump, clump_arguments);
    clump.callback([&] { status = generate_clump(clump_arguments); });

    ReadArguments read_arguments;
    CLI::App& read = *program.add_subcommand("read", "Write a lab tool's export again as a clean table");
    read.add_option("FILE", read_arguments.file, "A table in plain text, an .xlsx or .xls workbook, or a zip")
        ->type_name("")
        ->required();
    add_format_options(read, read_arguments.format);
    add_table_options(read, read_arguments.table);
    read.add_flag("--bom", read_arguments.bom, "Start with the mark by which Excel knows UTF-8");
    read.callback([&] { status = clean_table(read_arguments); });

    FitArguments fit_arguments;
    CLI::App& fit = *program.add_subcommand("fit", "Fit settings to a recording, with their standard errors");
    add_fit_options(fit, fit_arguments);
    fit.callback([&] { status = fit_scene(fit_arguments); });

    AccelerationArguments measured;
    CLI::App& acceleration =
        *program.add_subcommand("acceleration", "Find a recording's steady acceleration, with no model");
    add_acceleration_options(acceleration, measured);
    acceleration.callback([&] { status = measure_acceleration(measured); });

    if (count < 2) {
        std::cerr << program.help();
        return bad_input;
    }
    check_spelling(program, {words, static_cast<std::size_t>(count)});
    try {
        program.parse(count, words);
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + ". See --help");
    }
    return status;
}

}  // namespace
}  // namespace spinlab::cli

int main(int argc, char** argv) {
    spinlab::system::prepare_process();
    try {
        return spinlab::cli::dispatch(argc, argv);
    } catch (const std::bad_alloc&) {
        std::cerr << "spinlab-cli: there is not enough memory. Try a shorter duration, or fewer threads\n";
        return 1;
    } catch (const std::exception& error) {
        std::cerr << "spinlab-cli: " << error.what() << '\n';
        return dynamic_cast<const spinlab::InputError*>(&error) ? spinlab::cli::bad_input : 1;
    }
}
