#pragma once

// The commands, with their arguments as typed. Each returns its exit status, or throws.

#include <optional>
#include <string>
#include <vector>

#include "app/files/csv.hpp"
#include "app/lessons/lesson.hpp"
#include "app/tables/table.hpp"

namespace spinlab::cli {

struct SceneArguments {
    std::string scene;
    std::optional<std::string> preset;
    std::optional<std::string> step;
    std::vector<std::string> assignments;
    std::optional<std::string> duration;
};

struct TableArguments {
    std::string out;
    std::string dialect = "comma";
};

struct RunArguments {
    SceneArguments scene;
    TableArguments table;
    std::optional<std::string> lesson;
    std::optional<std::string> interval;
    std::optional<std::string> events;
};

struct FigureArguments {
    SceneArguments scene;
    std::string out;
    std::optional<std::string> at;
    std::optional<std::string> body;
    std::string size = "1280x720";
    bool forces = false;
    bool apart = false;
    bool print = false;
};

struct PageArguments {
    SceneArguments scene;
    std::string out;
    std::string language = "en";
    bool without_answers = false;
};

struct KeyArguments {
    std::string lesson;
    std::string variants = "1";
    TableArguments table;
};

struct SweepArguments {
    SceneArguments scene;
    TableArguments table;
    std::vector<std::string> ranges;
    std::optional<std::string> threads;
};

struct SolveArguments {
    SceneArguments scene;
    TableArguments table;
    std::string free;
    std::string want;
};

struct ProbeArguments {
    std::string central;
    std::string tracer;
    std::string overlap;
    std::optional<std::string> points;
    std::optional<std::string> orientations;
    std::optional<std::string> rolls;
    std::string sampling = "lattice";
    std::optional<std::string> seed;
    std::optional<std::string> threads;
    TableArguments table;
    std::optional<std::string> asperities;
    std::optional<std::string> summary;
};

struct ClumpArguments {
    std::string bumps;
    std::optional<std::string> bump_radius;
    std::optional<std::string> radius;
    std::optional<std::string> dimension;
    std::string placement = "even";
    bool hollow = false;
    std::optional<std::string> seed;
    TableArguments table;
};

/// How to read a table that can be read in several ways.
struct FormatArguments {
    std::optional<std::string> decimal;
    std::optional<std::string> separator;
    std::optional<std::string> sheet;
};

struct ReadArguments {
    std::string file;
    bool bom = false;
    FormatArguments format;
    TableArguments table;
};

/// Which points of a file count, and what their time and their pixels mean.
struct RecordingArguments {
    FormatArguments format;
    std::optional<std::string> run;
    std::optional<std::string> time;
    std::optional<std::string> time_unit;
    std::optional<std::string> from;
    std::optional<std::string> to;
    std::optional<std::string> scale;
    std::vector<std::string> left_out;
};

struct FitArguments {
    SceneArguments scene;
    std::vector<std::string> data;
    /// Files that follow the first, as when a shell expands `--data trial*.csv`.
    std::vector<std::string> more_data;
    RecordingArguments recording;
    std::optional<std::string> time_zero;
    std::vector<std::string> matches;
    std::vector<std::string> units;
    std::vector<std::string> zeros;
    std::vector<std::string> directions;
    std::vector<std::string> free;
    std::vector<std::string> errors;
    TableArguments table;
    std::optional<std::string> residuals;
    std::optional<std::string> report;
};

struct AccelerationArguments {
    std::vector<std::string> files;
    RecordingArguments recording;
    std::optional<std::string> column;
    std::optional<std::string> unit;
    TableArguments table;
};

int list_scenes();
int describe_scene(const SceneArguments& arguments);
int run_scene(const RunArguments& arguments);
int draw_figure(const FigureArguments& arguments);
int write_page(const PageArguments& arguments);
int write_key(const KeyArguments& arguments);
int sweep_scene(const SweepArguments& arguments);
int solve_scene(const SolveArguments& arguments);
int clean_table(const ReadArguments& arguments);
int fit_scene(const FitArguments& arguments);
int measure_acceleration(const AccelerationArguments& arguments);
int probe_clumps(const ProbeArguments& arguments);
int generate_clump(const ClumpArguments& arguments);

/// Those of the scene, preset, lesson or step, before any flag has changed them. The topic may be no scene.
[[nodiscard]] Settings named_settings(const SceneArguments& arguments);
/// The step that is asked for, counted from 0.
[[nodiscard]] std::size_t step_from(const Lesson& lesson, const SceneArguments& arguments);
/// The data of the lesson, if one is named. Throws an InputError if they are not of the step's scene.
[[nodiscard]] std::optional<Recording> lesson_recording(const SceneArguments& arguments);
/// Their limits are not yet checked.
[[nodiscard]] Settings settings_from(const SceneArguments& arguments);
/// The lesson file, if one is named.
[[nodiscard]] std::vector<std::string> inputs_of(const SceneArguments& arguments);
[[nodiscard]] Dialect dialect_from(const TableArguments& arguments);
[[nodiscard]] ReadOptions read_options_from(const FormatArguments& arguments);
/// All cores, unless a number is typed.
[[nodiscard]] int threads_from(const std::optional<std::string>& typed);
[[nodiscard]] std::int64_t whole_from(std::string_view name, std::string_view typed, std::int64_t least,
                                      std::int64_t most);
/// 0, unless one is typed.
[[nodiscard]] std::uint64_t seed_from(const std::optional<std::string>& typed);
/// Refuses to write one file twice, or over an input.
void require_distinct(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs);

}  // namespace spinlab::cli
