#pragma once

// The commands, with their arguments as typed. Each returns its exit status, or throws.

#include <optional>
#include <string>
#include <vector>

#include "app/core/csv.hpp"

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
    std::optional<std::string> interval;
    std::optional<std::string> events;
};

struct SweepArguments {
    SceneArguments scene;
    TableArguments table;
    std::vector<std::string> ranges;
    std::optional<std::string> threads;
};

int list_scenes();
int describe_scene(const std::string& name);
int run_scene(const RunArguments& arguments);
int sweep_scene(const SweepArguments& arguments);

/// Their limits are not yet checked.
[[nodiscard]] Settings settings_from(const SceneArguments& arguments);
/// The lesson file, if one is named.
[[nodiscard]] std::vector<std::string> inputs_of(const SceneArguments& arguments);
[[nodiscard]] Dialect dialect_from(const TableArguments& arguments);
/// All cores, unless a number is typed.
[[nodiscard]] int threads_from(const std::optional<std::string>& typed);
/// Refuses to write one file twice, or over an input.
void require_distinct(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs);

}  // namespace spinlab::cli
