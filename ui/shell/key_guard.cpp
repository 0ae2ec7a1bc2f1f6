#include "ui/shell/key_guard.h"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>

namespace neurarium {
namespace {

bool wants_key(const QObject* control, int key) {
    const bool arrow = key == Qt::Key_Left || key == Qt::Key_Right;
    if (qobject_cast<const QAbstractSlider*>(control) != nullptr)
        return arrow || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    if (const auto* button = qobject_cast<const QAbstractButton*>(control)) // Tab stops at only one button of a group
        return key == Qt::Key_Space || (arrow && button->group() != nullptr);
    return qobject_cast<const QComboBox*>(control) != nullptr && key == Qt::Key_Space;
}

} // namespace

KeyGuard::KeyGuard(QObject* owner) : QObject(owner) {
    qApp->installEventFilter(this);
}

bool KeyGuard::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !wants_key(watched, static_cast<QKeyEvent*>(event)->key()))
        return false;
    event->accept();
    return true;
}

} // namespace neurarium
