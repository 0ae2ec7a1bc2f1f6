#include "tests/ui/hall/hall_test.h"
#include "ui/views/lines.h"
#include "ui/views/parts.h"

#include <QMenuBar>
#include <QScreen>
#include <QToolButton>

namespace neurarium {
namespace {

QList<QRect> places_of(const QList<Card*>& cards) {
    QList<QRect> places;
    for (const Card* card : cards)
        places << QRect(card->mapTo(card->window(), QPoint()), card->size());
    return places;
}

} // namespace

void HallTest::presenting_enlarges_type_and_lines_until_escape() {
    Hall hall("gas");
    Look kept;
    connect(&hall.window, &MainWindow::look_chosen, this, [&](const Look& look) { kept = look; });
    hall.press(Qt::Key_F5);
    QVERIFY(hall.window.isFullScreen() && !hall.window.menuBar()->isVisible());
    QCOMPARE(em(), 17);
    QVERIFY(line_width() > 1.4 * em() / 14);
    hall.press(Qt::Key_Plus, Qt::ControlModifier);
    hall.press(Qt::Key_T, Qt::ControlModifier);
    QVERIFY(current_look() == (Look{true, 19}));
    QVERIFY(kept == (Look{true, 14})); // the hall's zoom is not for the desk
    hall.press(Qt::Key_Escape);
    QVERIFY(!hall.window.isFullScreen() && current_look() == (Look{true, 14}));
    QCOMPARE(line_width(), 1.0);
}

void HallTest::a_blank_screen_ends_at_any_key_which_does_nothing_else() {
    Hall hall("gas");
    const auto blank = [&] { return hall.window.grab().toImage().pixelColor(600, 400) == Qt::black; };
    hall.press(Qt::Key_B);
    QVERIFY(!blank()); // only while presenting
    hall.press(Qt::Key_F11);
    for (const Qt::Key key : {Qt::Key_B, Qt::Key_Period}) {
        hall.press(key);
        QVERIFY(blank());
        hall.press(key == Qt::Key_B ? Qt::Key_Right : key);
        QVERIFY(!blank());
    }
    QCOMPARE(hall.step(), 0);
    hall.press(Qt::Key_Right);
    QCOMPARE(hall.step(), 1);
}

void HallTest::the_window_moves_to_a_screen_of_another_scale_and_stays_sharp() {
    Hall hall("gas");
    const auto icon_pixels = [&] {
        return driving::named<QToolButton>(hall.window, "Gas").icon().availableSizes().at(0).width();
    };
    QTRY_COMPARE(icon_pixels(), em(1.75));
    const QImage coarse = hall.card("Neurons").grab().toImage(); // which leaves the points cached at this scale

    hall.press(Qt::Key_M, Qt::ControlModifier);
    QTRY_COMPARE(hall.window.screen()->name(), "hall");
    QCOMPARE(hall.window.devicePixelRatioF(), 2.0);
    QTRY_COMPARE(icon_pixels(), 2 * em(1.75));
    // In a picture that was only stretched, each pixel would have a twin.
    const QImage fine = hall.card("Neurons").grab().toImage();
    QCOMPARE(fine.size(), 2 * coarse.size());
    int single = 0;
    int twins = 0;
    for (int y = fine.height() / 4; y < fine.height() * 3 / 4; y += 3)
        for (int x = fine.width() / 8 * 2; x < fine.width() * 3 / 4; x += 2)
            if (fine.pixelColor(x, y) != theme().card && fine.pixelColor(x, y).red() > 170) // points, not neurons
                ++(fine.pixel(x, y) == fine.pixel(x + 1, y) || fine.pixel(x, y) == fine.pixel(x - 1, y) ? twins
                                                                                                        : single);
    QVERIFY(single > twins);

    hall.press(Qt::Key_F11);
    QCOMPARE(em(), 21);
    hall.press(Qt::Key_M, Qt::ControlModifier);
    QTRY_COMPARE(em(), 17);
    QVERIFY(hall.window.isFullScreen());
    QCOMPARE(hall.window.geometry(), QRect(0, 0, 1600, 900));
    QCOMPARE(icon_pixels(), em(1.75));
}

void HallTest::an_enlarged_card_fills_the_window_and_stays_live() {
    Hall hall("gas");
    Card& card = hall.card("Error");
    driving::click(card, "Enlarge");
    QCOMPARE(hall.cards_in_sight(), QList{&card});
    QTRY_VERIFY(card.width() > 0.95 * hall.window.width() && card.height() > 0.7 * hall.window.height());
    QVERIFY(em() > 14);
    const QImage before = card.grab().toImage();
    hall.train();
    QVERIFY(card.grab().toImage() != before);
    hall.press(Qt::Key_Escape);
    QCOMPARE(hall.cards_in_sight().size(), 3);
    QCOMPARE(em(), 14);

    driving::named<QToolButton>(card, "Menu of the card Error").setFocus();
    hall.press(Qt::Key_E, Qt::ControlModifier);
    QCOMPARE(hall.cards_in_sight(), QList{&card});
}

void HallTest::the_clicker_goes_through_every_card_and_leaves_the_lab_as_it_was() {
    Hall hall("boundary");
    const QList<Card*> cards = hall.cards_in_sight();
    const QList<QRect> places = places_of(cards);
    QStringList seen;
    for (qsizetype turn = 0; turn < cards.size(); ++turn) {
        hall.press(Qt::Key_PageDown);
        QCOMPARE(hall.cards_in_sight().size(), 1);
        seen << hall.cards_in_sight().front()->title();
    }
    QCOMPARE(seen, (QStringList{"Plane", "Network", "Error", "Next step"}));
    hall.press(Qt::Key_PageUp);
    QCOMPARE(hall.cards_in_sight().front()->title(), "Error");
    hall.press(Qt::Key_Escape);
    QTRY_COMPARE(places_of(cards), places);
}

void HallTest::a_card_goes_back_when_the_lab_is_left() {
    Hall hall("gas");
    hall.press(Qt::Key_PageUp);
    hall.press(Qt::Key_2, Qt::ControlModifier);
    QTRY_COMPARE(em(), 14);
    driving::click(hall.window, "Gas");
    QCOMPARE(hall.cards_in_sight().size(), 3);
}

} // namespace neurarium
