// When does a skidding ball start to roll?
#include <algorithm>
#include <iostream>
#include <scenes/run.hpp>

int main() {
    spinlab::Settings settings(*std::ranges::find(spinlab::catalogue(), "sphere", &spinlab::Scene::name));
    settings.set("mu", 0.2);
    settings.set("v0x", 2);
    settings.set("v0y", 0);
    settings.set("spin", 0);
    if (const auto refusal = settings.refusal()) {
        std::cerr << refusal->reason << '\n';
        return 1;
    }

    const auto motion = spinlab::run(settings);
    if (const auto time = motion->time_of("roll")) std::cout << "It rolls after " << *time << " s\n";
}
