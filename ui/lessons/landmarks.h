// Finds a lab's cards, settings and buttons by the titles that they show, which is how a lesson names them.
#pragma once

#include <QWidget>

namespace neurarium {

class Lab;

/// A setting that is in sight, else a card, else any other control. Null if there is none.
QWidget* find_landmark(const Lab& lab, const QString& name);
/// Each of that name that applies at present, whether in sight or not.
QWidgetList find_settings(const Lab& lab, const QString& name);

/// For a lecturer to pick from.
QStringList landmark_names(const Lab& lab);
QStringList setting_names(const Lab& lab);

} // namespace neurarium
