#pragma once

#include "app/window/state/runner.hpp"

namespace spinlab::window {

/// The time that is on show.
class Clock final : public QObject {
    Q_OBJECT
public:
    Clock(const Document& document, const ViewState& view, const Runner& runner);

    /// It lies within the run on show.
    [[nodiscard]] double time() const;
    /// What `time` will be once the present run has been found, unless that run ends sooner.
    [[nodiscard]] double chosen_time() const;
    /// The results are hidden and the run has not begun, so nothing but its start may be shown.
    [[nodiscard]] bool is_at_question() const { return view_.options().concealed && time_ == 0; }
    /// That of the run on show at this time. It is worked out once for all who ask, and lasts until the next call.
    [[nodiscard]] const Picture& picture() const;
    void set_time(double t);

signals:
    /// The time, or the run that it is a time of, is another.
    void time_changed();
    /// A hidden run has left its start, or is back there.
    void question_changed();

private:
    const Document& document_;
    const ViewState& view_;
    const Runner& runner_;
    double time_ = 0;
    bool was_concealed_ = false;
    mutable std::weak_ptr<const ShownRun> pictured_run_;
    mutable double pictured_time_ = 0;
    mutable Picture picture_;
};

}  // namespace spinlab::window
