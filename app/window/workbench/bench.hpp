#pragma once

#include "app/window/state/session.hpp"
#include "app/workbench/tools.hpp"

namespace spinlab::window {

/// What the workbench is showing: the document's mechanism or the one that a gesture would make of it, its run, and
/// what is selected. Nothing of it has a value while the workbench is closed.
class Bench final : public QObject {
    Q_OBJECT
public:
    /// What is found off the window's thread.
    struct Found {
        std::shared_ptr<const Run> run;
        /// Null if the work was stopped.
        SharedRun shown;
        std::vector<MechanismError> faults;
    };

    explicit Bench(Session& session);

    [[nodiscard]] Session& session() const { return session_; }
    [[nodiscard]] bool is_open() const { return kept_ != nullptr; }
    /// The document's.
    [[nodiscard]] const workbench::Draft& draft() const { return *kept_; }
    /// That of the gesture under way, or else the document's.
    [[nodiscard]] const workbench::Draft& shown() const { return trial_ ? *trial_ : *kept_; }
    /// Until the run of what is shown has been found, it is of something earlier.
    [[nodiscard]] const Found& found() const { return found_; }
    /// Of what is shown. That there is no body yet, or no rope for a pulley, is no news.
    [[nodiscard]] std::span<const MechanismError> faults() const;
    [[nodiscard]] bool is_trying() const { return trial_ != nullptr; }
    [[nodiscard]] bool is_current() const { return is_current_; }
    [[nodiscard]] const workbench::Names& selection() const { return selection_; }
    /// Null while parts are being selected and moved.
    [[nodiscard]] const workbench::Tool* tool() const { return tool_; }
    [[nodiscard]] const workbench::Scale& scale() const { return scale_; }
    /// Why the last thing that was asked for was not done, or nothing.
    [[nodiscard]] const std::string& objection() const { return objection_; }

    /// Shows a design without keeping it. With none, it is the document's again.
    void try_out(const workbench::Design* design);
    /// Makes it the document's, as one step to undo, and selects these parts. Throws an InputError if not even a draft
    /// can be made of it.
    void keep(const workbench::Design& design, workbench::Names selection);
    /// The same, but what is thrown becomes the objection.
    void keep_or_object(const workbench::Design& design, workbench::Names selection);
    void object(std::string objection);
    void select(workbench::Names names);
    void choose_tool(const workbench::Tool* tool);
    /// The size of a pixel in metres.
    void set_pixel(double pixel);
    /// Waits at most this long, or without limit if it is negative. True if the run has been found.
    bool wait(int milliseconds) { return job_.wait(milliseconds); }

signals:
    /// Another mechanism is on the bench, and not just a revision.
    void opened();
    /// The document's mechanism or its sliders have changed.
    void draft_changed();
    void selection_changed();
    void tool_changed();
    /// Anything that is drawn has changed.
    void picture_changed();

private:
    void follow_document();
    void find_run();

    Session& session_;
    std::unique_ptr<workbench::Draft> kept_;
    std::unique_ptr<workbench::Draft> trial_;
    SharedTopic topic_;
    Found found_;
    bool is_current_ = false;
    workbench::Names selection_;
    const workbench::Tool* tool_ = nullptr;
    workbench::Scale scale_;
    std::string objection_;
    LatestJob job_;
};

}  // namespace spinlab::window
