#include "app/window/manual.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialog>
#include <QFile>
#include <QMessageBox>
#include <QPushButton>
#include <QTextBrowser>
#include <QTextTable>

#include "app/window/controls/commands.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

class ManualPage final : public QTextBrowser {
public:
    ManualPage() {
        setObjectName("manual");
        setAccessibleName(ui("Manual"));
        setOpenLinks(false);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            const QUrl target = source().resolved(link);
            if (target.scheme() == "https") QDesktopServices::openUrl(target);
            if (target.path().endsWith(".md") && QFile::exists(":" + target.path())) setSource(target);
        });
    }

    QVariant loadResource(int type, const QUrl& name) override {
        const QString path = ":" + source().resolved(name).path();
        if (type != QTextDocument::ImageResource) return QTextBrowser::loadResource(type, name);
        const QImage picture(path);
        // The first page has a gallery, three pictures wide.
        const int widest = em(*this, source().fileName() == "README.md" ? 17 : 38);
        return picture.width() > widest ? picture.scaledToWidth(widest, Qt::SmoothTransformation) : picture;
    }

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(name, type);
        document()->setDocumentMargin(em(*this, 1));
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            auto* table = qobject_cast<QTextTable*>(frame);
            if (!table) continue;
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(palette().mid());
            format.setCellPadding(4);
            table->setFormat(format);
        }
    }
};

void show_manual(QWidget* parent, const QString& page) {
    auto* dialog = parent->findChild<QDialog*>("manual_window");
    if (!dialog) {
        dialog = new QDialog(parent);
        dialog->setObjectName("manual_window");
        dialog->setWindowTitle(ui("Manual"));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        auto* browser = new ManualPage;
        auto* row = new QHBoxLayout;
        const auto add = [&](const QString& text, std::function<void()> act) {
            auto* button = new QPushButton(text);
            button->setAutoDefault(false);
            QObject::connect(button, &QPushButton::clicked, browser, std::move(act));
            row->addWidget(button);
        };
        add(ui("Back"), [browser] { browser->backward(); });
        add(ui("Contents"), [browser] { browser->setSource(QUrl("qrc:/README.md")); });
        row->addStretch();
        auto* column = new QVBoxLayout(dialog);
        column->addLayout(row);
        column->addWidget(browser);
        dialog->resize(QSize(em(*parent, 60), em(*parent, 48)).boundedTo(parent->size()));
    }
    dialog->findChild<QTextBrowser*>()->setSource(QUrl("qrc:/" + page));
    dialog->show();
    dialog->activateWindow();
}

}  // namespace

void add_help_menu(QMenu& menu, const Pages& pages) {
    QWidget* parent = menu.parentWidget()->window();
    add_action(menu, "help", ui("&This scene"), Qt::Key_F1,
               [parent, &pages] { show_manual(parent, pages.present().manual()); });
    add_action(menu, "tour", ui("A teacher's t&our"), {}, [parent] { show_manual(parent, "docs/tour.md"); });
    add_action(menu, "keys", ui("Controls and &keys"), {}, [parent] { show_manual(parent, "docs/window.md"); });
    menu.addSeparator();
    add_action(menu, "about", ui("&About Spinlab"), {}, [parent] {
        QMessageBox::about(parent, ui("About Spinlab"),
                           "Spinlab " + QApplication::applicationVersion() + "\n" +
                               ui("A demonstrator of rolling, slipping and spinning."));
    });
}

}  // namespace spinlab::window
