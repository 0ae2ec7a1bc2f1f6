// Covers the window in black, so that the class looks at the lecturer. The run goes on behind it.
#pragma once

#include <QPointer>
#include <QWidget>

namespace neurarium {

/// It shows at once, and deletes itself at the next key or click, which does nothing else.
class BlankScreen : public QWidget {
    Q_OBJECT
public:
    explicit BlankScreen(QWidget& window);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QPointer<QWidget> focus_before_;
};

} // namespace neurarium
