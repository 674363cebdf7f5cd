#pragma once

#include "app/figure/page/subject.hpp"
#include "app/presenter/diagram.hpp"
#include "app/presenter/measured.hpp"
#include "app/presenter/ride.hpp"
#include "app/presenter/shown_run.hpp"

namespace spinlab::presenter {

/// What is added to the picture, and takes readings from all over the run.
struct Additions {
    std::vector<Vector3> markers;
    std::vector<Shape> flashes;
};

/// What is on show. Front ends reach a run's results only through it, and it leaves out what is concealed.
struct Show {
    /// What a figure is for. A worksheet has no heading. An exam has no values either.
    enum class Use : std::uint8_t { lecture, worksheet, exam };

    Show(SharedRun run, ViewOptions view) : options(std::move(view)), shown_(std::move(run)) {}

    /// Null while they are concealed.
    [[nodiscard]] SharedRun results() const { return revealed(shown_); }
    /// Anything else that would give the run away, or an empty one of its type while that is concealed.
    template <typename Value>
    [[nodiscard]] Value revealed(Value value) const {
        return options.concealed ? Value() : std::move(value);
    }

    /// The end of the time line, which must not tell when a concealed run ends.
    [[nodiscard]] double time_span() const;
    /// Its place among the run's bodies.
    [[nodiscard]] std::optional<std::size_t> chosen_body() const;
    /// The chosen body's rates, or else the columns of the options, or the run's own if those are the usual ones.
    [[nodiscard]] std::vector<std::string> plotted() const;
    /// The names of the outcomes that stand beside the run. With none, all do.
    [[nodiscard]] const std::vector<std::string>& headline() const;
    [[nodiscard]] std::vector<Shape> flashes() const;

    [[nodiscard]] figure::Subject subject(const Additions& additions = {}) const;
    [[nodiscard]] figure::Moment moment(double t) const;
    /// The same from a picture that is at hand.
    [[nodiscard]] figure::Moment moment(double t, Picture picture) const;
    /// The frame in which one of the run's pictures is seen.
    [[nodiscard]] Ride ride_in(const Picture& picture) const;
    /// The run itself, for what handles it and shows nothing of it.
    [[nodiscard]] const ShownRun& handled() const { return *shown_; }
    /// One of the run's pictures, with what is on show of it.
    [[nodiscard]] Picture presented(Picture picture) const;

    /// Without one that would give a concealed run away.
    [[nodiscard]] std::vector<SharedRun> shown_ghosts() const;

    ViewOptions options;
    std::vector<SharedRun> ghosts;
    /// The one that is in sight.
    Panel panel = Panel::none;
    bool is_oblique = false;
    /// The run is concealed and has not begun, so nothing but its start may be shown.
    bool is_at_question = false;
    /// The question asks for a setting, which a label must not tell.
    bool hides_settings = false;
    Use use = Use::lecture;
    /// The recording that lies over the run. While the Data panel is open, a race shows only the lanes that it is of.
    SharedMeasured measured;

private:
    [[nodiscard]] Diagram diagram() const;
    /// An exam's diagram of forces must not tell how the run goes either.
    [[nodiscard]] bool hides_outcome() const {
        return options.concealed || (use == Use::exam && (options.free_body || options.apart));
    }
    /// Bodies that stand apart are seen from the room.
    [[nodiscard]] bool rides() const { return !ride_in(shown_->samples.front()).is_room(); }
    [[nodiscard]] bool is_left_out(std::size_t body) const;
    [[nodiscard]] std::vector<figure::LegendKey> keys(const Additions& additions) const;

    SharedRun shown_;
};

/// For a screen reader.
[[nodiscard]] std::string spoken_summary(const std::string& title, const figure::Moment& moment);

}  // namespace spinlab::presenter
