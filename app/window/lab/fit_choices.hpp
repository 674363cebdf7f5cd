#pragma once

#include <QCheckBox>
#include <QGridLayout>

#include "app/lab/fit/fit.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// The boxes that say what a fit may change. At first they are those of the model's usual lab.
class FitChoices final : public QWidget {
    Q_OBJECT
public:
    explicit FitChoices(Session& session);

    /// In two columns where their labels fit into this width, and otherwise in one.
    void arrange(int room);
    /// The session must have a recording.
    [[nodiscard]] FitRequest request() const;
    /// What a fit has supplied in place of defaults counts as unset, for as long as nobody changes it.
    void remember(const FitResult& result);
    /// Asks for the errors of the settings that are not ticked.
    void ask_for_errors();

private:
    void follow_topic();
    void follow_recording();
    [[nodiscard]] QCheckBox* box(std::string_view name) const;
    [[nodiscard]] bool is_ticked(std::string_view name) const;

    Session& session_;
    QGridLayout* grid_ = new QGridLayout(this);
    /// What the boxes were made for.
    SharedTopic topic_;
    std::map<std::string, double> supplied_;
    /// The slope that a recording has last given. For another recording, nobody has set it.
    std::optional<double> filmed_slope_;
    int room_ = 0;
};

}  // namespace spinlab::window
