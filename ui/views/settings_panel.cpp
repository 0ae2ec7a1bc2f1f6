#include "ui/views/settings_panel.h"

#include "ui/views/parts.h"

namespace neurarium {
namespace {

constexpr double setting_gap = 0.8;

} // namespace

SettingsPanel::SettingsPanel() : column_(make_column(setting_gap)) {
    setProperty("look", "settings");
    setAccessibleName(tr("Settings"));
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* panel = make_column(setting_gap, {1.15, 1, 1.15, 1});
    panel->addWidget(make_label(tr("Settings"), Text::title));
    panel->addLayout(column_);
    panel->addStretch();
    setWidget(make_frame("panel", panel));
    widget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    on_look(this, [this] { setFixedWidth(em(17.7)); });
}

QWidget* SettingsPanel::begin_more() {
    QPushButton* toggle =
        make_button(tr("More settings"), tr("Shows or hides the settings that are seldom needed"), ButtonLook::quiet);
    toggle->setCheckable(true);
    column_->addWidget(toggle);
    auto* folded = new QWidget;
    folded->setObjectName("folded");
    column_->addWidget(folded);
    column_ = make_column(setting_gap);
    folded->setLayout(column_);
    const auto fold = [toggle, folded] {
        toggle->setIcon(icon_picture(toggle->isChecked() ? "down" : "right", theme().muted, em(0.9)));
        folded->setVisible(toggle->isChecked());
    };
    on_look(toggle, fold);
    connect(toggle, &QPushButton::toggled, this, fold);
    return toggle;
}

void SettingsPanel::set_shown(QWidget* control, bool shown) {
    control->parentWidget()->setVisible(shown);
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
}

} // namespace neurarium
