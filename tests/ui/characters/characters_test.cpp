#include "tests/ui/characters/bench.h"

#include "core/files/character_set.h"
#include "core/files/registry.h"
#include "core/files/saving.h"
#include "core/models/model.h"
#include "ui/charts/curve_chart.h"
#include "ui/labs/auto_pace.h"
#include "ui/labs/characters/draw_panel.h"
#include "ui/labs/characters/example_list.h"

#include <QPainter>
#include <QTemporaryDir>
#include <QUndoStack>

using namespace neurarium;
using driving::named;

#define VERIFY_HAS(text, part) QVERIFY2((text).contains(part), qPrintable(text))

class CharactersTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        apply_look({});
    }

    void a_small_drawing_is_read_stroke_by_stroke_once_fitted() {
        CharactersBench bench;
        QCOMPARE(bench.set().name, "sketches-7x11");
        bench.stroke({{2, 2}, {2, 3}});
        QCOMPARE(bench.view("Weights").current_cell(), 0); // an untrained net's guess is not worth turning to
        bench.train();
        bench.click("Clear");
        VERIFY_HAS(bench.words("Outputs"), "Draw something");
        bench.stroke({{3, 4}, {3, 10}});
        VERIFY_HAS(bench.words("Outputs"), "It reads I");
        bench.stroke({{3, 10}, {6, 10}});
        VERIFY_HAS(bench.words("Outputs"), "It reads L");
        bench.stroke({{3, 4}, {6, 4}});
        bench.stroke({{3, 7}, {5, 7}});
        VERIFY_HAS(bench.words("Outputs"), "It reads E");
        bench.click("Fit to grid");
        QVERIFY(!bench.words("Outputs").contains("It reads E"));
    }

    void the_mouse_inks_erases_and_undoes() {
        CharactersBench bench("A and B");
        bench.click("Clear");
        bench.stroke({{0, 0}, {2, 2}, {4, 2}});
        QCOMPARE(bench.grid().pixels(), pixels_from("#.... .#... ..###"));
        bench.stroke({{1, 1}});
        bench.stroke({{3, 2}, {4, 2}}, Qt::RightButton);
        QCOMPARE(bench.grid().pixels(), pixels_from("#.... ..... ..#.."));
        bench.pick("More", {"Invert"});
        QCOMPARE(bench.grid().pixels(), pixels_from(".#### ##### ##.##"));
        bench.lab.undo_stack()->undo();
        bench.lab.undo_stack()->undo();
        QCOMPARE(bench.grid().pixels(), pixels_from("#.... ..... ..###"));
        QVERIFY(bench.lab.unsaved_edits().isEmpty());
    }

    void a_focused_grid_takes_the_arrows_and_space() {
        CharactersBench bench("A and B");
        bench.grid().setFocus();
        for (const Qt::Key key : {Qt::Key_Delete, Qt::Key_Space, Qt::Key_Right, Qt::Key_Down, Qt::Key_Space})
            driving::press(bench.lab, key);
        driving::press(bench.lab, Qt::Key_Right, Qt::ShiftModifier);
        bench.settle();
        QCOMPARE(bench.grid().pixels(), pixels_from(".#... ..#.. ....."));
        QCOMPARE(bench.lab.snapshot()->step, 0);
    }

    void worked_examples_show_their_numbers_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<QStringList>("steps");
        QTest::newRow("and") << "Perceptron: AND"
                             << QStringList{"(1, 1)\nnew b 0 + 1 = 1", "(0, 2)\nnew b 1 − 1 = 0",
                                            "(1, 1)\nnew b 0 − 1 = −1", "leave it"};
        QTest::newRow("two") << "Perceptron: two"
                             << QStringList{"(−0.5, 0, 0.5)\nnew b 0.5 − 1 = −0.5",
                                            "(0.5, 1, −0.5)\nnew b −0.5 + 1 = 0.5",
                                            "(−0.5, 2, 0.5)\nnew b 0.5 − 1 = −0.5"};
        QTest::newRow("adaline") << "ADALINE: two"
                                 << QStringList{"(−0.4, 0.4, 0.4)", "(0.16, 0.96, −0.16)", "(0.016, 1.104, −0.016)"};
    }
    void worked_examples_show_their_numbers() {
        QFETCH(QString, example);
        QFETCH(QStringList, steps);
        CharactersBench bench(example);
        for (const QString& numbers : steps) {
            VERIFY_HAS(bench.words("Next step"), numbers);
            bench.click("Step");
        }
    }

    void worked_examples_show_their_limits() {
        CharactersBench bench;
        for (const auto& [example, limit] : {std::pair{"Perceptron: AND on 0/1", "(2, 3), with bias −4"},
                                             {"ADALINE: two", "(0, 1, 0)"},
                                             {"ADALINE: AND in", "(0.5, 0.5), with bias −0.5"},
                                             {"ADALINE: AND on 0/1", "(1, 1), with bias −1.5"}}) {
            bench.choose("Set or worked example", example);
            bench.train();
            VERIFY_HAS(bench.words("Next step"), limit);
        }
    }

    void the_circuit_reads_only_perfect_letters() {
        CharactersBench bench("A/B circuit");
        VERIFY_HAS(bench.words("Outputs"), "Strictly A");
        VERIFY_HAS(bench.words("Truth table"), "1 0 A 1\n0 1 B 1\n0 0 unrecognised 0\n1 1 unrecognised 0");
        bench.click_cell("Draw", 0);
        VERIFY_HAS(bench.words("Outputs"), "It reads A. Strictly unrecognised: none fired");
    }

    void steps_go_by_sample_or_to_the_end_of_an_epoch_and_back() {
        CharactersBench bench("16 letters");
        bench.click("Step");
        bench.click("Epoch");
        bench.click("Step");
        const Layer after_one_epoch = bench.layer();
        VERIFY_HAS(bench.lab.status(), "Epoch 1 · step 16");
        bench.click("Step");
        bench.click("Back");
        QCOMPARE(bench.layer(), after_one_epoch);
    }

    void weights_typed_before_the_first_step_are_the_start() {
        CharactersBench bench("AND with given");
        bench.click("Neuron");
        bench.type("Bias", "-0,5");
        VERIFY_HAS(bench.words("Truth table"), "(1, 0) 0.5 +1 wrong");
        bench.click_cell("Weights w", 1);
        bench.type("Weight", "3");
        for (const char* nonsense : {"nan", "1e30"}) {
            bench.type("Weight", nonsense);
            VERIFY_HAS(bench.lab.banner()->message(), "from −1,000,000 to 1,000,000");
            bench.lab.banner()->hide();
        }
        bench.click("Step");
        bench.type("Weight", "7");
        QCOMPARE(bench.layer().weights[1], 7);
        bench.lab.undo_stack()->undo();
        bench.settle();
        QCOMPARE(bench.layer().weights[1], 3);
        bench.train();
        bench.click("Restart");
        QCOMPARE(bench.layer(), (Layer{2, 1, {1, 3}, {-0.5}}));
    }

    void both_rules_start_alike_and_keep_in_step() {
        CharactersBench bench("16 letters");
        bench.click("Both side by side");
        QCOMPARE(bench.lab.snapshot()->tracks.at(1).state.linear().layer, bench.layer());
        bench.click("Step");
        QCOMPARE(bench.lab.snapshot()->tracks.at(1).state.step, 1);
        bench.train();
        VERIFY_HAS(bench.words("Outputs"), "ADALINE reads A");
        VERIFY_HAS(bench.words("Second outputs"), "Perceptron reads A");
        QCOMPARE(named<CurveChart>(bench.lab, "Error").lines().size(), 2);
    }

    void the_multi_layer_net_reads_and_shows_its_hidden_neurons() {
        CharactersBench bench("16 letters");
        bench.click("MLP");
        bench.type("Hidden layers", "12");
        bench.train();
        QVERIFY(bench.lab.status().contains("16 of 16 correct"));
        QVERIFY(bench.words("Outputs").startsWith("It reads A. Its strongest output is"));
        bench.click("Back");
        QVERIFY(bench.words("Next step").contains("softmax"));
        bench.click_cell("Weights", 11);
        QVERIFY(bench.says("neuron h12"));
        QVERIFY(bench.words("Next step").contains("ReLU"));
        bench.click("Neuron");
        bench.type("Bias", "3");
        QCOMPARE(bench.lab.snapshot()->state().mlp().layers[0].bias[11], 3.F);
        bench.click("Perceptron");
        QCOMPARE(bench.lab.snapshot()->job().linear().method, Method::perceptron);
    }

    void a_pinned_run_stays_for_comparison() {
        CharactersBench bench("10 digits");
        bench.train();
        const auto& chart = named<CurveChart>(bench.lab, "Error");
        const QList<QPointF> first = chart.lines().at(0).points;
        bench.click("Pin this run");
        bench.click("Perceptron");
        bench.train();
        QCOMPARE(chart.lines().at(1).points, first);
        QVERIFY(bench.says("Perceptron: corrections · ADALINE: ½Σ"));
        bench.choose("Set or worked example", "16 letters");
        VERIFY_HAS(chart.lines().at(1).name, "digits-5x7: ADALINE");
        bench.click("Unpin");
        QCOMPARE(chart.lines().size(), 1);
    }

    void past_epochs_keep_their_place_when_the_set_grows() {
        CharactersBench bench("10 digits");
        for (const char* button : {"Epoch", "Step", "Step", "Set"})
            bench.click(button);
        bench.pick("Examples", {"Add noisy copies"});
        bench.click("Step");
        VERIFY_HAS(bench.lab.status(), "Epoch 3 · step 40");
        const QList<QPointF> points = named<CurveChart>(bench.lab, "Error").lines().at(0).points;
        QVERIFY(std::ranges::equal(points, std::array{1, 2, 3}, {}, &QPointF::x));
    }

    void the_pace_suits_the_first_epochs_and_then_quickens() {
        CharactersBench bench;
        bench.click("Both side by side");
        const auto [adaline, perceptron] = std::pair(bench.lab.snapshot()->job(), bench.lab.snapshot()->tracks[1].job);
        for (const AutoPace& pace : {AutoPace({adaline, perceptron}), AutoPace({perceptron})}) {
            QVERIFY(pace.at(0) < 4 * adaline.data->rows);
            QVERIFY(pace.at(2'000'000) > pace.at(0));
        }
    }

    void a_rule_that_has_stopped_shows_no_next_step() {
        CharactersBench bench("A and B");
        for (const char* button : {"Both side by side", "Epoch", "Step", "Step", "Step", "Step"})
            bench.click(button);
        VERIFY_HAS(bench.words("Next step"), "t − sum");
        QTest::mouseClick(driving::all_named<QPushButton>(bench.lab, "Perceptron").back(), Qt::LeftButton);
        bench.settle();
        VERIFY_HAS(bench.words("Next step"), "Perceptron stopped after");
    }

    void the_next_step_stays_whole_and_legible_in_a_small_window() {
        CharactersBench bench;
        driving::open(bench.lab, {931, 744}); // what 1024 × 768 leaves to a lab
        for (const char* set : {"Sketches", "ADALINE: two", "ADALINE: the classic", "ADALINE: AND in"}) {
            bench.choose("Set or worked example", set);
            for (int step = 0; step < 3; ++step)
                bench.click("Step");
            const auto& view = named<TextTable>(bench.lab, "Next step");
            const Typeset table = typeset(view.text(), view.size());
            QVERIFY2(table.size >= 10 && !table.abridged, set);
        }
    }

    void blowing_up_is_explained_and_can_be_rewound() {
        CharactersBench bench("16 letters");
        bench.click("Epoch");
        bench.click("Step");
        QVERIFY(bench.says("Stable below 0.0256"));
        bench.type("Learning rate η", "0.5");
        bench.train();
        QCOMPARE(bench.lab.snapshot()->state().stopped, Stop::diverged);
        QVERIFY(bench.says("past the stability bound"));
        bench.click("Rewind with a safe rate");
        QCOMPARE(bench.lab.snapshot()->state().stopped, Stop::converged);
        QCOMPARE(bench.lab.snapshot()->edit_steps.back(), 16);
    }

    void xor_ends_with_the_reason() {
        CharactersBench bench("XOR");
        bench.train();
        VERIFY_HAS(bench.words("Next step"), "not linearly separable");
    }

    void a_confusion_cell_opens_its_examples() {
        CharactersBench bench;
        bench.train();
        bench.click("Confusion");
        VERIFY_HAS(named<CellView>(bench.lab, "Confusion").accessibleDescription(), "Commonest mistakes");
        const int q_as_o = ('Q' - 'A') * 26 + 'O' - 'A';
        bench.click_cell("Confusion", q_as_o);
        auto& list = named<ExampleList>(bench.lab, "Examples of the set");
        QVERIFY(!list.shown_rows().empty());
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(list.model()->index(0, 0)).center());
        const Dataset set = bench.set();
        QCOMPARE(set.labels[list.shown_rows()[0]], 'Q' - 'A');
        QVERIFY(std::ranges::equal(bench.grid().pixels(), set.row(list.shown_rows()[0])));
    }

    void classes_are_added_renamed_and_deleted_without_losing_what_was_learnt() {
        CharactersBench bench("A and B");
        bench.train();
        const Layer learnt = bench.layer();
        bench.pick("More", {"Invert"});
        bench.pick("More", {"Add to set", "New class"});
        bench.answer({{"Name", "<b>C&"}});
        bench.click("Set");
        bench.choose("Class", "A");
        bench.choose("Class", "B");
        bench.pick("Classes", {"Rename B"});
        bench.answer({{"Name", "Bee"}});
        QCOMPARE(bench.set().classes, (std::vector<std::string>{"A", "Bee", "<b>C&"}));
        QVERIFY(std::ranges::equal(bench.layer().row(1), learnt.row(1)));
        bench.pick("Classes", {"Delete Bee"});
        bench.train();
        VERIFY_HAS(bench.words("Outputs"), "It reads <b>C&");
        bench.lab.undo_stack()->undo();
        bench.settle();
        QCOMPARE(bench.set().classes.size(), 3);
    }

    void the_set_can_change_while_training() {
        CharactersBench bench("16 letters");
        driving::click(bench.lab, "Run");
        driving::wait_for("a step", [&] { return bench.lab.snapshot()->step > 0; });
        bench.pick("More", {"Add to set", "B"});
        driving::wait_for("the new example", [&] { return bench.set().rows == 17; });
        QCOMPARE(bench.lab.snapshot()->activity, Activity::running);
        QVERIFY(bench.lab.snapshot()->edit_steps.at(0) > 0);
    }

    void history_shows_the_net_as_it_was_and_restart_keeps_the_edits() {
        CharactersBench bench("A and B");
        bench.click("Step");
        bench.click("Step");
        bench.pick("More", {"Add to set", "New class"});
        bench.answer({{"Name", "C"}});
        bench.click("Step");
        const Layer latest = bench.layer();
        bench.click("Back");
        bench.click("Back");
        QCOMPARE(bench.set().classes.size(), 2);
        bench.click("Step");
        bench.click("Step");
        QCOMPARE(bench.layer(), latest);
        bench.click("Back");
        bench.click("Back");
        bench.click("Restart");
        QCOMPARE(bench.set().classes.size(), 3);
    }

    void a_change_in_the_past_keeps_later_edits_of_the_set() {
        const QTemporaryDir folder;
        CharactersBench bench("A and B");
        for (const char* button : {"Step", "Step", "Step", "Step"})
            bench.click(button);
        const auto add_class_and_go_back = [&](const QString& name) {
            bench.pick("More", {"Add to set", "New class"});
            bench.answer({{"Name", name}});
            bench.click("Back");
        };
        add_class_and_go_back("C");
        bench.click("Set");
        QVERIFY(bench.set().rows == 2 && bench.says("3 examples of 3 classes") && bench.says("before your last edit"));
        bench.export_to("Character set", folder.filePath("mine.characters"));
        QCOMPARE(read_data(folder.filePath("mine.characters").toStdString(), {}).rows, 3);
        bench.pick("More", {"Add to set", "C"});
        QCOMPARE(bench.set().labels, (std::vector{0, 1, 2, 2}));
        add_class_and_go_back("D");
        bench.type("Learning rate η", "0.01");
        QVERIFY(bench.set().classes.size() == 4 && bench.lab.snapshot()->job().linear().rate == 0.01);
        add_class_and_go_back("E");
        bench.click("Neuron");
        bench.type("Bias", "7");
        QVERIFY(bench.set().classes.size() == 5 && std::ranges::count(bench.layer().bias, 7) == 1);
    }

    void an_edited_set_outlives_a_switch_and_is_saved_and_opened_whole() {
        const QTemporaryDir folder;
        CharactersBench bench("10 digits");
        bench.click("Set");
        bench.pick("Examples", {"Add noisy copies"});
        bench.pick("Whole set", {"Grid size"});
        bench.answer({{"Width", "64"}, {"Height", "64"}});
        const Dataset edited = bench.set();
        QCOMPARE(edited.values.size(), 20 * 64 * 64);
        bench.choose("Set or worked example", "XOR");
        VERIFY_HAS(bench.lab.unsaved_edits(), "10 digits, edited");
        bench.lab.undo_stack()->undo();
        bench.settle();
        bench.export_to("Character set", folder.filePath("mine.characters"));
        QVERIFY(bench.lab.unsaved_edits().isEmpty());
        bench.choose("Set or worked example", "XOR");
        bench.open_path(folder.filePath("mine.characters"));
        QCOMPARE(bench.set().values, edited.values);
        QCOMPARE(bench.set().labels, edited.labels);
        bench.click("Step");
        bench.export_to("Trained model", folder.filePath("model.json"));
        QCOMPARE(load_model(folder.filePath("model.json").toStdString()).layers.at(0), bench.layer());
    }

    void pictures_are_learnt_read_and_exported_with_one_preparation() {
        QTemporaryDir folder;
        const auto photo = [&](const QString& name, QRect place) {
            QImage image(200, 160, QImage::Format_RGB32);
            QPainter painter(&image);
            QLinearGradient light(0, 0, 200, 160);
            light.setStops({{0, QColor(210, 205, 195)}, {1, QColor(120, 115, 110)}});
            painter.fillRect(image.rect(), light);
            painter.setPen(QPen(Qt::darkBlue, 3));
            if (name.contains('O'))
                painter.drawEllipse(place);
            else
                painter.drawLines(QList{place.topLeft(), place.bottomRight(), place.topRight(), place.bottomLeft()});
            painter.end();
            QDir(folder.path()).mkpath("set");
            image.save(folder.filePath(name));
            return name;
        };
        photo("set/O.png", {20, 20, 50, 60});
        photo("set/X.png", {90, 40, 80, 100});
        CharactersBench bench("A and B");
        bench.open_path(folder.filePath("set"));
        bench.lab.run_to_end();
        bench.settle();
        bench.export_to("Trained model", folder.filePath("model.json"));
        const Layout layout = load_model(folder.filePath("model.json").toStdString()).layout;
        QCOMPARE(layout.preparation.placing, Placing::centred);
        for (const auto& [name, place] : {std::pair("X", QRect(20, 90, 40, 50)), {"O", QRect(100, 20, 85, 110)}}) {
            const QString path = folder.filePath(photo(name + QString(".png"), place));
            bench.open_path(path);
            QCOMPARE(bench.lab.findChild<DrawPanel*>()->input(paper),
                     read_data(path.toStdString(), {.use = Use::classifying, .layout = layout}).values);
            VERIFY_HAS(bench.words("Outputs"), QString("It reads ") + name);
        }
        bench.click("Clear");
        bench.stroke({{0, 0}, {6, 6}});
        bench.stroke({{6, 0}, {0, 6}});
        VERIFY_HAS(bench.words("Outputs"), "It reads X");
    }

    void a_new_set_refuses_repeated_names() {
        CharactersBench bench("A and B");
        bench.click("Set");
        bench.pick("Whole set", {"New"});
        bench.answer({{"Classes, with spaces between", "x x"}});
        VERIFY_HAS(bench.lab.banner()->message(), "already a class called x");
        bench.pick("Whole set", {"New"});
        bench.answer({{"Classes, with spaces between", "x, o"}, {"Width", "3"}, {"Height", "3"}});
        QCOMPARE(bench.shape(), (GridSize{3, 3}));
        QCOMPARE(bench.set().classes, (std::vector<std::string>{"x", "o"}));
    }

    void files_become_a_drawing_a_set_or_a_message() {
        const QTemporaryDir folder;
        const auto file = [&](const QString& name, std::string_view text) {
            save_file(folder.filePath(name).toStdString(), text);
            return folder.filePath(name);
        };
        CharactersBench bench("A and B");
        bench.open_path(file("one.txt", "#####\n#...#\n#####\n"));
        QCOMPARE(bench.grid().pixels(), pixels_from("##### #...# #####"));
        bench.open_path(folder.filePath("absent.csv"));
        VERIFY_HAS(bench.lab.banner()->message(), "absent.csv");
        bench.open_path(file("sizes.csv", "1.5,2,cat\n3,4.5,dog\n"));
        VERIFY_HAS(bench.lab.banner()->message(), "measurements");
        QCOMPARE(bench.set().name, "ab-5x3");
        bench.open_path(file("rows.csv", "1,1,1,0,0,0,0,0,0,1,0\n1,0,0,1,0,0,1,0,0,0,1\n"));
        bench.click("Give the size…");
        for (const char* wrong : {"2", "9"}) {
            bench.answer({{"Width", wrong}, {"Height", "2"}});
            bench.click("Give another size…");
        }
        bench.answer({{"Width", "3"}, {"Height", "3"}});
        QCOMPARE(bench.set().values, pixels_from("### ... ... #.. #.. #.."));
        QCOMPARE(bench.set().labels, (std::vector{0, 1}));

        QVERIFY(QDir(folder.path()).mkdir("grids"));
        file("grids/x_1.txt", "#.#\n.#.\n#.#\n");
        file("grids/o_1.txt", "###\n#.#\n###\n");
        bench.click("Set");
        bench.pick("Whole set", {"Open folder"});
        driving::answer_dialog(bench.lab, folder.filePath("grids"));
        QCOMPARE(bench.set().classes, (std::vector<std::string>{"o", "x"}));
    }

    void every_view_paints_every_set() {
        CharactersBench bench;
        QTest::mouseClick(driving::all_named<QPushButton>(bench.lab, "Noise").back(), Qt::LeftButton);
        const auto& list = named<QComboBox>(bench.lab, "Set or worked example");
        for (int index = 0; index < list.count(); ++index) {
            if (list.itemText(index).isEmpty())
                continue;
            bench.choose("Set or worked example", list.itemText(index));
            bench.click(std::array{"Perceptron", "Both side by side", "MLP"}.at(index % 3));
            bench.click("Step");
            for (const char* tab : {"Weights", "Network", "Neuron", "Confusion", "Set"}) {
                bench.click(tab);
                bench.lab.repaint();
            }
            QVERIFY2(!bench.words("Outputs").isEmpty() && bench.lab.snapshot()->step == 1,
                     qPrintable(list.itemText(index)));
        }
    }
};

QTEST_MAIN(CharactersTest)
#include "characters_test.moc"
