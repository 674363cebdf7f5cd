#include <gtest/gtest.h>

#include <QDir>
#include <QMenuBar>
#include <QRegularExpression>
#include <QTranslator>

#include "app/lessons/homework/quotation.hpp"
#include "app/window/lesson/lesson_files.hpp"
#include "app/window/support/language.hpp"
#include "app/window/support/words.hpp"
#include "tests/support/shipped_lessons.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {

using window::qt;

Lesson lesson_in_language(const QLocale& locale, std::string_view name) {
    const QLocale before;
    QLocale::setDefault(locale);
    Lesson lesson = window::shipped_lesson_named(name).value();
    QLocale::setDefault(before);
    return lesson;
}

/// Leaves only what a text has in braces.
void keep_quotations(std::string& text) {
    std::string quotations;
    std::ignore = with_braces_replaced(text, [&](std::string_view name) { return (quotations += name) += ' '; });
    text = quotations;
}

std::string lesson_without_words(Lesson lesson) {
    keep_quotations(lesson.title);
    for (Step& step : lesson.steps) {
        keep_quotations(step.question);
        keep_quotations(step.answer);
    }
    // A mechanism names itself and its sliders in words too.
    return qt(lesson_text(lesson)).remove(QRegularExpression(R"(\ntitle = "[^"0-9]+"|label = "[^"]*")")).toStdString();
}

/// The languages of the catalogues that are built in.
QStringList translated_languages() {
    return QDir(":/translations").entryList().replaceInStrings(QRegularExpression("^spinlab_|\\.qm$"), "");
}

void expect_unique_mnemonics(const QWidget& menu, const QTranslator& translator) {
    QList<QKeySequence> taken;
    for (const QAction* action : menu.actions()) {
        if (!action->text().contains('&')) continue;
        const QString text = translator.translate(nullptr, action->text().toUtf8().constData());
        const QKeySequence key = QKeySequence::mnemonic(text);
        EXPECT_FALSE(key.isEmpty()) << action->text().toStdString();
        EXPECT_FALSE(taken.contains(key)) << text.toStdString();
        taken << key;
    }
}

TEST(Translations, ServeWhoeverPrefersThemToEnglish) {
    const QLocale french("fr_FR");
    EXPECT_EQ(window::preferred_locale(french, {"fr", "de"}).language(), QLocale::German);
    EXPECT_EQ(window::preferred_locale(french, {"fr", "en", "de"}), french);
    EXPECT_EQ(window::preferred_locale(QLocale("de_CH"), {"de"}), QLocale("de_CH"));
}

TEST(Translations, LessonsHaveTheSettingsAndValuesOfTheEnglishOnes) {
    ASSERT_TRUE(translated_languages().contains("de"));
    for (const QString& language : translated_languages()) {
        const QLocale locale(language);
        for (const std::string& name : shipped_lesson_names()) {
            SCOPED_TRACE(language.toStdString() + " " + name);
            const Lesson english = lesson_in_language(QLocale::c(), name);
            const Lesson translated = lesson_in_language(locale, name);
            EXPECT_NE(translated.title, english.title);
            EXPECT_EQ(lesson_without_words(translated), lesson_without_words(english));
        }
    }
}

TEST(Translations, TheGallerysQuestionsAndAnswersHaveTheValuesOfTheEnglishOnes) {
    for (const QString& language : translated_languages()) {
        QTranslator translator;
        ASSERT_TRUE(translator.load(":/translations/spinlab_" + language + ".qm"));
        const auto expect_same_values = [&](std::string english) {
            std::string translated = translator.translate(nullptr, english.c_str()).toStdString();
            SCOPED_TRACE(english);
            EXPECT_NE(translated, "");
            keep_quotations(english);
            keep_quotations(translated);
            EXPECT_EQ(translated, english);
        };
        for (const EmbeddedFile& file : gallery_files()) {
            for (const Step& step : lesson_in_language(QLocale::c(), file.name).steps) {
                expect_same_values(step.question);
                expect_same_values(step.answer);
            }
        }
    }
}

TEST(Translations, ARegionGetsItsLanguagesLessonAndAnUnknownLanguageTheEnglishOne) {
    const Scene& scene = catalogue().front();
    const auto title = [&](const char* code) { return lesson_in_language(QLocale(code), scene.name).title; };
    EXPECT_EQ(title("de_AT"), title("de"));
    EXPECT_EQ(title("fi"), title("en"));
}

TEST(Translations, SceneNamesAreShortAndMnemonicsAreUnique) {
    const User user("sphere");
    for (const QString& language : translated_languages()) {
        QTranslator translator;
        ASSERT_TRUE(translator.load(":/translations/spinlab_" + language + ".qm"));
        for (const Topic* topic : builtin_topics()) {
            const Topic& scene = *topic;
            const QString name = translator.translate(nullptr, scene.title.c_str());
            EXPECT_FALSE(name.isEmpty()) << scene.name;
            EXPECT_LE(name.size(), 10) << scene.name;
        }
        expect_unique_mnemonics(*user.window.menuBar(), translator);
        for (const QMenu* menu : user.window.findChildren<QMenu*>()) expect_unique_mnemonics(*menu, translator);
    }
}

}  // namespace
}  // namespace spinlab::test
