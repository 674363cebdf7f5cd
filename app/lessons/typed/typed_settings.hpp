#pragma once

// Settings to and from text. Bad text throws an InputError.

#include <span>
#include <string>

#include "scenes/scene.hpp"

namespace spinlab {

[[nodiscard]] const Topic& topic_named(std::string_view typed);
/// Refuses a topic that cannot be run.
[[nodiscard]] const Scene& scene_of(const Topic& topic);
[[nodiscard]] inline const Scene& scene_named(std::string_view typed) { return scene_of(topic_named(typed)); }
/// Those of the gallery are among them.
[[nodiscard]] std::vector<std::string_view> builtin_topic_names();
[[nodiscard]] const Setting& setting_named(const Topic& topic, std::string_view typed);

/// Takes a number or a choice. A setting that can follow another does so again if it is given nothing, or that one's
/// name. Limits are left to `require_possible`, since they may depend on values that are still to come.
void assign(Settings& settings, const Setting& setting, std::string_view text);
/// Each is NAME=VALUE.
void assign_all(Settings& settings, std::span<const std::string> assignments);
void require_possible(const Settings& settings);

/// The two sides of NAME=VALUE. `form` shows what is expected.
[[nodiscard]] std::pair<std::string_view, std::string_view> split_assignment(std::string_view text,
                                                                             std::string_view form);

/// How sentences call settings and columns: by name, as one types them, or by label, as the window shows them.
enum class Wording : std::uint8_t { names, labels };

/// For people, with its unit.
[[nodiscard]] std::string shown_value(const Setting& setting, double value);

/// `from` with one setting moved toward `target`, as far as is possible.
[[nodiscard]] Settings moved_toward(const Settings& from, std::string_view name, double target);

}  // namespace spinlab
