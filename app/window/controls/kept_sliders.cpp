#include "app/window/controls/kept_sliders.hpp"

#include <QSettings>

#include "app/presenter/controls/slider_scale.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

QString key_for_keeping(const Topic& topic, const Setting& setting) {
    return "kept/" + qt(topic.name) + "/" + qt(setting.name);
}

}  // namespace

bool is_kept(const Topic& topic, const Setting& setting) {
    const auto is_main = [&](const Setting& each) { return presenter::is_main_slider(topic, each); };
    const bool is_usual = is_main(setting) && std::count_if(topic.settings.data(), &setting, is_main) < 3;
    return QSettings().value(key_for_keeping(topic, setting), is_usual).toBool();
}

void list_kept_sliders(QMenu& menu, const Topic& topic, const std::function<void()>& on_change) {
    menu.clear();
    for (const Setting& setting : topic.settings) {
        QAction* entry = menu.addAction(without_subscripts(setting.symbol + "  " + setting.label).replace('&', "&&"));
        entry->setCheckable(true);
        entry->setChecked(is_kept(topic, setting));
        QObject::connect(entry, &QAction::triggered, &menu,
                         [on_change, key = key_for_keeping(topic, setting)](bool kept) {
                             QSettings().setValue(key, kept);
                             on_change();
                         });
    }
}

}  // namespace spinlab::window
