#include "ui/views/settings_panel.h"

#include "ui/views/parts.h"

#include <QVariant>

#include <algorithm>
#include <utility>

namespace neurarium {
namespace {

constexpr double setting_gap = 0.8;
constexpr double panel_width = 17.7;
constexpr const char* needless_mark = "needless";
constexpr const char* withheld_mark = "withheld";

} // namespace

SettingsPanel::SettingsPanel() : column_(make_column(setting_gap)), heading_(make_label(tr("Settings"), Text::title)) {
    setProperty("look", "settings");
    setAccessibleName(tr("Settings"));
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* panel = make_column(setting_gap, {1.15, 1, 1.15, 1});
    panel->addWidget(heading_);
    panel->addLayout(column_);
    panel->addStretch();
    setWidget(make_frame("panel", panel));
    widget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    on_look(this, [this] { set_lodged(lodged_); });
}

QWidget* SettingsPanel::begin_more() {
    toggle_ =
        make_button(tr("More settings"), tr("Shows or hides the settings that are seldom needed"), ButtonLook::quiet);
    toggle_->setCheckable(true);
    auto* holder = new QWidget; // the lab may hide the toggle, and keep_only() this
    holder->setLayout(make_column());
    holder->layout()->addWidget(toggle_);
    column_->addWidget(holder);
    folded_ = new QWidget;
    folded_->setObjectName("folded");
    column_->addWidget(folded_);
    column_ = make_column(setting_gap);
    folded_->setLayout(column_);
    on_look(toggle_, [this] { fold(); });
    connect(toggle_, &QPushButton::toggled, this, &SettingsPanel::fold);
    return toggle_;
}

void SettingsPanel::fold() {
    if (toggle_ == nullptr)
        return;
    const auto in_fold = [this](const QWidget* setting) { return setting->parentWidget() == folded_; };
    toggle_->setIcon(icon_picture(toggle_->isChecked() ? "down" : "right", theme().muted, em(0.9)));
    toggle_->parentWidget()->setVisible(!kept_);
    folded_->setVisible(kept_ ? std::ranges::any_of(*kept_, in_fold) : toggle_->isChecked());
}

void SettingsPanel::set_shown(QWidget* control, bool shown) {
    QWidget* setting = control->parentWidget();
    setting->setProperty(needless_mark, !shown);
    setting->setVisible(shown && !setting->property(withheld_mark).toBool());
}

bool SettingsPanel::applies(const QWidget* setting) {
    return setting->property(withheld_mark).toBool() ? !setting->property(needless_mark).toBool()
                                                     : !setting->isHidden();
}

void SettingsPanel::keep_only(const std::optional<QWidgetList>& kept) {
    if (std::exchange(kept_, kept) == kept)
        return;
    for (QWidget* setting : settings_) {
        const bool withheld = kept && !kept->contains(setting);
        setting->setProperty(withheld_mark, withheld);
        setting->setVisible(!withheld && !setting->property(needless_mark).toBool());
    }
    heading_->setVisible(!kept);
    fold();
}

void SettingsPanel::set_lodged(bool lodged) {
    lodged_ = lodged;
    setMinimumWidth(lodged ? 0 : em(panel_width));
    setMaximumSize(lodged ? QWIDGETSIZE_MAX : em(panel_width), QWIDGETSIZE_MAX);
}

void SettingsPanel::place(const QString& title, QWidget* control, const QString& tip) {
    auto* setting = new QWidget;
    auto* column = make_column(0.35);
    if (!title.isEmpty()) {
        column->addWidget(make_label(title));
        name_if_unnamed(control, title);
    }
    column->addWidget(control);
    setting->setLayout(column);
    setting->setToolTip(plain_tip(tip));
    control->setAccessibleDescription(tip);
    column_->addWidget(setting);
    settings_ << setting;
}

} // namespace neurarium
