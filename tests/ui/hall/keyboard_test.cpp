#include "tests/ui/hall/hall_test.h"

#include <QButtonGroup>
#include <QLabel>

namespace neurarium {
namespace {

QString name_of_control(const QWidget& control) {
    const auto* button = qobject_cast<const QAbstractButton*>(&control);
    return control.accessibleName().isEmpty() && button != nullptr ? button->text() : control.accessibleName();
}

template <class Control = QWidget>
Control& tab_to(const Hall& hall, const QString& name) {
    for (int presses = 0; presses < 200; ++presses) {
        driving::press(hall.window, Qt::Key_Tab);
        auto* control = qobject_cast<Control*>(hall.window.focusWidget());
        if (control != nullptr && name_of_control(*control) == name)
            return *control;
    }
    driving::require(false, "Tab to reach " + name);
    std::abort();
}

void press_all(const Hall& hall, std::initializer_list<Qt::Key> keys) {
    for (const Qt::Key key : keys)
        hall.press(key);
}

void run_by_keys(const Hall& hall) {
    tab_to(hall, "Pace");
    press_all(hall, {Qt::Key_End, Qt::Key_Escape, Qt::Key_Space});
    driving::require(dynamic_cast<RunLab&>(hall.lab()).snapshot()->finished, "a finished run");
}

void type_by_keys(const Hall& hall, const QString& field, const QString& text) {
    QTest::keyClicks(&tab_to<QLineEdit>(hall, field), text);
    hall.press(Qt::Key_Return);
}

bool window_says(const Hall& hall, const QString& text) {
    return std::ranges::any_of(hall.lab().findChildren<QWidget*>(), [&](const QWidget* widget) {
        const auto* label = qobject_cast<const QLabel*>(widget);
        return widget->isVisible() &&
               (label != nullptr ? label->text() : widget->accessibleDescription()).contains(text);
    });
}

} // namespace

void HallTest::tab_reaches_every_control_and_shows_where_it_is() {
    Hall hall("characters");
    QStringList faults;
    for (const QString& name : lab_names()) {
        hall.window.show_lab(name);
        driving::wait_for("the devices", [&] { return !hall.window.devices().listing() && !hall.window.busy(); });
        for (QAbstractButton* fold : driving::all_named<QAbstractButton>(hall.lab(), "More settings"))
            fold->click();
        QWidgetList reached;
        for (driving::press(hall.window, Qt::Key_Tab); !reached.contains(hall.window.focusWidget());) {
            QWidget* control = reached.emplace_back(hall.window.focusWidget());
            const QImage with_focus = control->grab().toImage();
            driving::press(hall.window, Qt::Key_Tab);
            if (control->grab().toImage() == with_focus)
                faults << name + ": no focus shows on " + name_of_control(*control);
        }
        QCOMPARE(hall.window.focusWidget(), reached.front()); // so nothing held it
        for (QWidget* control : hall.window.centralWidget()->findChildren<QWidget*>()) {
            const auto* button = qobject_cast<QAbstractButton*>(control);
            const bool by_arrows = button != nullptr && button->group() != nullptr;
            if (control->isVisible() && control->isEnabled() && (control->focusPolicy() & Qt::TabFocus) != 0 &&
                control->focusProxy() == nullptr && !by_arrows && !reached.contains(control))
                faults << name + ": Tab misses " + name_of_control(*control);
        }
    }
    QVERIFY2(faults.isEmpty(), qPrintable(faults.join("\n")));
}

void HallTest::keys_alone_train_a_net_and_draw_for_it() {
    Hall hall("characters");
    tab_to(hall, "ADALINE");
    hall.press(Qt::Key_Right);
    QCOMPARE(dynamic_cast<RunLab&>(hall.lab()).snapshot()->job().linear().method, Method::perceptron);
    hall.press(Qt::Key_Left);
    run_by_keys(hall);
    tab_to(hall, "Draw");
    hall.press(Qt::Key_Delete);
    for (int row = 0; row < 10; ++row)
        press_all(hall, {Qt::Key_Space, Qt::Key_Down});
    for (int column = 0; column < 7; ++column)
        press_all(hall, {Qt::Key_Space, Qt::Key_Right});
    QVERIFY(window_says(hall, "reads L"));
}

void HallTest::keys_alone_add_a_point_and_move_the_boundary() {
    Hall hall("boundary");
    const auto& lab = dynamic_cast<RunLab&>(hall.lab());
    tab_to(hall, "Layers");
    hall.press(Qt::Key_Left);
    const int points = lab.snapshot()->job().data->rows;
    tab_to(hall, "Plane");
    press_all(hall, {Qt::Key_Up, Qt::Key_Return, Qt::Key_Escape});
    QCOMPARE(lab.snapshot()->job().data->rows, points + 1);
    const Layer start = lab.snapshot()->state().linear().layer;
    run_by_keys(hall);
    QVERIFY(!(lab.snapshot()->state().linear().layer == start));
}

void HallTest::keys_alone_spread_a_gas() {
    Hall hall("gas");
    tab_to(hall, "Points");
    hall.press(Qt::Key_Down);
    type_by_keys(hall, "Neurons", "40");
    hall.press(Qt::Key_Tab);
    QCOMPARE(hall.window.focusWidget()->accessibleName(), "Neurons"); // the slider: Tab goes on from the field
    run_by_keys(hall);
    QCOMPARE(dynamic_cast<RunLab&>(hall.lab()).snapshot()->state().gas().neurons(), 40);
    QVERIFY(hall.lab().status().contains("0 dead neurons"));
}

void HallTest::keys_alone_write_a_digit_for_the_cnn() {
    Hall hall("cnn");
    QVERIFY(!window_says(hall, "reads 1"));
    tab_to(hall, "Drawing pad");
    press_all(hall, {Qt::Key_Delete, Qt::Key_Space});
    for (int stroke = 0; stroke < 12; ++stroke)
        driving::press(hall.window, Qt::Key_Down);
    hall.press(Qt::Key_Space);
    QVERIFY(window_says(hall, "reads 1"));
}

void HallTest::keys_alone_start_and_stop_a_measurement() {
    Hall hall("speed");
    driving::wait_for("the devices", [&] { return !hall.window.devices().listing() && !hall.window.busy(); });
    const auto& work = tab_to<QComboBox>(hall, "Work");
    const int before = work.currentIndex();
    press_all(hall, {Qt::Key_Down, Qt::Key_Escape});
    QCOMPARE(work.currentIndex(), before + 1);
    driving::press(hall.window, Qt::Key_Space);
    QTRY_VERIFY(hall.window.devices().timing());
    hall.press(Qt::Key_Space);
    QVERIFY(!hall.window.devices().timing());
}

} // namespace neurarium
