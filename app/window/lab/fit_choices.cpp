#include "app/window/lab/fit_choices.hpp"

#include "app/lab/models/filmed_track.hpp"
#include "app/window/controls/option_dialog.hpp"
#include "app/window/lab/laying.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

// No setting's name has a space.
constexpr std::string_view start_box = "the start";
constexpr std::string_view zeros_box = "the zeros";
constexpr std::string_view slope_box = "the slope";

QString label_of(const Setting& setting) { return without_subscripts(setting.symbol + " " + setting.label).trimmed(); }

}  // namespace

FitChoices::FitChoices(Session& session) : session_(session) {
    grid_->setContentsMargins({});
    grid_->setSpacing(1);
    connect(&session.document, &Document::topic_changed, this, &FitChoices::follow_topic);
    connect(&session.document, &Document::recording_changed, this, &FitChoices::follow_recording);
    follow_topic();
}

QCheckBox* FitChoices::box(std::string_view name) const { return findChild<QCheckBox*>("free_" + qt(name)); }

bool FitChoices::is_ticked(std::string_view name) const {
    return box(name) && !box(name)->isHidden() && box(name)->isChecked();
}

void FitChoices::follow_topic() {
    const Topic& topic = session_.document.topic();
    // Shaping a track makes a new mechanism of the same sliders.
    const bool is_same = topic_ && has_filmed_track(topic) && names_of(topic_->settings) == names_of(topic.settings);
    topic_ = topic.shared();
    if (is_same) return;
    supplied_.clear();
    qDeleteAll(findChildren<QCheckBox*>());
    const auto add = [&](std::string_view name, const QString& label, bool is_ticked, const QString& help = {}) {
        auto* added = new QCheckBox(QString(label).replace('&', "&&"), this);
        added->setObjectName("free_" + qt(name));
        added->setToolTip(literal(help.isEmpty() ? label : help));
        added->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        added->setChecked(is_ticked);
        added->show();
    };
    const LabModel* model = lab_model_of(topic);
    for (const bool is_usual : {true, false}) {
        for (const Setting& setting : topic.settings) {
            const bool is_unknown = model && std::ranges::count(model->unknowns, setting.name) > 0;
            const bool is_always_free = has_filmed_track(topic) && setting.name == filmed_start;
            if (setting.choices.empty() && !is_always_free && is_unknown == is_usual)
                add(setting.name, label_of(setting), is_unknown);
        }
        if (!is_usual) break;
        add(start_box, ui("the start"), true,
            ui("When and how the motion starts, as far as the data can tell. Untick it only if you know that "
               "exactly."));
        if (model && !model->slope.empty()) {
            const bool is_unset =
                session_.document.settings()[model->slope] == topic.find_setting(model->slope)->initial;
            add(slope_box, ui("slope from x and y"), is_unset, ui("This needs a level camera."));
        }
    }
    add(zeros_box, ui("zero of the readings"), false);
    follow_recording();
}

void FitChoices::follow_recording() {
    const SharedMeasured& measured = session_.document.measured();
    const auto is_distance = [](const Match& match) { return match.data.with.has_value(); };
    if (QCheckBox* slope = box(slope_box))
        slope->setVisible(measured && std::ranges::any_of(measured->recording.matches, is_distance));
    arrange(room_);
}

void FitChoices::arrange(int room) {
    room_ = room;
    const QList<QCheckBox*> boxes = findChildren<QCheckBox*>();
    const bool two_fit =
        std::ranges::all_of(boxes, [&](const QCheckBox* each) { return 2 * each->sizeHint().width() <= room; });
    const int columns = two_fit ? 2 : 1;
    for (int place = 0; QCheckBox * each : boxes) {
        grid_->removeWidget(each);
        if (each->isHidden()) continue;
        grid_->addWidget(each, place / columns, place % columns);
        ++place;
    }
}

FitRequest FitChoices::request() const {
    FitRequest request{.settings = session_.document.settings(),
                       .recording = session_.document.measured()->recording,
                       .free_zeros = is_ticked(zeros_box),
                       .wording = Wording::labels};
    for (const Setting& setting : request.settings.topic().settings) {
        if (is_ticked(setting.name)) request.free.push_back(setting.name);
        const auto supplied = supplied_.find(setting.name);
        Settings usual = request.settings;
        usual.reset(setting.name);
        if (supplied != supplied_.end() && supplied->second == request.settings[setting.name] && !usual.refusal())
            request.settings = usual;
    }
    request.recording.time_zero_is_guessed = is_ticked(start_box);
    request.free_time_zero = is_ticked(start_box) && request.free.empty();
    request.unset = settings_at_default(request.settings);
    const auto set_unset = [&](std::string_view name, bool is_unset) {
        std::erase(request.unset, name);
        if (is_unset) request.unset.emplace_back(name);
    };
    if (const LabModel* model = lab_model_of(request.settings.topic())) {
        for (const std::string_view name : model->start) set_unset(name, is_ticked(start_box));
        if (box(slope_box) && !box(slope_box)->isHidden())
            set_unset(model->slope, is_ticked(slope_box));
        else if (box(slope_box) && filmed_slope_ == request.settings[model->slope])
            set_unset(model->slope, true);
    }
    return request;
}

void FitChoices::remember(const FitResult& result) {
    supplied_.clear();
    for (const FixedSetting& fixed : result.fixed) {
        if (fixed.is_unset && fixed.estimate.value != filmed_slope_)
            supplied_[fixed.estimate.name] = fixed.estimate.value;
    }
    if (is_ticked(slope_box)) filmed_slope_ = result.settings[lab_model_of(result.settings.topic())->slope];
}

void FitChoices::ask_for_errors() {
    if (!session_.document.measured()) return;
    Recording recording = session_.document.measured()->recording;
    const Settings settings = session_.document.settings();
    OptionDialog dialog(this, ui("Errors of what you measured"), ui("OK"));
    dialog.add("advice", {}, plain_label(ui("Leave a field empty if that value is exact enough.")));
    std::vector<std::function<void()>> takers;
    const auto add = [&](const std::string& name, const QString& label, const Estimate& known,
                         std::function<void(double)> take) {
        const QString caption = label + " = " + qt(with_unit(brief(known.value, 4), known.unit)) + " ±";
        const auto* field = dialog.add(
            ("error_" + name).c_str(), QString(caption).replace('&', "&&").replace('<', "‹"),
            new QLineEdit(known.standard_error > 0 ? qt(brief(known.standard_error.value_or(0))) : QString()));
        takers.emplace_back([=, take = std::move(take)] {
            const std::string typed = field->text().trimmed().toStdString();
            take(typed.empty() ? 0 : number_for(label.toStdString(), typed, known.unit));
        });
    };
    for (const Setting& setting : settings.topic().settings) {
        const bool is_filmed = is_ticked(slope_box) && lab_model_of(settings.topic())->slope == setting.name;
        if (!box(setting.name) || is_ticked(setting.name) || is_filmed || setting.whole) continue;
        Estimate known = estimate_of(setting, settings[setting.name]);
        if (const auto error = recording.errors.find(setting.name); error != recording.errors.end())
            known.standard_error = error->second;
        add(setting.name, label_of(setting), known, [&](double error) { recording.choose_error(setting, error); });
    }
    if (const auto scale = recording.has_pixels() ? recording.scale : std::nullopt) {
        add("the scale", ui("known length"),
            {.unit = "m", .value = scale->length, .standard_error = scale->length_error},
            [&recording, known = *scale](double error) {
                recording.choose_scale({known.pixels, known.length, error});
            });
    }
    const auto take_all = [&] {
        for (const auto& take : takers) take();
    };
    if (dialog.ask(take_all) && &settings.topic() == &session_.document.topic())
        session_.document.set_recording(recording);
}

}  // namespace spinlab::window
