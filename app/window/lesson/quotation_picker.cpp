#include "app/window/lesson/quotation_picker.hpp"

#include <QBoxLayout>

#include "app/lessons/homework/quotation.hpp"
#include "app/presenter/wording.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

QuotationPicker::QuotationPicker(const Topic& topic, const QString& name, const std::string& chosen) {
    const auto offer = [&](const std::string& label, const std::string& quotation) {
        what_->addItem(without_subscripts(label), qt(quotation));
    };
    offer("–", {});
    for (const Setting& setting : topic.settings) offer(setting.label + ' ' + setting.symbol, setting.name);
    if (const Scene* scene = as_scene(topic)) {
        what_->insertSeparator(what_->count());
        for (const Column& outcome : scene->outcomes) offer(presenter::spoken_name(*scene, outcome), outcome.name);
        what_->insertSeparator(what_->count());
        for (const Column& column : scene->all_columns())
            offer(presenter::spoken_name(column) + " …", column.name + '@');
        for (const std::string_view moment : moment_names(*scene)) when_->addItem(qt(moment));
    }
    what_->setObjectName(name);
    what_->setAccessibleName(ui("Value"));
    what_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    what_->setMinimumContentsLength(22);
    when_->setObjectName(name + "_when");
    when_->setEditable(true);
    when_->setAccessibleName(ui("When: an event, or a time in seconds"));
    when_->setToolTip(when_->accessibleName());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(what_, 1);
    row->addWidget(when_);
    const auto follow = [this] { when_->setEnabled(what_->currentData().toString().endsWith('@')); };
    connect(what_, &QComboBox::currentIndexChanged, this, follow);

    const std::size_t at = chosen.find('@');
    const std::string head = at == std::string::npos ? chosen : chosen.substr(0, at + 1);
    if (what_->findData(qt(head)) < 0) offer(head, head);
    what_->setCurrentIndex(head.empty() ? 0 : what_->findData(qt(head)));
    if (head != chosen) when_->setCurrentText(qt(chosen.substr(head.size())));
    follow();
}

std::string QuotationPicker::text() const {
    const QString head = what_->currentData().toString();
    return (head.endsWith('@') ? head + when_->currentText().trimmed() : head).toStdString();
}

}  // namespace spinlab::window
