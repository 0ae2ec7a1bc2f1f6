// Small makers for what every panel needs: layouts whose gaps follow the font, plain labels, buttons and icons.
#pragma once

#include "ui/views/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QIcon>
#include <QLabel>
#include <QPushButton>

namespace neurarium {

/// The gap between cards, in font sizes.
constexpr double card_gap = 0.85;

/// Gaps and margins are in font sizes.
QHBoxLayout* make_row(double gap = 0.55, const QMarginsF& margins = {});
QVBoxLayout* make_column(double gap = 0.55, const QMarginsF& margins = {});

/// Never rich text, so it may hold a user's words.
QLabel* make_label(const QString& text = {}, Text role = Text::body);
/// The same, wrapping to whatever width it is given.
QLabel* make_paragraph(const QString& text = {}, Text role = Text::body);

enum class ButtonLook { plain, primary, quiet };

/// It takes the focus from Tab only, so that Space still runs and pauses after a click.
QPushButton* make_button(const QString& text, const QString& tip = {}, ButtonLook look = ButtonLook::plain);
QCheckBox* make_tick_box(const QString& text, const QString& tip = {});

/// A frame that the style sheet dresses: "page", "panel", "card", "tools", "status" or "rail".
QFrame* make_frame(const char* look, QLayout* layout);

/// Names a control for screen readers, unless it has a name already.
void name_if_unnamed(QWidget* control, const QString& name);

/// resources/icons/NAME.svg in one colour.
QPixmap icon_picture(const QString& name, const QColor& colour, int size);

/// Qt guesses whether a tooltip is rich text; this makes sure that it shows the words as they are.
QString plain_tip(const QString& text);

} // namespace neurarium
