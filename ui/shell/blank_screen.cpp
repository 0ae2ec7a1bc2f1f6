#include "ui/shell/blank_screen.h"

#include <QKeyEvent>
#include <QPainter>

namespace neurarium {

BlankScreen::BlankScreen(QWidget& window) : QWidget(&window), focus_before_(window.focusWidget()) {
    setAccessibleName(tr("Blank screen. Any key brings the lab back."));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAttribute(Qt::WA_DeleteOnClose);
    setCursor(Qt::BlankCursor);
    setGeometry(window.rect());
    window.installEventFilter(this);
    show();
    setFocus();
}

bool BlankScreen::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type != QEvent::ShortcutOverride && type != QEvent::KeyPress && type != QEvent::MouseButtonPress)
        return QWidget::event(event);
    event->accept();
    if (type == QEvent::MouseButtonPress ||
        (type == QEvent::KeyPress && !static_cast<QKeyEvent*>(event)->isAutoRepeat())) {
        if (focus_before_ != nullptr)
            focus_before_->setFocus();
        close();
    }
    return true;
}

bool BlankScreen::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        setGeometry(parentWidget()->rect());
    return false;
}

void BlankScreen::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), Qt::black);
}

} // namespace neurarium
