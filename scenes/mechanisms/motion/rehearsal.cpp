#include "scenes/mechanisms/motion/rehearsal.hpp"

#include "scenes/mechanisms/description/fields.hpp"

namespace spinlab::mechanism {
namespace {

Settings without_impulses(Settings settings) {
    for (Field& part : settings.pushed.items) drop(part, {"impulse"});
    return settings;
}

}  // namespace

Rehearsal rehearsal_for(const Settings& settings, Assembly assembly, const Rehearsal* earlier) {
    Rehearsal own{settings};
    for (const auto& link : assembly.links) {
        if (!link->blow || !settings.pushed.find(link->name)) continue;
        own.blows.push_back(link);
        own.until = std::max(own.until, link->blow->time);
    }
    if (!earlier || without_impulses(earlier->settings) != without_impulses(settings)) {
        own.assembly = std::make_shared<const Assembly>(std::move(assembly));
        return own;
    }
    own.assembly = earlier->assembly;
    double first_change = never;
    for (std::size_t i = 0; i < own.blows.size(); ++i) {
        const Blow& blow = own.blows[i]->blow.value();
        if (blow.impulse != earlier->blows[i]->blow.value().impulse) first_change = std::min(first_change, blow.time);
    }
    own.legs.assign(earlier->legs.begin(),
                    std::ranges::find_if(earlier->legs, [&](const auto& leg) { return leg->start >= first_change; }));
    return own;
}

}  // namespace spinlab::mechanism
