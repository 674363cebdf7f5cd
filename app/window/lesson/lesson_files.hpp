#pragma once

#include <QMenu>
#include <QTimer>

#include "app/window/controls/fields.hpp"
#include "app/window/lesson/file_watch.hpp"
#include "app/window/lesson/lecture.hpp"
#include "app/window/lesson/rescue_copy.hpp"

namespace spinlab::window {

/// The lesson that comes with a scene.
[[nodiscard]] Lesson shipped_lesson(const Topic& topic);
/// By its file's name, without the ending. Nothing if there is none.
[[nodiscard]] std::optional<Lesson> shipped_lesson_named(std::string_view name);

/// Throws an InputError if the file cannot be read.
[[nodiscard]] LessonSource read_lesson_source(const QString& path);
/// Throws an InputError for any fault that would stop it from opening, so that no lesson is ever half open.
[[nodiscard]] Lesson lesson_in(const LessonSource& source);

/// Opens, saves, reloads and rescues lessons, asking and telling the user as needed. What fails leaves the open lesson
/// as it is.
class LessonFiles final : public QObject {
public:
    LessonFiles(Lecture& lecture, QWidget* parent);

    void add_commands(QMenu& menu);
    /// Tells of trouble that the user did not ask for, which must not interrupt her.
    [[nodiscard]] QWidget* notice() { return notice_; }

    void open(const QString& path);
    /// Opens a file that has been read, with `shown` on show. That may differ from it, as flags make it do.
    void open(LessonSource source, const Lesson& lesson, const Lesson& shown);
    /// Asks first if the lesson has unsaved work.
    [[nodiscard]] bool may_close_lesson();
    /// The same, and for the recordings on other scenes too.
    [[nodiscard]] bool may_discard();
    /// Offers the unsaved work that an earlier start has left behind.
    void offer_rescue();

private:
    void save_what_is_shown(bool ask_where);
    bool save(bool ask_where);
    /// False if the user cancels.
    [[nodiscard]] bool settle_step();
    bool write(const QString& path);
    [[nodiscard]] bool has_changed_on_disk() const;
    [[nodiscard]] bool settle_conflict();
    void follow_disk();
    void reload();
    void follow_lecture();
    void write_rescue_copies();
    void keep_loose_rescues(std::size_t count);
    /// Nothing, if the typed text cannot be kept.
    [[nodiscard]] std::optional<std::string> text_of(const Lesson& lesson) const;

    Lecture& lecture_;
    QWidget* parent_;
    ProblemLabel* notice_ = new ProblemLabel;
    LessonSource source_;
    FileWatch watch_;
    std::unique_ptr<RescueCopy> rescue_;
    /// One for each loose recording.
    std::vector<std::unique_ptr<RescueCopy>> loose_rescues_;
    QTimer rescue_soon_;
};

}  // namespace spinlab::window
