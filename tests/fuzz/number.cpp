// Typed text gives a finite number or a refusal.

#include <cmath>

#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "tests/fuzz/target.hpp"

namespace spinlab::fuzz {
namespace {

void check_number(std::string_view text) {
    const std::optional<double> number = parse_number(text);
    if (!number) return;
    require(std::isfinite(*number), "a number is finite");
    require(parse_number(exact(*number)) == number, "a number reads back as it is written");
}

void check_setting(std::string_view text, const Scene& scene, const Setting& setting) {
    unless_refused([&] { require(std::isfinite(number_for(setting.name, text, setting.unit)), "a value is finite"); });
    unless_refused([&] {
        Settings settings(scene);
        assign(settings, setting, text);
        require_possible(settings);
        require(std::isfinite(settings[setting.name]), "a possible setting is finite");
    });
}

}  // namespace
}  // namespace spinlab::fuzz

/// The first two bytes pick a scene and one of its settings.
int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace spinlab;
    if (size < 2) return 0;
    const Scene& scene = catalogue()[static_cast<unsigned char>(data[0]) % catalogue().size()];
    const std::string text(data + 2, size - 2);
    fuzz::check_number(text);
    fuzz::check_setting(text, scene, scene.settings[static_cast<unsigned char>(data[1]) % scene.settings.size()]);
    fuzz::unless_refused([&] {
        Settings settings(scene);
        assign_all(settings, {&text, 1});
        require_possible(settings);
    });
    return 0;
}
