#include "app/window/controls/presets.hpp"

#include <QAbstractItemView>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

PresetBox::PresetBox(Session& session) : session_(session) {
    setObjectName("presets");
    setAccessibleName(ui("Preset"));
    setFocusPolicy(Qt::TabFocus);
    setMaxVisibleItems(20);
    const auto fill = [this] {
        clear();
        for (const Preset& preset : session_.document.topic().presets) addItem(qt(preset.title));
        setMaximumWidth(count() > 1 ? QWIDGETSIZE_MAX : 0);
        setEnabled(count() > 1);
        refresh();
    };
    fill();
    connect(&session.document, &Document::topic_changed, this, fill);
    connect(&session.document, &Document::settings_changed, this, &PresetBox::refresh);
    connect(&session.view, &ViewState::options_changed, this, &PresetBox::refresh);
    connect(this, &QComboBox::activated, this, [this](int index) {
        session_.document.open(session_.document.topic().settings_for(session_.document.topic().presets.at(index)));
    });
}

QSize PresetBox::sizeHint() const {
    return {em(*this, look().projector ? 20.6 : 22.6), QComboBox::sizeHint().height()};
}

void PresetBox::refresh() {
    const Preset* preset = session_.document.preset();
    const bool unchanged = preset && session_.document.topic().settings_for(*preset) == session_.document.settings();
    setPlaceholderText(ui("Choose a preset…"));
    setCurrentIndex(
        unchanged && session_.results() ? static_cast<int>(preset - session_.document.topic().presets.data()) : -1);
}

}  // namespace spinlab::window
