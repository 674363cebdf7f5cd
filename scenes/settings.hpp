#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spinlab {

struct Scene;
class Settings;

struct Range {
    double low = 0;
    double high = 0;
};

/// A value worth pointing out on a slider.
struct SliderMark {
    double value = 0;
    std::string label;
};

/// A word that stands in files, and what people see for it.
struct Word {
    std::string_view name;
    std::string label;
};

/// One setting, declared once. Sliders, help, validation, lesson files and sweeps all come from this.
struct Setting {
    std::string_view name;
    std::string label;
    std::string_view symbol;
    std::string_view unit;
    double initial = 0;
    Range slider;
    Range limits;
    std::string help;
    /// Shown only under "more".
    bool more = false;
    /// It takes the value of this other setting until it is set, and may not be smaller.
    std::string_view follows;
    /// A choice of words instead of a number. The value counts them from 0.
    std::vector<Word> choices;
    std::function<std::vector<SliderMark>(const Settings&)> marks;
    /// It counts something.
    bool whole = false;
};

struct Refusal {
    std::string_view setting;
    std::string reason;
};

inline constexpr Range duration_limits{1e-6, 3600};

/// The values of one scene's settings, and how long to run it. They may be impossible until `refusal` has been asked.
class Settings {
public:
    explicit Settings(const Scene& scene);

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    /// These throw std::out_of_range for a name that the scene does not have.
    [[nodiscard]] double operator[](std::string_view name) const;
    [[nodiscard]] bool is_following(std::string_view name) const;
    void set(std::string_view name, double value);
    void reset(std::string_view name);

    /// Why these settings cannot be run, if they cannot.
    [[nodiscard]] std::optional<Refusal> refusal() const;

    bool operator==(const Settings&) const = default;

    double duration;

private:
    [[nodiscard]] std::size_t index_of(std::string_view name) const;

    const Scene* scene_;
    /// Empty while a setting follows another.
    std::vector<std::optional<double>> values_;
};

}  // namespace spinlab
