// The import preview, reached by pasting and dropping, and what the labs get from it.
#include "tests/ui/driving.h"
#include "ui/import/columns_view.h"
#include "ui/import/import_dialog.h"
#include "ui/labs/run_lab.h"
#include "ui/shell/main_window.h"
#include "ui/views/banner.h"

#include <QClipboard>
#include <QDir>
#include <QFile>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>
#include <QTemporaryDir>

using namespace neurarium;
using namespace neurarium::driving;

class ImportTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    std::unique_ptr<MainWindow> window_;

    QString write_file(const QString& name, const QByteArray& contents) const {
        QFile file(folder_.filePath(name));
        require(file.open(QIODevice::WriteOnly) && file.write(contents) == contents.size(), "to write " + name);
        return file.fileName();
    }
    void paste() const {
        press(*window_, Qt::Key_V, Qt::ControlModifier);
        settle(*window_);
    }
    void paste(const QString& text) const {
        QGuiApplication::clipboard()->setText(text);
        paste();
    }
    ImportDialog& dialog() const {
        settle(*window_);
        auto* found = window_->findChild<ImportDialog*>();
        require(found != nullptr && found->isVisible(), "the preview");
        return *found;
    }
    void toggle(int column) const {
        auto& view = *dialog().findChild<ColumnsView*>();
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.model()->index(0, column)).center());
    }
    const Dataset& open_in(const QString& lab) const {
        click(dialog(), lab);
        click(dialog(), "Open in " + lab);
        settle(*window_);
        require(window_->windowTitle().contains(lab) && !window_->lab().banner()->trouble(), "the data in " + lab);
        return data();
    }
    const Dataset& data() const { return *dynamic_cast<RunLab&>(window_->lab()).snapshot()->job().data; }

    static constexpr const char* cells =
        "mass\theight\tage\t<b>kind</b>\n1,5\t2\t7\tcat\n2,5\t4\t8\tdog\n3\t5\t7\tcat\n";

private slots:
    void init() {
        apply_look({});
        window_ = std::make_unique<MainWindow>();
        open(*window_, {1024, 768});
        settle(*window_);
    }
    void cleanup() { window_.reset(); }

    void pasted_cells_open_in_the_suggested_lab() {
        paste(cells);
        QCOMPARE(dialog().lab(), DataLab::boundary);
        QVERIFY(window_->rect().contains(dialog().rect()));
        for (const QLabel* label : dialog().findChildren<QLabel*>())
            QVERIFY(label->text().isEmpty() || label->textFormat() == Qt::PlainText);
        QCOMPARE(open_in("Boundary").rows, 3);
    }

    void the_lab_gets_the_chosen_columns() {
        paste(cells);
        toggle(1);
        choose(dialog(), "Answer column", "none");
        QCOMPARE(dialog().lab(), DataLab::gas);
        click(dialog(), "Boundary");
        QVERIFY(!named<QPushButton>(dialog(), "Open in Boundary").isEnabled());
        QCOMPARE(open_in("Gas").values, (std::vector<float>{1.5, 7, 2.5, 8, 3, 7}));
    }

    void leaving_out_a_faulty_column_mends_the_table() {
        paste("x,y,z\n1.5,2.5,1\n3.5,4.5,oops\n5.5,6.5,3\n");
        QVERIFY(dialog().findChild<Banner*>()->message().contains("oops"));
        const Trouble said = dialog().findChild<Banner*>()->trouble().value_or(Trouble{});
        QVERIFY(said.message.starts_with("Pasted.txt, line 3"));
        QVERIFY(said.remedy.ends_with("make it the class column."));
        toggle(2);
        QVERIFY(!dialog().findChild<Banner*>()->trouble());
        QCOMPARE(open_in("Gas").features, 2);
    }

    void amounts_in_any_column_can_go_to_the_plane() {
        QString table = "share,x,y\n";
        for (int row = 0; row < 20; ++row)
            table += QString("%1,%2.5,%3.5\n").arg(row / 20.0).arg(row).arg(row * 7 % 20);
        paste(table);
        QCOMPARE(dialog().lab(), DataLab::gas);
        const Dataset& learnt = open_in("Boundary");
        QCOMPARE(learnt.targets.size(), 20U);
        QCOMPARE(learnt.targets[5], 0.25F);
    }

    void a_grid_makes_the_spare_columns_targets() {
        paste("a,b,c,d,e,f,p,q\n1,-1,1,1,1,1,1,-1\n-1,1,1,1,-1,1,-1,1\n");
        click(dialog(), "Each row is a bitmap");
        QCOMPARE(dialog().preview().data.grid, (GridSize{2, 4}));
        type(dialog(), "Height", "3");
        QCOMPARE(dialog().preview().data.outputs, 2);
        QCOMPARE(open_in("Characters").classes.size(), 2U);
        QCOMPARE(data().grid, (GridSize{2, 3}));
    }

    void spaced_digits_are_a_bitmap_or_a_table_as_the_user_says() {
        paste("0\t0\t0\n0\t1\t1\n1\t0\t1\n1\t1\t0\n");
        QCOMPARE(dialog().preview().data.grid, (GridSize{3, 4}));
        click(dialog(), "A table");
        choose(dialog(), "Answer column", "Column 3");
        QCOMPARE(open_in("Boundary").rows, 4);
    }

    void copied_files_become_a_set_and_a_picture_is_pasted() {
        auto* files = new QMimeData;
        files->setUrls({QUrl::fromLocalFile(write_file("É1.txt", "##\n#.\n")),
                        QUrl::fromLocalFile(write_file("T1.txt", "##\n.#\n"))});
        QGuiApplication::clipboard()->setMimeData(files);
        paste();
        QCOMPARE(open_in("Characters").classes, (std::vector<std::string>{"T", "É"}));

        QImage picture(8, 4, QImage::Format_RGB32);
        picture.fill(Qt::red);
        QGuiApplication::clipboard()->setImage(picture);
        open(*window_);
        paste();
        QCOMPARE(dialog().lab(), DataLab::gas);
        QCOMPARE(open_in("Gas").rows, 32);
    }

    void cancelling_or_a_bad_file_leaves_the_work_alone() {
        const Dataset* before = &data();
        window_->offer_file(write_file("t.csv", cells));
        click(dialog(), "Cancel");
        wait_for("the preview to close", [this] { return window_->findChild<ImportDialog*>() == nullptr; });
        open(*window_);

        window_->offer_file(folder_.filePath("t.csv"));
        auto offers = window_->lab().banner()->findChildren<QPushButton*>();
        erase_if(offers, [](const QPushButton* offer) { return offer->text() != "Cancel"; });
        offers.back()->click();
        settle(*window_);
        paste("a,b\n1,2\n3\n4,5\n");
        QVERIFY(window_->lab().banner()->message().contains("line 3"));
        paste(" ");
        QVERIFY(window_->lab().banner()->message().contains("nothing to paste"));
        QVERIFY(window_->findChild<ImportDialog*>() == nullptr);
        QCOMPARE(&data(), before);
    }
};

QTEST_MAIN(ImportTest)
#include "import_test.moc"
