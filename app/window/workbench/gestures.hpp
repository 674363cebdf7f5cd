#pragma once

#include "app/window/workbench/bench.hpp"
#include "app/workbench/handles.hpp"

namespace spinlab::window {

/// Turns presses, moves and releases at places in the room into edits. The mouse and the keys both come through here.
class Gestures {
public:
    struct Pointer {
        Vector2 place;
        bool snaps = true;
        /// A click adds to the selection, or takes from it.
        bool extends = false;
    };
    /// What is drawn of the gesture under way.
    struct Marks {
        std::vector<workbench::Segment> guides;
        workbench::Polyline line;
        std::string reading;
        /// The part that is being placed, or else the one under the pointer.
        std::string part;
        std::optional<Eigen::AlignedBox2d> band;
    };

    explicit Gestures(Bench& bench) : bench_(bench) {}

    [[nodiscard]] const Marks& marks() const { return marks_; }
    /// Those of the only selected part.
    [[nodiscard]] std::vector<workbench::PartHandle> handles(const workbench::Draft& draft) const;
    [[nodiscard]] std::optional<workbench::PartHandle> handle_at(const Vector2& place) const;

    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);
    /// Keeps what the clicks so far make. False if there have been none.
    bool finish();
    /// Forgets what is under way. False if nothing was.
    bool cancel();
    /// The pointer has left the picture.
    void leave();

private:
    [[nodiscard]] workbench::Scale scale_for(const Pointer& pointer) const;
    [[nodiscard]] workbench::Placing placing(const workbench::Polyline& places) const;
    void show_placing(const workbench::Polyline& places);
    void keep_placing(const workbench::Placing& placing);
    void take_hold(const Pointer& pointer);
    void drag(const Pointer& pointer);
    void click(const Pointer& pointer);

    Bench& bench_;
    Marks marks_;
    workbench::Polyline clicks_;
    bool snaps_ = true;
    std::optional<Vector2> pressed_at_;
    bool has_moved_ = false;
    std::optional<workbench::PartHandle> handle_;
    /// What was pressed on had been selected before.
    bool was_selected_ = false;
    bool holds_parts_ = false;
};

}  // namespace spinlab::window
