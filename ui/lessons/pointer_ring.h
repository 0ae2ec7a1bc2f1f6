// The ring with which a lesson points at a card or a control. It lies over the lab, and lets the mouse through.
#pragma once

#include <QWidget>

namespace neurarium {

class PointerRing : public QWidget {
    Q_OBJECT
public:
    explicit PointerRing(QWidget& window);

    /// Call it again whenever the target may have moved. Null hides the ring.
    void surround(const QWidget* target);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace neurarium
