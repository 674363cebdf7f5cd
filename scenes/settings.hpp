#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/field.hpp"

namespace spinlab {

class Scene;
class Topic;
class Settings;

struct Range {
    double low = 0;
    double high = 0;

    bool operator==(const Range&) const = default;
};

/// A value worth pointing out on a slider.
struct SliderMark {
    double value = 0;
    std::string label;
};

/// A word that stands in files, and what people see for it.
struct Word {
    std::string name;
    std::string label;
};

/// One setting, declared once. Sliders, help, validation, lesson files and sweeps all come from this.
struct Setting {
    std::string name;
    std::string label;
    std::string symbol;
    std::string unit;
    double initial = 0;
    Range slider;
    Range limits;
    std::string help;
    /// Shown only under "more".
    bool more = false;
    /// It takes the value of this other setting until it is set, and may not be smaller.
    std::string follows;
    /// A choice of words instead of a number. The value counts them from 0.
    std::vector<Word> choices;
    std::function<std::vector<SliderMark>(const Settings&)> marks;
    /// It counts something.
    bool whole = false;
    /// If it is a body's β = m r²/I: that body's m r², so that I can be shown and typed too.
    std::function<double(const Settings&)> rim_inertia;

    /// A mechanism's slider may have only a symbol.
    [[nodiscard]] const std::string& label_or_symbol() const { return label.empty() ? symbol : label; }
};

struct Refusal {
    /// The name lasts as long as the topic does, so a check must not give a view of a string of its own making.
    std::string_view setting;
    std::string reason;
    /// If a part of a mechanism is at fault, its line in the file. The reason then starts with the part's name.
    std::size_t line = 0;
};

inline constexpr Range duration_limits{1e-6, 3600};

/// The values of one topic's settings, and how long to run it. They may be impossible until `refusal` has been asked.
/// They keep the topic alive.
class Settings {
public:
    explicit Settings(const Topic& topic);

    [[nodiscard]] const Topic& topic() const { return *topic_; }
    /// Throws std::bad_cast if the topic is no scene.
    [[nodiscard]] const Scene& scene() const;
    /// These throw std::out_of_range for a name that the topic does not have.
    [[nodiscard]] double operator[](std::string_view name) const;
    [[nodiscard]] bool is_following(std::string_view name) const;
    void set(std::string_view name, double value);
    void reset(std::string_view name);

    /// The same in another topic, as far as it has settings of the same names. Those that stand at their first value
    /// take that topic's.
    [[nodiscard]] Settings carried_over(const Topic& other) const;

    /// Why these settings cannot be run, if they cannot.
    [[nodiscard]] std::optional<Refusal> refusal() const;

    bool operator==(const Settings&) const = default;

    double duration;
    /// What has been done to a mechanism by hand: parts that take the place of its own of the same name, and blows.
    Field pushed;
    /// The run stops early once it has taken more `Run::effort` than this. A search sets it for its wilder tries.
    std::optional<std::int64_t> most_effort;

private:
    [[nodiscard]] std::size_t index_of(std::string_view name) const;

    std::shared_ptr<const Topic> topic_;
    /// Empty while a setting follows another.
    std::vector<std::optional<double>> values_;
};

}  // namespace spinlab
