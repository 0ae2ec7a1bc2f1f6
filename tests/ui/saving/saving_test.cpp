// Saving, opening and recovering each lab's work, through the whole window.
#include "core/experiments/experiment_file.h"
#include "core/files/classifying.h"
#include "tests/ui/driving.h"
#include "ui/labs/boundary/plane_view.h"
#include "ui/labs/run_lab.h"
#include "ui/shell/file_menu.h"
#include "ui/shell/main_window.h"
#include "ui/shell/recent_files.h"
#include "ui/views/banner.h"

#include <QLabel>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTextDocument>

using namespace neurarium;
using namespace neurarium::driving;

class SavingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<MainWindow> window_;
    std::optional<QTemporaryDir> folder_;

    RunLab& lab() const { return dynamic_cast<RunLab&>(window_->lab()); }
    QString path(const QString& name) const { return folder_->filePath(name); }
    QStringList spare_copies() const { return QDir(path("user/unsaved")).entryList({"*.neurarium"}); }

    void start(const QString& lab_name, DeviceKind device = DeviceKind::simd) {
        window_ = std::make_unique<MainWindow>(DeviceSpec{.kind = device}, lab_name);
        open(*window_);
        settle(*window_);
    }
    QByteArray contents(const QString& name) const {
        QFile file(path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
    void open_file(const QString& name, const QByteArray& text = {}) const {
        if (QFile file(path(name)); !text.isEmpty())
            require(file.open(QIODevice::WriteOnly) && file.write(text) == text.size(), "to write " + name);
        window_->open_file(path(name));
        settle(*window_);
    }
    void save_as(const QString& name) const {
        press(*window_, Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        answer_dialog(*window_, path(name));
        require(!lab().banner()->trouble(), "no trouble, but: " + lab().banner()->message());
    }
    void act(const QString& button) const {
        click(*window_, button);
        settle(*window_);
    }
    void steps(int count) const {
        for (int step = 0; step < count; ++step)
            act("Step");
    }
    void tap(const QString& view) const {
        QTest::mouseClick(&named<QWidget>(lab(), view), Qt::LeftButton);
        settle(*window_);
    }
    void pick(QMenu& menu, const QString& entry) const {
        emit menu.aboutToShow();
        const QList<QAction*> actions = menu.actions();
        const auto found = std::ranges::find_if(actions, [&](QAction* each) { return each->text().contains(entry); });
        require(found != actions.end(), "the menu entry " + entry);
        (*found)->trigger();
        settle(*window_);
    }
    /// As a user would, with something that only a file can keep.
    void edit(const QString& lab_name) const {
        if (lab_name == "characters") {
            tap("Draw");
            pick(*named<QPushButton>(lab(), "More").menu()->findChild<QMenu*>(), "B");
        } else if (lab_name == "boundary") {
            auto& plane = named<PlaneView>(lab(), "Plane");
            QTest::mouseClick(&plane, Qt::LeftButton, {}, QPoint(plane.width() / 2, 8));
        } else if (lab_name == "gas") {
            act("Spray can");
            tap("Neurons and points");
        } else {
            tap("Drawing pad");
            pick(*named<QPushButton>(lab(), "Keep").menu(), "7");
        }
        settle(*window_);
        require(!lab().unsaved_edits().isEmpty(), "unsaved edits");
    }

private slots:
    void initTestCase() {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        apply_look({});
    }
    void init() { folder_.emplace(); }
    void cleanup() { window_.reset(); }

    void each_lab_reopens_as_it_was_on_another_device_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"characters", "boundary", "gas", "cnn"})
            QTest::newRow(name) << name;
    }
    void each_lab_reopens_as_it_was_on_another_device() {
        QFETCH(const QString, name);
        start(name);
        const State first = lab().snapshot()->state();
        steps(2);
        edit(name);
        steps(2);
        if (name == "characters" || name == "boundary") {
            act("Mistakes");
            if (name == "boundary")
                act("More settings");
            act("Pin this run");
        }
        act("Back");
        const Snapshot saved = *lab().snapshot();
        QVERIFY(window_->isWindowModified());
        save_as("rate 0.5");
        QVERIFY(!window_->isWindowModified() && window_->windowTitle().startsWith("rate 0.5.neurarium"));

        start("devices", DeviceKind::serial);
        open_file("rate 0.5.neurarium");
        QCOMPARE(lab().banner()->message(), "");
        QVERIFY(lab().snapshot()->state() == saved.state() && lab().snapshot()->job().settings == saved.job().settings);
        QVERIFY(lab().snapshot()->job().data->values == saved.job().data->values);
        QCOMPARE(lab().snapshot()->edit_steps, saved.edit_steps);
        QVERIFY(!window_->isWindowModified());
        save_as("again.neurarium");
        QCOMPARE(contents("again.neurarium"), contents("rate 0.5.neurarium"));

        lab().seek(0);
        settle(*window_);
        QVERIFY(lab().snapshot()->state() == first && !window_->isWindowModified());
        steps(1);
        QVERIFY(lab().snapshot()->approximate);
        steps(4);
        QVERIFY(window_->isWindowModified());
    }

    void unsaved_work_is_asked_about_and_a_failed_open_changes_nothing() {
        start("characters");
        edit("characters");
        const Track before = lab().snapshot()->tracks.front();
        open_file("bad.neurarium", R"({"lab": "gas", "settings": {"neurons": 0}})");
        QVERIFY(lab().banner()->message().contains("bad.neurarium"));
        open_file("xor.neurarium", R"({"lab": "characters", "data": "builtin:xor", "step": 3})");
        QVERIFY(lab().banner()->message().contains("not saved"));
        QVERIFY(lab().snapshot()->tracks.front() == before && window_->isWindowModified());

        click(*window_, "Save…");
        answer_dialog(*window_, path("mine"));
        QVERIFY(contents("mine.neurarium").contains("Sketches, edited"));
        QCOMPARE(named<QComboBox>(lab(), "Set or worked example").currentText(), "XOR");
        QCOMPARE(lab().snapshot()->step, 3);
        QVERIFY(!window_->isWindowModified());

        steps(1);
        press(*window_, Qt::Key_S, Qt::ControlModifier);
        window_->close(); // which waits for the file
        wait_for("the window to close", [this] { return !window_->isVisible(); });
        QCOMPARE(load_experiment(path("xor.neurarium").toStdString()).run.step, 4);
    }

    void the_speed_labs_settings_are_saved_too() {
        start("devices");
        open_file("race.neurarium", R"({"lab": "speed", "settings": {"work": "gas", "size": 1234}})");
        press(*window_, Qt::Key_S, Qt::ControlModifier);
        settle(*window_);
        const ViewChoices saved = load_experiment(path("race.neurarium").toStdString()).speed_settings;
        QVERIFY(saved.text("work") == "gas" && saved.whole("size", 0, 0, 9999) == 1234 && saved.has("repeats"));
    }

    void quitting_asks_about_each_lab_in_turn() {
        start("boundary");
        edit("boundary");
        window_->show_lab("characters");
        settle(*window_);
        edit("characters");
        window_->close();
        click(*window_, "Quit without saving");
        QVERIFY(window_->isVisible() && lab().banner()->message().contains("Sketches"));
        click(*window_, "Quit without saving");
        QVERIFY(!window_->isVisible());
    }

    void drawings_outlive_a_window_that_never_closed_and_no_other_window_takes_them() {
        start("characters");
        window_->files().use_folder(path("user"));
        QVERIFY(!QFile::exists(path("user")));
        edit("characters");
        const std::vector<float> drawn = lab().snapshot()->job().data->values;
        wait_for("a spare copy", [this] { return spare_copies().size() == 1; });

        std::unique_ptr<MainWindow> first = std::move(window_);
        start("gas");
        window_->files().use_folder(path("user"));
        QCOMPARE(lab().banner()->message(), "");
        QVERIFY(window_->close());
        first.reset();

        start("gas");
        window_->files().use_folder(path("user"));
        act("Recover");
        QVERIFY(lab().snapshot()->job().data->values == drawn && window_->isWindowModified());
        QCOMPARE(spare_copies().size(), 1);
        save_as("kept");
        QCOMPARE(QDir(path("user/unsaved")).entryList(QDir::Files), QStringList());
    }

    void markup_stays_text_and_recent_files_are_remembered() {
        const QString name = "<b>a&b [*].neurarium";
        start("gas");
        window_->files().use_folder(path("user"));
        open_file(name,
                  R"({"lab": "boundary", "step": 9, "settings": {"method": "adaline"}, "data": {"title": "<i>mine</i>",
            "plane": {"axes": [{"name": "<u>x"}, {"name": "<u>y"}], "classes": ["<h1>A", "<img src=x>"],
                      "points": [[0, 0, 0, 0], [1, 1, 1, 0]]}}})");
        QVERIFY(!QFile::exists(path("user")));
        QCOMPARE(window_->windowHandle()->title(), name + " – Boundary – Neurarium");
        QCOMPARE(named<QComboBox>(lab(), "Points or worked example").currentText(), "<i>mine</i>");
        for (const QWidget* widget : window_->findChildren<QWidget*>()) {
            const auto* label = qobject_cast<const QLabel*>(widget);
            QVERIFY(label == nullptr || label->textFormat() == Qt::PlainText || !Qt::mightBeRichText(label->text()));
            QVERIFY(!widget->toolTip().contains(QRegularExpression("<(b|i|u|h1|img)[ >]")));
        }
        QVERIFY(window_->close());

        start("gas");
        window_->files().use_folder(path("user"));
        pick(*window_->findChild<RecentFiles*>(), "<b>a&&b [*]");
        QCOMPARE(lab().snapshot()->step, 9);
    }

    void a_boundary_model_classifies_the_users_table_in_its_own_units() {
        start("boundary");
        open_file("birds.csv", "wing,mass,class\n110,3000,tit\n112,3500,tit\n140,9000,gull\n150,9900,gull\n");
        for (const char* net : {"Neuron", "Layers"}) {
            act(net);
            lab().run_to_end();
            settle(*window_);
            pick(*lab().export_menu(), "model");
            answer_dialog(*window_, path(QString(net) + ".json"));
            const Model model = load_model(path(QString(net) + ".json").toStdString());
            const Dataset birds =
                read_data(path("birds.csv").toStdString(), {.use = Use::training, .layout = model.layout});
            QCOMPARE(model.layout.classes, (std::vector<std::string>{"gull", "tit"}));
            QCOMPARE(birds.labels, (std::vector{1, 1, 0, 0}));
            QCOMPARE(accuracy_on(model, birds), 1.0);
        }
    }
};

QTEST_MAIN(SavingTest)
#include "saving_test.moc"
