#include "ui/lessons/lesson_panel.h"

#include "ui/labs/lab.h"
#include "ui/lessons/landmarks.h"
#include "ui/views/parts.h"
#include "ui/views/settings_panel.h"

#include <QScrollBar>
#include <QToolButton>

#include <algorithm>

namespace neurarium {
namespace {

/// In font sizes. The narrowest column is as wide as the list of labs and the settings, which it replaces.
constexpr double room_for_cards = 48.9;
constexpr double narrowest_column = 24.2;
constexpr double widest_column = 31;

} // namespace

LessonPanel::LessonPanel()
    : name_(make_label({}, Text::caption)), place_(make_label({}, Text::caption)), view_(new PageView),
      scroller_(new QScrollArea), previous_(make_button(tr("Previous"), tr("The page before (PageUp)"))),
      next_(make_button({}, tr("Go on (PageDown)"), ButtonLook::primary)),
      column_(make_column(0, {0.08, 0, 0, 0})) { // clear of the border
    setProperty("look", "lesson");
    setObjectName("lesson");
    setAccessibleName(tr("Lesson"));
    view_->setAccessibleName(tr("The lesson's page"));
    auto* close = new QToolButton;
    close->setProperty("look", "corner");
    close->setFocusPolicy(Qt::TabFocus);
    close->setAccessibleName(tr("Close the lesson"));
    close->setToolTip(tr("Close the lesson, and keep the lab as it is"));
    on_look(close, [close] {
        close->setIcon(icon_picture("close", theme().muted, em(0.95)));
        close->setIconSize({em(0.95), em(0.95)});
        close->setFixedSize(em(1.6), em(1.6));
    });
    name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* head = make_row(0.3, {1.15, 0.55, 0.7, 0.3});
    head->addWidget(name_, 1);
    head->addWidget(close);

    scroller_->setWidget(view_);
    scroller_->setFrameShape(QFrame::NoFrame);
    scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    scroller_->setFocusPolicy(Qt::NoFocus);
    auto* foot = make_row(0.55, {1.15, 0.55, 1.15, card_gap});
    foot->addWidget(previous_);
    foot->addWidget(place_, 1, Qt::AlignCenter);
    foot->addWidget(next_);
    on_look(next_, [this] { next_->setMinimumWidth(em(8)); });
    column_->addLayout(head);
    column_->addWidget(scroller_, 1);
    column_->addLayout(foot);
    setLayout(column_);

    connect(close, &QToolButton::clicked, this, &LessonPanel::close_wanted);
    connect(previous_, &QPushButton::clicked, this, [this] { emit turned(false); });
    connect(next_, &QPushButton::clicked, this, [this] { emit turned(true); });
}

void LessonPanel::move_into(Lab* lab) {
    if (lab == lab_)
        return;
    if (settings_ != nullptr) {
        show_settings({});
        column_->removeWidget(settings_);
        home_->addWidget(settings_);
        settings_->set_lodged(false);
    }
    lab_ = lab;
    settings_ = nullptr;
    if (lab == nullptr)
        return setParent(nullptr);
    for (QBoxLayout* row : lab->findChildren<QBoxLayout*>())
        if (row->indexOf(lab->cards()->parentWidget()) >= 0)
            home_ = row;
    home_->addWidget(this);
    settings_ = lab->findChild<SettingsPanel*>();
    if (settings_ != nullptr) {
        home_->removeWidget(settings_);
        column_->insertWidget(column_->count() - 1, settings_);
        settings_->set_lodged(true);
    }
    show();
}

void LessonPanel::show_settings(const std::optional<QStringList>& names) {
    kept_names_ = names;
    if (settings_ == nullptr)
        return;
    QWidgetList kept;
    for (const QString& name : names.value_or(QStringList()))
        kept << find_settings(*lab_, name);
    settings_->keep_only(names ? std::optional(kept) : std::nullopt);
}

void LessonPanel::show_place(const QString& lesson, int page, int pages) {
    lesson_ = lesson;
    place_->setText(tr("%1 of %2").arg(page + 1).arg(pages));
    previous_->setEnabled(page > 0);
}

void LessonPanel::show_page(std::vector<PageBlock> blocks, bool scroll_to_end) {
    const QString before = view_->accessibleDescription();
    view_->show_blocks(std::move(blocks));
    if (view_->accessibleDescription() == before)
        return;
    scroll_to_end_ = scroll_to_end;
    scroller_->verticalScrollBar()->setValue(0);
}

void LessonPanel::offer(const QString& forwards, bool enabled) {
    next_->setText(forwards);
    next_->setEnabled(enabled);
}

void LessonPanel::arrange() {
    setFixedWidth(std::clamp(window()->width() - em(room_for_cards), em(narrowest_column), em(widest_column)));
    if (settings_ != nullptr) {
        const QWidget* content = settings_->widget();
        const int needed = std::max(content->sizeHint().height(), content->heightForWidth(width())) + 1;
        const bool none = kept_names_ && std::ranges::none_of(settings_->settings(), [this](const QWidget* setting) {
                              return setting->isVisibleTo(settings_);
                          });
        // A most, not a least, or the lab could never grow shorter again.
        settings_->setMaximumHeight(none ? 0 : std::min(needed, height() / 2));
        column_->setStretchFactor(settings_, 100);
    }
    column_->activate();
    name_->setText(name_->fontMetrics().elidedText(lesson_, Qt::ElideRight, name_->width()));
    view_->fit(scroller_->size());
    scroller_->setVerticalScrollBarPolicy(view_->height() > scroller_->height() ? Qt::ScrollBarAlwaysOn
                                                                                : Qt::ScrollBarAlwaysOff);
    if (std::exchange(scroll_to_end_, false))
        scroller_->ensureVisible(0, view_->bottom(), 0, 0);
}

} // namespace neurarium
