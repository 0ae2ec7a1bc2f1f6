#include "ui/labs/speed/speed_controls.h"

#include "ui/views/controls.h"
#include "ui/views/settings_panel.h"
#include "ui/views/sliders.h"

namespace neurarium {

SpeedControls::SpeedControls(SettingsPanel& panel, const DeviceHub& devices, QObject* owner)
    : QObject(owner), panel_(panel), devices_(devices), setup_(usual_setup()) {
    for (const bool folded : {false, true}) {
        if (folded)
            fold_ = panel_.begin_more();
        add_work_knobs();
        add_shape_knobs();
        add_question_knobs();
        add_barrier_knobs();
        add_device_knobs();
        add_timing_knobs();
    }
}

void SpeedControls::show_setup(std::optional<Topic> topic, const SpeedSetup& setup) {
    topic_ = topic;
    setup_ = setup;
    fold_->setVisible(topic.has_value());
    for (const Knob& knob : knobs_) {
        const bool here = topic && knob.places[static_cast<std::size_t>(*topic)] == (knob.folded ? 'F' : 'S');
        SettingsPanel::set_shown(knob.control, here && knob.show());
    }
}

bool SpeedControls::wanted(Places places) const {
    return places.find(fold_ != nullptr ? 'F' : 'S') != Places::npos;
}

void SpeedControls::add_segments(Places places, const QString& title, const QStringList& choices, const QString& tip,
                                 const std::function<std::optional<int>()>& get, const std::function<void(int)>& set) {
    if (!wanted(places))
        return;
    Segmented* segments = panel_.add(title, new Segmented(choices), tip);
    connect(segments, &Segmented::chosen, this, [this, set](int index) {
        set(index);
        emit edited(setup_);
    });
    knobs_.push_back({segments, places, fold_ != nullptr, [segments, get] {
                          const std::optional<int> index = get();
                          segments->set_index(index.value_or(0));
                          return index.has_value();
                      }});
}

void SpeedControls::add_list(Places places, const QString& title, const QString& tip,
                             const std::function<std::pair<QStringList, int>()>& get,
                             const std::function<void(int)>& set) {
    if (!wanted(places))
        return;
    Choice* list = panel_.add(title, new Choice, tip);
    list->setPlaceholderText(tr("Your own"));
    connect(list, &QComboBox::activated, this, [this, set](int index) {
        set(index);
        emit edited(setup_);
    });
    knobs_.push_back({list, places, fold_ != nullptr, [list, get] {
                          const auto [choices, index] = get();
                          list->show_choices(choices, index < choices.size() ? index : -1);
                          return !choices.isEmpty();
                      }});
}

void SpeedControls::add_number(Places places, const QString& title, const SliderRange& range, const QString& tip,
                               const std::function<std::optional<double>(NumberSlider&)>& get,
                               const std::function<void(double)>& set) {
    if (!wanted(places))
        return;
    NumberSlider* slider = panel_.add({}, new NumberSlider(title, range, range.low), tip);
    connect(slider, &NumberSlider::settled, this, [this, set](double value) {
        set(value);
        emit edited(setup_);
    });
    knobs_.push_back({slider, places, fold_ != nullptr, [slider, get] {
                          const std::optional<double> value = get(*slider);
                          slider->set_value(value.value_or(slider->value()));
                          return value.has_value();
                      }});
}

} // namespace neurarium
