// A lab's settings in words, read from its controls, so that a hand-out says just what the window does.
#pragma once

#include <QString>

#include <vector>

class QWidget;

namespace neurarium {

struct ListedSetting {
    QString name;
    QString value;
};

/// Those that apply now, in the panel's order, whether or not they are folded away.
std::vector<ListedSetting> list_settings(const QWidget& lab);

} // namespace neurarium
