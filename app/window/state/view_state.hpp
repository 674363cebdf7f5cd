#pragma once

#include <map>
#include "app/lessons/view_options.hpp"
#include "app/window/state/document.hpp"

namespace spinlab::window {

/// How the document is looked at. None of this is undone.
class ViewState final : public QObject {
    Q_OBJECT
public:
    explicit ViewState(const Document& document);

    /// Each topic has its own.
    [[nodiscard]] const ViewOptions& options() const { return views_.at(document_.topic().shared()).options; }
    [[nodiscard]] const Inspection& inspection() const { return options().inspection; }
    /// A planar scene is seen from above and aside.
    [[nodiscard]] bool is_oblique() const { return views_.at(document_.topic().shared()).is_oblique; }
    [[nodiscard]] bool is_picture_alone() const { return is_picture_alone_; }
    /// The workbench is open. It closes when a topic comes that is not the user's own mechanism.
    [[nodiscard]] bool is_editing() const { return is_editing_; }
    /// It stays open from scene to scene.
    [[nodiscard]] Panel panel() const { return panel_; }
    /// Whether a setting of the present topic has no effect for now.
    [[nodiscard]] bool is_greyed(std::string_view setting) const;

    void set_options(const ViewOptions& options);
    /// Changes one member.
    template <typename Value>
    void inspect(Value Inspection::*member, std::type_identity_t<Value> value) {
        if (std::exchange(views_.at(document_.topic().shared()).options.inspection.*member, value) != value)
            emit options_changed();
    }
    void set_oblique(bool oblique);
    void set_picture_alone(bool alone);
    void set_editing(bool editing);
    void set_panel(Panel panel);
    void set_greyed(const Topic& topic, std::vector<std::string> settings);
    void reveal_every_topic();

signals:
    /// They have been set, or are those of another topic.
    void options_changed();
    void panel_changed();
    void editing_changed();
    void greyed_changed();

private:
    struct TopicView {
        ViewOptions options;
        std::vector<std::string> greyed;
        bool is_oblique = false;
    };

    void follow_topics();
    void follow_revision(const Scene& before);

    const Document& document_;
    std::map<SharedTopic, TopicView> views_;
    Panel panel_ = Panel::none;
    bool is_picture_alone_ = false;
    bool is_editing_ = false;
    bool has_new_topic_ = false;
};

}  // namespace spinlab::window
