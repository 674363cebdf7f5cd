#include "scenes/scene.hpp"

#include <array>

#include "scenes/language/text.hpp"

namespace spinlab {

const Word& word_for(Regime regime) {
    static const std::array<Word, 5> words{{{"slipping", i18n("slipping")},
                                            {"rolling", i18n("rolling")},
                                            {"holding", i18n("holding")},
                                            {"airborne", i18n("airborne")},
                                            {}}};
    return words.at(static_cast<std::size_t>(regime));
}

Column Column::of_part(const Word& owner) const {
    return {owner.name + "_" + name, unit, owner.label + ": " + label, words, counts, owner.name};
}

Scene::Scene(TopicSpec topic, MotionSpec motion) : Topic(std::move(topic)), MotionSpec(std::move(motion)) {
    for (Column& column : columns) column.unit = keep(column.unit);
    for (Column& outcome : outcomes) outcome.unit = keep(outcome.unit);
}

std::vector<Column> Scene::all_columns() const {
    std::vector<Column> all{{"t", "s", i18n("time")}};
    all.insert(all.end(), columns.begin(), columns.end());
    all.insert(all.end(), {{"kinetic", "J", i18n("energy of translation")},
                           {"rotational", "J", i18n("energy of rotation")},
                           {"potential", "J", i18n("potential energy")},
                           {"heat", "J", i18n("heat made")},
                           {"work", "J", i18n("work put in")}});
    return all;
}

}  // namespace spinlab
