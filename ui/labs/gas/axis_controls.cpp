#include "ui/labs/gas/axis_controls.h"

#include "ui/labs/kept_view.h"
#include "ui/views/controls.h"
#include "ui/views/settings_panel.h"

namespace neurarium {
namespace {

enum AxisWay { first_in_space, components, components_in_space, chosen_columns };

constexpr int most_listed_columns = 2'000;

int usual_way(const Dataset& data) {
    return data.features == 3 ? first_in_space : components;
}

} // namespace

AxisControls::AxisControls(SettingsPanel& panel) : QObject(&panel) {
    const QString tip = tr("The neurons learn on every column; this only picks what is shown.");
    way_ = panel.add(tr("Axes"),
                     new Choice({tr("First three, in space"), tr("Principal components"), tr("Components, in space"),
                                 tr("Chosen columns")}),
                     tip);
    columns_ = {panel.add(tr("Across"), new Choice, tip), panel.add(tr("Up"), new Choice, tip),
                panel.add(tr("Depth"), new Choice, tip)};
    keep_in_view(way_, "axes", {"first-three", "components", "components-in-space", "columns"});
    keep_in_view(columns_[0], "across");
    keep_in_view(columns_[1], "up");
    keep_in_view(columns_[2], "depth");
    connect(way_, &QComboBox::activated, this, &AxisControls::show_columns);
    for (Choice* list : {way_, columns_[0], columns_[1], columns_[2]})
        connect(list, &QComboBox::activated, this, &AxisControls::changed);
}

void AxisControls::show_data(const Dataset& data) {
    features_ = data.features;
    QStringList names;
    for (int column = 0; column < std::min(data.features, most_listed_columns); ++column)
        names << column_name(data, column);
    for (Choice* list : columns_) {
        list->clear();
        list->addItems(list == columns_[2] ? QStringList(tr("none")) + names : names);
    }
    columns_[1]->setCurrentIndex(1);
    way_->setCurrentIndex(usual_way(data));
    SettingsPanel::set_shown(way_, features_ > 2);
    show_columns();
}

void AxisControls::show_columns() {
    for (Choice* list : columns_)
        SettingsPanel::set_shown(list, features_ > 2 && way_->currentIndex() == chosen_columns);
}

AxisChoice AxisControls::choice(const Dataset& data) const {
    if (data.features <= 2)
        return {.picks = {0, data.features == 2 ? 1 : -1, -1}};
    switch (data.features == features_ ? way_->currentIndex() : usual_way(data)) {
    case first_in_space:
        return {.picks = {0, 2, 1}}; // the third column is the height
    case components:
        return {.principal = true};
    case components_in_space:
        return {true, {0, 1, 2}};
    default:
        return {.picks = {columns_[0]->currentIndex(), columns_[1]->currentIndex(), columns_[2]->currentIndex() - 1}};
    }
}

} // namespace neurarium
