#include <gmock/gmock.h>

#include <QDirIterator>
#include <QRegularExpression>
#include <QTextBrowser>

#include "tests/support/paths.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {

TEST(Manual, HelpOpensEveryScenesPage) {
    User user("sphere");
    for (const Topic* topic : builtin_topics()) {
        const Topic& scene = *topic;
        user.session().document.choose_topic(scene);
        user.choose("help");
        EXPECT_THAT(user.find<QTextBrowser>("manual").toPlainText().toLower().left(60).toStdString(),
                    testing::HasSubstr(std::string(scene.name)));
    }
}

TEST(Manual, EveryLinkAndPictureExists) {
    static const QRegularExpression link(R"(\]\((?!https?:)([^)#\s]+\.\w+))");
    int links = 0;
    for (QDirIterator pages(":/", {"*.md"}, QDir::Files, QDirIterator::Subdirectories); pages.hasNext();) {
        QFile page(pages.next());
        ASSERT_TRUE(page.open(QIODevice::ReadOnly));
        for (auto matches = link.globalMatch(page.readAll()); matches.hasNext(); ++links) {
            const QString target =
                QDir::cleanPath(pages.fileInfo().path().mid(1) + "/" + matches.next().captured(1)).mid(1);
            EXPECT_TRUE(std::filesystem::exists(source_path(target.toStdString())))
                << pages.filePath().toStdString() << ": " << target.toStdString();
        }
    }
    EXPECT_GT(links, 30);
}

}  // namespace
}  // namespace spinlab::test
