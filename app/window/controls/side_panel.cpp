#include "app/window/controls/side_panel.hpp"

#include <QBoxLayout>
#include <QEvent>

#include "app/window/controls/fields.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

SidePanel::SidePanel() {
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    setFocusPolicy(Qt::NoFocus);
}

QSize SidePanel::sizeHint() const { return {em(*this, look().projector ? 21 : 23), em(*this, 20)}; }

void SidePanel::set_footer(QWidget* footer) {
    delete std::exchange(footer_, nullptr);
    if (footer) {
        auto* sheet = new QWidget;
        auto* frame = new QVBoxLayout(sheet);
        frame->setContentsMargins(10, 2, 10, 4);
        frame->addWidget(footer);
        auto* scroller = new SidePanel;
        scroller->setParent(this);
        scroller->setWidget(sheet);
        scroller->show();
        footer_ = scroller;
    }
    place_footer();
}

bool SidePanel::event(QEvent* event) {
    const bool handled = QScrollArea::event(event);
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) place_footer();
    return handled;
}

void SidePanel::place_footer() {
    int room = 0;
    if (footer_) {
        const QWidget& list = *footer_->widget();
        room = std::min(list.hasHeightForWidth() ? list.heightForWidth(width()) : list.sizeHint().height(),
                        height() * 2 / 5);
        footer_->setGeometry(0, height() - room, width(), room);
    }
    if (viewportMargins().bottom() != room) setViewportMargins(0, 0, 0, room);
}

QLayout* field_row(std::string_view symbol, std::string_view label, QWidget* field, std::string_view unit) {
    auto* row = new QHBoxLayout;
    row->setSpacing(5);
    auto* name = symbol_label("");
    name->setText((symbol.empty() ? "" : "<b>" + with_subscripts(symbol) + "</b>&nbsp; ") + with_subscripts(label));
    name->setWordWrap(true);
    name->setBuddy(field);
    name->setToolTip(field->toolTip());
    row->addWidget(name, 1);
    row->addWidget(field);
    auto* unit_label = new QLabel(qt(unit));
    if (!label.empty()) unit_label->setMinimumWidth(em(*unit_label, 2.6));
    row->addWidget(unit_label);
    return row;
}

}  // namespace spinlab::window
