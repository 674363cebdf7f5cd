#include "app/window/lesson/lesson_files.hpp"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QSettings>

#include "app/files/input_file.hpp"
#include "app/files/output_file.hpp"
#include "app/lessons/gallery_lesson.hpp"
#include "app/window/controls/commands.hpp"
#include "app/window/lab/keeping.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/question.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab::window {
namespace {

QString lesson_filter() { return ui("Lessons (*.spinlab)"); }

QStringList recent_lessons() { return QSettings().value("recent").toStringList().mid(0, 8); }

void remember_lesson(const QString& path) {
    QStringList paths = recent_lessons();
    paths.prepend(path);
    paths.removeDuplicates();
    QSettings().setValue("recent", paths);
}

LessonSource source_of(const QString& path, std::string bytes) {
    const QByteArray fingerprint = QCryptographicHash::hash(QByteArray::fromStdString(bytes), QCryptographicHash::Sha1);
    return {std::move(bytes), QFileInfo(path).absoluteFilePath(), fingerprint.toHex()};
}

std::string file_name_of(const QString& path) { return QFileInfo(path).fileName().toStdString(); }

Reply cancel_reply() { return {"cancel", ui("Cancel"), QMessageBox::RejectRole}; }

QString rescue_question(const RescueCopy& copy, const LessonSource& source, const Lesson& lesson) {
    std::string name = lesson.title.empty() ? file_name_of(source.path) : lesson.title;
    if (name.empty() && lesson.recording) name = lesson.recording->name;
    if (name.empty()) name = lesson.settings.topic().title;
    const QString time = QLocale().toString(QFileInfo(copy.path()).lastModified(), QLocale::ShortFormat);
    return ui("Spinlab ended before the lesson “%1” was saved. Its last change was on %2. Restore it?",
              {qt(name).simplified().left(100).toStdString(), time.toStdString()});
}

}  // namespace

std::optional<Lesson> shipped_lesson_named(std::string_view name) {
    if (const EmbeddedFile* in_gallery = find_gallery_file(name)) return gallery_lesson(*in_gallery);
    const QString file_name = qt(name) + ".spinlab";
    QFile file(":/lessons/" + QLocale().name().section('_', 0, 0) + "/" + file_name);
    if (!file.exists()) file.setFileName(":/lessons/" + file_name);
    if (!file.open(QIODevice::ReadOnly)) return std::nullopt;
    return parse_lesson(file.readAll().toStdString(), name);
}

Lesson shipped_lesson(const Topic& topic) { return shipped_lesson_named(topic.name).value_or(Lesson(Settings(topic))); }

LessonSource read_lesson_source(const QString& path) {
    return source_of(path, read_whole_file(path.toStdString(), most_lesson_bytes));
}

Lesson lesson_in(const LessonSource& source) {
    const std::string name = file_name_of(source.path);
    Lesson lesson = parse_unfinished_lesson(source.text, name);
    try {
        if (lesson.recording) std::ignore = series_of(*lesson.recording, lesson.settings.scene());
    } catch (const InputError& error) {
        throw InputError(name + ": " + error.what());
    }
    return lesson;
}

LessonFiles::LessonFiles(Lecture& lecture, QWidget* parent)
    : lecture_(lecture), parent_(parent), watch_([this] { follow_disk(); }) {
    notice_->setObjectName("lesson_notice");
    notice_->setContentsMargins(8, 4, 8, 4);
    connect(&lecture, &Lecture::changed, this, &LessonFiles::follow_lecture);
    connect(&lecture, &Lecture::edited, this, &LessonFiles::write_rescue_copies);
    // A drag changes a recording many times a second, and it may be large.
    rescue_soon_.setSingleShot(true);
    rescue_soon_.setInterval(500);
    connect(&rescue_soon_, &QTimer::timeout, this, &LessonFiles::write_rescue_copies);
    connect(&lecture.session().document, &Document::recording_changed, &rescue_soon_, qOverload<>(&QTimer::start));
}

void LessonFiles::add_commands(QMenu& menu) {
    add_action(menu, "open", ui("&Open a lesson…"), Qt::CTRL | Qt::Key_O, [this] {
        const QString path = ask_open_path(parent_, ui("Open a lesson"), lesson_filter() + ";;" + ui("All files (*)"));
        if (!path.isEmpty()) open(path);
    });
    QMenu* recent = menu.addMenu(ui("&Recent lessons"));
    recent->setObjectName("recent");
    connect(&menu, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString& path : recent_lessons()) {
            // In a menu, & would name a key and a tab would start one.
            add_action(*recent, "recent_lesson", path.simplified().replace('&', "&&"), {},
                       [this, path] { open(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    add_action(menu, "save", ui("&Save the lesson"), Qt::CTRL | Qt::Key_S, [this] { save_what_is_shown(false); });
    add_action(menu, "save_as", ui("Save the lesson &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S,
               [this] { save_what_is_shown(true); });
}

void LessonFiles::open(const QString& path) {
    attempt(parent_, [&] {
        std::ignore = lesson_in(read_lesson_source(path));
        if (!may_discard()) return;
        // Read again, since the steps may just have been saved to this very file.
        const LessonSource source = read_lesson_source(path);
        const Lesson lesson = lesson_in(source);
        open(source, lesson, lesson);
        remember_lesson(source.path);
    });
}

void LessonFiles::open(LessonSource source, const Lesson& lesson, const Lesson& shown) {
    lecture_.open(lesson, source.path, shown);
    source_ = std::move(source);
}

void LessonFiles::save_what_is_shown(bool ask_where) {
    Document& document = lecture_.session().document;
    const SharedTopic shown = document.topic().shared();
    if (!save(ask_where) || std::ranges::count(lecture_.loose_recordings(), shown) == 0) return;
    // The lesson has no room for this recording, and the user must not think that it is safe.
    if (may_discard_recording(parent_, document, *shown) && document.has_unsaved_recording(*shown))
        document.drop_recording(*shown);
}

bool LessonFiles::save(bool ask_where) {
    // What is on show is saved, and never over a lesson of another scene. Unsaved steps come first.
    const bool fresh =
        lecture_.lesson() && !lecture_.has_topic(lecture_.session().document.topic()) && !lecture_.modified();
    QString path = fresh ? QString() : lecture_.path();
    if (ask_where || path.isEmpty()) {
        const QString name =
            path.isEmpty() ? qt(lecture_.session().document.topic().name) : QFileInfo(path).completeBaseName();
        path = ask_save_path(parent_, ui("Save the lesson"), name, {lesson_filter()});
        if (path.isEmpty()) return false;
    } else if (has_changed_on_disk()) {
        return settle_conflict();
    }
    if (fresh) lecture_.close();
    return settle_step() && write(path);
}

// A slider may have been moved to answer a student, and the step's text would not fit the new settings.
bool LessonFiles::settle_step() {
    if (lecture_.has_homeless_fit() &&
        !may_lose_fit(parent_, lecture_.session().document, lecture_.lesson().value().settings.topic()))
        return false;
    if (!lecture_.departs_from_step()) return true;
    const std::string reply = ask(parent_,
                                  ui("The settings on show differ from those of step %1. Save them in the step?",
                                     {std::to_string(lecture_.index() + 1)}),
                                  {{"change_step", ui("Change the step"), QMessageBox::YesRole},
                                   {"leave_step", ui("Leave the step as it is"), QMessageBox::NoRole, true},
                                   cancel_reply()});
    if (reply == "change_step") {
        std::vector<Step> steps = lecture_.steps();
        steps.at(lecture_.index()).settings = lecture_.session().document.settings();
        lecture_.edit(lecture_.title(), std::move(steps), lecture_.index());
    }
    return reply != "cancel";
}

std::optional<std::string> LessonFiles::text_of(const Lesson& lesson) const {
    return lecture_.path().isEmpty() ? lesson_text(lesson) : revised_lesson_text(source_.text, lesson);
}

bool LessonFiles::write(const QString& path) {
    return attempt(parent_, [&] {
        const Lesson lesson = lecture_.as_lesson();
        const std::optional<std::string> text = text_of(lesson);
        if (!text && ask(parent_, ui("These changes cannot be worked into the lesson's text as it was typed."),
                         {{"afresh", ui("Save without the comments"), QMessageBox::DestructiveRole}, cancel_reply()}) !=
                         "afresh")
            throw Cancelled();
        LessonSource saved = source_of(path, text ? *text : lesson_text(lesson));
        write_whole_file(path.toStdString(), saved.text);
        source_ = std::move(saved);
        notice_->show_problem({});
        watch_.watch(source_.path);
        lecture_.note_saved(lesson, source_.path);
        remember_lesson(source_.path);
    });
}

bool LessonFiles::has_changed_on_disk() const {
    try {
        return QFileInfo(source_.path).isFile() && read_lesson_source(source_.path).fingerprint != source_.fingerprint;
    } catch (const InputError&) {
        return true;
    }
}

bool LessonFiles::settle_conflict() {
    // The watch may not have noticed yet.
    follow_disk();
    if (!has_changed_on_disk()) return true;
    const std::string reply = ask(parent_,
                                  ui("Another program has changed %1. Overwriting it loses that change, and reloading "
                                     "it loses yours.",
                                     {file_name_of(source_.path)}),
                                  {{"save_as", ui("Save under another name…"), QMessageBox::AcceptRole, true},
                                   {"overwrite", ui("Overwrite"), QMessageBox::DestructiveRole},
                                   {"reload", ui("Reload"), QMessageBox::DestructiveRole},
                                   cancel_reply()});
    if (reply == "save_as") return save(true);
    if (reply == "overwrite") return settle_step() && write(lecture_.path());
    return reply == "reload" && attempt(parent_, [this] { reload(); });
}

void LessonFiles::follow_disk() {
    notice_->show_problem({});
    if (!has_changed_on_disk()) return;
    try {
        if (lecture_.modified() &&
            !lecture_.survives_reload(lesson_in(read_lesson_source(source_.path)), lesson_in(source_))) {
            return notice_->show_problem(
                ui("Another program has changed %1, and there are unsaved changes here too. "
                   "Saving will ask which to keep.",
                   {file_name_of(source_.path)}));
        }
        reload();
    } catch (const std::exception& error) {
        notice_->show_problem(ui("The lesson is shown as it was before its file changed. %1", {error.what()}));
    }
}

void LessonFiles::reload() {
    LessonSource source = read_lesson_source(source_.path);
    // Whoever types the file keeps the last good run on show. Only at the workbench is a fault part of the picture.
    if (!lecture_.session().view.is_editing()) std::ignore = parse_lesson(source.text, file_name_of(source.path));
    lecture_.reload(lesson_in(source), lesson_in(source_));
    source_ = std::move(source);
    write_rescue_copies();
}

void LessonFiles::follow_lecture() {
    if (lecture_.path() != watch_.path()) {
        watch_.watch(lecture_.path());
        notice_->show_problem({});
    }
    if (rescue_ && !lecture_.modified()) std::exchange(rescue_, nullptr)->discard();
    if (!loose_rescues_.empty() && lecture_.loose_recordings().empty()) keep_loose_rescues(0);
}

bool LessonFiles::may_discard() {
    const auto may_go = [this](const SharedTopic& topic) {
        return may_discard_recording(parent_, lecture_.session().document, *topic);
    };
    if (!std::ranges::all_of(lecture_.loose_recordings(), may_go) || !may_close_lesson()) return false;
    rescue_soon_.stop();
    keep_loose_rescues(0);
    return true;
}

bool LessonFiles::may_close_lesson() {
    if (!lecture_.modified()) return true;
    // Another scene may be on show meanwhile.
    const bool is_drawing =
        lecture_.steps().empty() && lecture_.lesson() && as_own_mechanism(lecture_.lesson()->settings.topic());
    const auto choice =
        QMessageBox::question(parent_, "Spinlab",
                              is_drawing ? ui("Your own mechanism has changes that are not saved. Save them?")
                                         : ui("The lesson has changes that are not saved. Save them?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    if (choice == QMessageBox::Discard && rescue_) std::exchange(rescue_, nullptr)->discard();
    return choice == QMessageBox::Save ? save(false) : choice == QMessageBox::Discard;
}

void LessonFiles::keep_loose_rescues(std::size_t count) {
    for (; loose_rescues_.size() > count; loose_rescues_.pop_back()) loose_rescues_.back()->discard();
    while (loose_rescues_.size() < count) loose_rescues_.push_back(std::make_unique<RescueCopy>());
}

void LessonFiles::write_rescue_copies() {
    try {
        if (const std::optional<Lesson> lesson = lecture_.modified() ? lecture_.work_so_far() : std::nullopt) {
            if (!rescue_) rescue_ = std::make_unique<RescueCopy>();
            const std::optional<std::string> text = text_of(*lesson);
            rescue_->write({text ? *text : lesson_text(*lesson), lecture_.path(), source_.fingerprint});
        }
        const std::vector<SharedTopic> loose = lecture_.loose_recordings();
        keep_loose_rescues(loose.size());
        for (std::size_t i = 0; i < loose.size(); ++i)
            loose_rescues_[i]->write({.text = lesson_text(lab_lesson(lecture_.session().document, *loose[i]))});
    } catch (const std::exception& error) {
        notice_->show_problem(ui("Save soon, since the changes would not survive a crash. %1", {error.what()}));
    }
}

void LessonFiles::offer_rescue() {
    for (std::unique_ptr<RescueCopy>& copy : RescueCopy::abandoned()) {
        attempt(parent_, [&] {
            LessonSource source = copy->read();
            const Lesson lesson = parse_unfinished_lesson(source.text, copy->path().toStdString());
            const std::string reply = ask(parent_, rescue_question(*copy, source, lesson),
                                          {{"restore", ui("Restore"), QMessageBox::AcceptRole, true},
                                           {"discard", ui("Discard"), QMessageBox::DestructiveRole},
                                           {"later", ui("Ask next time"), QMessageBox::RejectRole}});
            if (reply == "discard") copy->discard();
            if (reply != "restore") return;
            lecture_.open(lesson, source.path, lesson);
            source_ = std::move(source);
            lecture_.note_unsaved();
            rescue_ = std::move(copy);
        });
        // A window holds one lesson, so any others wait for the next start.
        if (lecture_.modified()) return;
    }
}

}  // namespace spinlab::window
