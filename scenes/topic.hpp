#pragma once

#include <memory>
#include <span>

#include "scenes/settings.hpp"

namespace spinlab {

/// Two settings that are dragged together.
struct Pad {
    std::string label;
    std::string across;
    std::string up;
    /// The second setting grows downward: it is an angle from the vertical, and the first is an azimuth, both in
    /// degrees. The pad then shows their direction as seen from above.
    bool inverted = false;
};

struct Action {
    std::string label;
    std::function<void(Settings&)> apply;
};

struct Preset {
    std::string name;
    std::string title;
    std::string what_to_watch;
    /// These differ from the defaults.
    std::vector<std::pair<std::string, double>> values;
    std::optional<double> duration;
};

/// What a topic is made from.
struct TopicSpec {
    /// The topic keeps a copy of the text, so a view of it is good for as long as the topic lives.
    std::string_view name;
    std::string title;
    std::string summary;
    double duration = 5;
    std::vector<Setting> settings;
    std::vector<Pad> pads;
    std::vector<Action> actions;
    /// The first preset holds the defaults.
    std::vector<Preset> presets;
    /// These name the ways of looking at it, if there are several.
    std::vector<Word> viewpoints;
    /// Refuses combinations of values that are each within their limits.
    std::function<std::optional<Refusal>(const Settings&)> check;
    /// A topic that cannot be run says here what to do in place of that.
    std::string advice;
};

/// Whatever has settings and presets: each scene, and the rough grain.
///
/// Make one at run time with std::make_shared. All `Settings` of it then keep it alive, and so do its runs and lessons.
class Topic : public TopicSpec, public std::enable_shared_from_this<Topic> {
public:
    explicit Topic(TopicSpec spec);
    Topic(const Topic&) = default;
    Topic(Topic&&) = default;
    Topic& operator=(const Topic&) = default;
    Topic& operator=(Topic&&) = default;
    virtual ~Topic() = default;

    [[nodiscard]] const Setting* find_setting(std::string_view setting) const;
    [[nodiscard]] Settings settings_for(const Preset& preset) const;
    /// Shares the ownership of a topic that a shared_ptr holds, and only points at any other.
    [[nodiscard]] std::shared_ptr<const Topic> shared() const { return {weak_from_this().lock(), this}; }

protected:
    /// Copies the text into storage that lasts as long as this topic or any copy of it.
    [[nodiscard]] std::string_view keep(std::string_view text);

private:
    std::vector<std::shared_ptr<const std::string>> kept_;
};

using SharedTopic = std::shared_ptr<const Topic>;

/// The topics that come with the program, in the order in which they are offered.
[[nodiscard]] std::span<const Topic* const> builtin_topics();
[[nodiscard]] bool is_builtin(const Topic& topic);

}  // namespace spinlab
