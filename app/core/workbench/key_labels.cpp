#include "app/core/workbench/key_labels.hpp"

#include <map>

#include "language/text.hpp"

namespace spinlab::workbench {
namespace {

std::string word_in(const std::map<std::string_view, std::string>& words, std::string_view name) {
    return words.contains(name) ? words.at(name) : std::string(name);
}

}  // namespace

std::string label_of_key(std::string_view key) {
    static const std::map<std::string_view, std::string> words{{"acceleration", i18n("acceleration")},
                                                               {"along", i18n("distance along")},
                                                               {"angle", i18n("angle")},
                                                               {"arc", i18n("arc")},
                                                               {"at", i18n("place")},
                                                               {"beta", i18n("β = mr²/I")},
                                                               {"between", i18n("between")},
                                                               {"by", i18n("move by")},
                                                               {"centre", i18n("centre of mass")},
                                                               {"corners", i18n("corners")},
                                                               {"count", i18n("count")},
                                                               {"crossed", i18n("crossed")},
                                                               {"damping", i18n("damping")},
                                                               {"ends", i18n("ends")},
                                                               {"event", i18n("waits for")},
                                                               {"fixed_to", i18n("fixed to")},
                                                               {"follows", i18n("turns with the body")},
                                                               {"force", i18n("force")},
                                                               {"friction", i18n("friction")},
                                                               {"from", i18n("start")},
                                                               {"heading", i18n("direction")},
                                                               {"help", i18n("help")},
                                                               {"inertia", i18n("inertia I")},
                                                               {"joins", i18n("joins")},
                                                               {"label", i18n("label")},
                                                               {"lane", i18n("lane")},
                                                               {"length", i18n("length")},
                                                               {"line", i18n("straight")},
                                                               {"loop", i18n("loop")},
                                                               {"mass", i18n("mass")},
                                                               {"motor", i18n("motor")},
                                                               {"mu", i18n("friction μ")},
                                                               {"mu_s", i18n("static μ_s")},
                                                               {"on", i18n("on the track")},
                                                               {"part", i18n("of the part")},
                                                               {"path", i18n("path")},
                                                               {"pull", i18n("pull")},
                                                               {"radius", i18n("radius")},
                                                               {"range", i18n("range")},
                                                               {"reaches", i18n("fires at")},
                                                               {"restitution", i18n("restitution")},
                                                               {"rolling", i18n("starts rolling")},
                                                               {"rolling_resistance", i18n("rolling resistance")},
                                                               {"size", i18n("width, height")},
                                                               {"slack", i18n("slack")},
                                                               {"solid", i18n("meets others")},
                                                               {"speed", i18n("speed")},
                                                               {"spin", i18n("spin")},
                                                               {"start", i18n("acts from")},
                                                               {"sticks", i18n("sticks")},
                                                               {"stiffness", i18n("stiffness")},
                                                               {"through", i18n("through")},
                                                               {"to", i18n("end")},
                                                               {"torque", i18n("torque")},
                                                               {"turn", i18n("turn")},
                                                               {"turns", i18n("may turn")},
                                                               {"twist", i18n("twist")},
                                                               {"unit", i18n("unit")},
                                                               {"until", i18n("acts until")},
                                                               {"value", i18n("value")},
                                                               {"velocity", i18n("velocity")},
                                                               {"when", i18n("watches")}};
    return word_in(words, key);
}

std::string label_of_kind(std::string_view kind) {
    static const std::map<std::string_view, std::string> words{
        {"disc", i18n("Disc")},    {"block", i18n("Block")}, {"plate", i18n("Plate")},     {"rod", i18n("Rod")},
        {"point", i18n("Weight")}, {"track", i18n("Track")}, {"contact", i18n("Contact")}, {"pin", i18n("Hinge")},
        {"weld", i18n("Weld")},    {"guide", i18n("Guide")}, {"rope", i18n("Rope")},       {"spring", i18n("Spring")},
        {"belt", i18n("Belt")},    {"force", i18n("Force")}, {"gate", i18n("Gate")},       {"trace", i18n("Trace")}};
    return word_in(words, kind);
}

}  // namespace spinlab::workbench
