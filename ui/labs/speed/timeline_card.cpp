#include "ui/labs/speed/timeline_card.h"

#include "core/measure/laws.h"
#include "ui/labs/speed/timeline_view.h"
#include "ui/views/numbers.h"
#include "ui/views/parts.h"

#include <cmath>

namespace neurarium {
namespace {

QString caption_for(const SpeedPick& pick) {
    const Measurement& point = *pick.measurement;
    QStringList parts{SpeedScene::name_of(pick.figure, point), text_of(describe(point.work))};
    if (const double ratio = point.trace ? point.trace->seconds / point.seconds : 1; std::abs(ratio - 1) > 0.1)
        parts << TimelineCard::tr("this pass took %1 the median time").arg(factor_text(ratio));
    return parts.join(" · ");
}

} // namespace

TimelineCard::TimelineCard() : TimelineCard(new QWidget) {}

TimelineCard::TimelineCard(QWidget* panel)
    : Card(tr("Where the time went"), {}, panel), sentence_(make_paragraph()), view_(new TimelineView) {
    view_->setAccessibleName(tr("Timeline"));
    auto* top = make_row(0.2);
    top->addWidget(sentence_, 1);
    const auto add_zoom = [&](const QString& text, const QString& name, const QString& keys,
                              const std::function<void()>& act) {
        QPushButton* button = make_button(text, name + ' ' + keys);
        button->setAccessibleName(name);
        connect(button, &QPushButton::clicked, this, act);
        top->addWidget(button, 0, Qt::AlignTop);
        zoom_buttons_.push_back(button);
    };
    add_zoom(QChar(0x2212), tr("Zoom out"), tr("(the wheel, or − on the timeline)"), [this] { view_->zoom(1.0 / 3); });
    add_zoom("+", tr("Zoom in"), tr("(the wheel, or + on the timeline)"), [this] { view_->zoom(3); });
    add_zoom(tr("All"), tr("Whole run"), tr("(a double click, or Home on the timeline)"),
             [this] { view_->show_all(); });
    auto* column = make_column(0.3);
    column->addLayout(top);
    column->addWidget(view_, 1);
    panel->setLayout(column);
}

void TimelineCard::show_pick(const SpeedPick* pick, const QString& instead) {
    const Measurement* point = pick != nullptr ? pick->measurement : nullptr;
    view_->show_trace(point != nullptr ? point->trace : nullptr);
    for (QWidget* button : zoom_buttons_)
        button->setEnabled(view_->has_spans());
    set_caption(point != nullptr ? caption_for(*pick) : QString());
    set_empty(point == nullptr ? instead : point->trace ? QString() : tr("This one has not been recorded."));
    sentence_->setText(point != nullptr ? text_of(bottleneck(*point, cores_for(*pick->series, *pick->figure.machine)))
                                        : QString());
}

} // namespace neurarium
