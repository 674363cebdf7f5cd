#pragma once

#include "app/figure/layout.hpp"
#include "app/presenter/controls/grab.hpp"
#include "app/web/player/reply.hpp"
#include "app/web/visit.hpp"

namespace spinlab::web {

inline constexpr figure::Theme timeline_theme{.text = 13};

/// The figure of a page, and what the pointer does on it.
class FigureView {
public:
    /// What is on show has changed. With `follows`, only a slider has moved.
    void set_subject(const presenter::Show& show, bool follows);
    [[nodiscard]] Json draw(const Visit& visit, const presenter::Show& show, double t, const Picture& now, Bulk& bulk);
    /// Carries out a command of the pointer or the keys on the figure, and says whether it is one.
    bool steer(Visit& visit, const Json& command);
    /// Null before the first figure, and while the settings wait for their run.
    [[nodiscard]] const presenter::Show* show_of(const Visit& visit) const;

    figure::Viewport viewport;
    /// A slider or a handle is.
    bool is_held = false;

private:
    void take_hold(Visit& visit, const Json& command);

    std::shared_ptr<const figure::Subject> subject_;
    std::optional<figure::Layout> layout_;
    bool follows_ = false;
    /// As they were drawn last.
    std::optional<figure::Figure> figure_;
    std::optional<presenter::Show> show_;
    double time_ = 0;
    Picture picture_;
    std::optional<presenter::Grab> grab_;
    figure::Point pressed_at_;
};

}  // namespace spinlab::web
