#include "app/window/state/view_state.hpp"

#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab::window {

ViewState::ViewState(const Document& document) : document_(document) {
    follow_topics();
    connect(&document, &Document::topics_changed, this, &ViewState::follow_topics);
    connect(&document, &Document::revised, this, &ViewState::follow_revision);
    // The options of another topic are announced only once all widgets have been made over for it.
    connect(&document, &Document::topic_changed, this, [this] { has_new_topic_ = true; });
    connect(&document, &Document::opened, this, [this] {
        if (!std::exchange(has_new_topic_, false)) return;
        if (!as_own_mechanism(document_.topic())) set_editing(false);
        emit options_changed();
    });
}

void ViewState::follow_topics() {
    std::erase_if(views_, [&](const auto& entry) { return !document_.remembers(*entry.first); });
    for (const SharedTopic& topic : document_.topics()) views_.try_emplace(topic, TopicView{ViewOptions(*topic)});
}

// Going back to an earlier revision brings back the choice of columns that it had.
void ViewState::follow_revision(const Scene& before) {
    TopicView view = views_.at(before.shared());
    const auto known = views_.find(document_.topic().shared());
    view.options = carried_over(view.options, before, *document_.scene());
    if (known != views_.end()) {
        const ViewOptions& earlier = known->second.options;
        std::tie(view.options.plotted, view.options.map, view.options.inspection) =
            std::tie(earlier.plotted, earlier.map, earlier.inspection);
    }
    views_.insert_or_assign(document_.topic().shared(), std::move(view));
}

void ViewState::set_editing(bool editing) {
    if (std::exchange(is_editing_, editing) != editing) emit editing_changed();
}

bool ViewState::is_greyed(std::string_view setting) const {
    return std::ranges::count(views_.at(document_.topic().shared()).greyed, setting) > 0;
}

void ViewState::set_options(const ViewOptions& options) {
    if (options == this->options()) return;
    views_.at(document_.topic().shared()).options = options;
    emit options_changed();
}

void ViewState::set_oblique(bool oblique) {
    if (std::exchange(views_.at(document_.topic().shared()).is_oblique, oblique) != oblique) emit options_changed();
}

void ViewState::set_picture_alone(bool alone) {
    if (std::exchange(is_picture_alone_, alone) != alone) emit panel_changed();
}

void ViewState::set_panel(Panel panel) {
    if (std::exchange(panel_, panel) != panel) emit panel_changed();
}

void ViewState::set_greyed(const Topic& topic, std::vector<std::string> settings) {
    views_.at(topic.shared()).greyed = std::move(settings);
    emit greyed_changed();
}

void ViewState::reveal_every_topic() {
    for (auto& [topic, view] : views_) view.options.concealed = false;
    emit options_changed();
}

}  // namespace spinlab::window
