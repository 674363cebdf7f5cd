#include <gmock/gmock.h>

#include <QCheckBox>
#include <QTest>

#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {

class WebExport : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(program_path("../share/spinlab/player.html")))
            GTEST_SKIP() << "There is no player. scripts/web builds it.";
    }

    /// The lesson in the page.
    std::string exported(User& user) const {
        user.answer_with_file(folder / "a.html");
        user.ask_to_export("web_page");
        const std::string html = read_file(folder / "a.html");
        const std::size_t start = html.find("<template");
        return html.substr(start, html.find("</template>") - start);
    }

    TemporaryFolder folder;
};

TEST_F(WebExport, HasTheSceneAsItIsOnShowAndSaysWhatStaysBehind) {
    User user("atwood", "m1=4.25");
    user.choose("free_body");
    user.session().view.set_panel(Panel::data);
    user.answer_with_enter();
    user.answer_with_reply("export");
    EXPECT_THAT(exported(user),
                testing::AllOf(testing::HasSubstr("m1 = 4.25"), testing::HasSubstr("free_body = true")));
    EXPECT_THAT(user.message.toStdString(), testing::HasSubstr("Data"));
}

TEST_F(WebExport, HasTheOpenLessonWithoutItsAnswersOnRequest) {
    User user("atwood");
    user.choose("scene_lesson");
    user.answer([&](QWidget& dialog) {
        user.find<QCheckBox>("answers", &dialog).setChecked(false);
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    EXPECT_THAT(exported(user),
                testing::AllOf(testing::HasSubstr("massless pulley"), testing::Not(testing::HasSubstr("23.5 N"))));
}

}  // namespace
}  // namespace spinlab::test
