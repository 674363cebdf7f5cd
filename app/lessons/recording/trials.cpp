#include "app/lessons/recording/trials.hpp"

#include "scenes/language/text.hpp"

namespace spinlab {

std::vector<Recording> trials_of(const Recording& recording) {
    Recording shown = recording;
    std::vector<Recording> trials = std::move(shown.other_trials);
    shown.other_trials.clear();
    trials.insert(trials.begin() + static_cast<std::ptrdiff_t>(recording.trial), shown);
    for (Recording& trial : trials) {
        trial.trial = 0;
        trial.errors = recording.errors;
        if (!trial.scale && recording.scale) trial.choose_scale(*recording.scale);
    }
    return trials;
}

Recording as_trials(std::vector<Recording> trials, std::size_t shown) {
    if (trials.size() > most_trials)
        throw InputError(i18n("there are more than the limit of %1 trials", {std::to_string(most_trials)}));
    Recording recording = std::move(trials.at(shown));
    trials.erase(trials.begin() + static_cast<std::ptrdiff_t>(shown));
    for (Recording& other : trials) other.errors.clear();
    recording.other_trials = std::move(trials);
    recording.trial = shown;
    return recording;
}

std::string trial_name(const Recording& trial) {
    const std::vector<std::string>& runs = trial.table->runs;
    return runs.size() < 2 ? trial.name : trial.name + ", " + runs.at(trial.run);
}

}  // namespace spinlab
