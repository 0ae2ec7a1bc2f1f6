// Which column is the answer, which are no features, and the formats that say so themselves.
#include "core/files/registry.h"
#include "tests/core/files/scratch.h"

#include <fmt/format.h>

#include <functional>

namespace neurarium {
namespace {

using namespace std::string_literals;

class TableAnswers : public InScratch {
protected:
    using Row = std::function<std::string(int row)>;

    std::string table(const std::string& header, int rows, const Row& row) {
        std::string text = header.empty() ? "" : header + '\n';
        for (int index = 0; index < rows; ++index)
            text += row(index) + '\n';
        return write("t.csv", text);
    }

    /// "class 1" or "amount 3", counted from 1, or the refusal.
    std::string answer_in(const std::string& header, int rows, const Row& row, const ReadOptions& options = {}) {
        std::string found;
        const std::string trouble = refusal([&] {
            const Layout layout = read_training_data(table(header, rows, row), options).layout;
            found =
                fmt::format("{} {}", layout.amounts ? "amount" : "class", layout.table.answers.front().position + 1);
        });
        return found.empty() ? trouble : found;
    }

    static std::string npy(const std::string& dictionary, const std::string& body) {
        return "\x93NUMPY\1\0"s + static_cast<char>(dictionary.size()) + '\0' + dictionary + body;
    }
};

/// A measurement: no two alike, and in no order.
double reading(int row) {
    return row * 37 % 101 + row / 1000.0;
}

TEST_F(TableAnswers, GoByNameBeforePlace) {
    const Row mixed = [](int row) {
        return fmt::format("{},{},{},{}", row + 1, row % 2, reading(row), "SCQ"[row % 3]);
    };
    EXPECT_EQ(answer_in("PassengerId,Survived,Fare,Embarked", 60, mixed), "class 2");
    EXPECT_EQ(answer_in("no,smoker,Price,port", 60, mixed), "class 4");
    EXPECT_EQ(answer_in("no,smoker,Price,port", 60, mixed, {.label = "price"}), "amount 3");
    EXPECT_EQ(answer_in("no,smoker,Price,port", 60, mixed, {.label = "price", .amounts = false}), "class 3");
    EXPECT_EQ(answer_in("Class,Survived,Fare,port", 60, mixed), "class 2");
    EXPECT_THAT(
        answer_in("ozone,wind,day", 60,
                  [](int row) { return fmt::format("{},{},{}", reading(row), reading(row + 1), row % 30 + 1); }),
        HasSubstr("--label"));
    const Row counts = [](int row) { return fmt::format("{},{}", reading(row), row * row % 311); };
    EXPECT_EQ(answer_in("x,target", 400, counts), "amount 2");
}

TEST_F(TableAnswers, StandLastUnlessSomethingSpeaksForTheFirst) {
    EXPECT_EQ(answer_in("", 90, [](int row) { return fmt::format("{},{},{}", row % 3 + 1, reading(row), row * 7); }),
              "class 1");
    EXPECT_EQ(answer_in("", 90, [](int row) { return fmt::format("{},{},{}", row % 7, reading(row), row % 2); }),
              "class 3");
    EXPECT_EQ(answer_in("", 90,
                        [](int row) {
                            return fmt::format("{},{},{},{}", 9000 + row * 7, "MB"[row % 2], reading(row),
                                               reading(row + 5));
                        }),
              "class 2");
    EXPECT_EQ(answer_in("", 100, [](int row) { return fmt::format("{},{},{}", row / 10, row % 10, reading(row)); }),
              "amount 3");
    const Row votes = [](int row) {
        return fmt::format("{},{},{},{}", row % 3 == 0 ? "left" : "right", "yn"[row % 2], "yn"[row / 2 % 2],
                           "yn"[row / 4 % 2]);
    };
    EXPECT_EQ(answer_in("", 40, votes), "class 1");
    const Row shells = [](int row) {
        return fmt::format("{},{},{}", "MFI"[row % 3], reading(row), 3 + row * row % 29);
    };
    EXPECT_THAT(answer_in("", 400, shells), AllOf(HasSubstr("could be 1, 3"), HasSubstr("--label")));
    EXPECT_THAT(answer_in("", 40, [](int row) { return fmt::format("{},{},0", reading(row), reading(row + 3)); }),
                HasSubstr("--label"));
}

TEST_F(TableAnswers, MayNameEachCharacterOnce) {
    const auto pixels = [](int row) {
        std::string cells;
        for (int pixel = 0; pixel < 15; ++pixel)
            cells += (row + 1) * (pixel + 3) % 7 < 3 ? ",1" : ",0";
        return cells;
    };
    EXPECT_EQ(answer_in("", 10, [&](int row) { return "ABCDEFGHIJ"[row] + pixels(row); }), "class 1");
    EXPECT_EQ(answer_in("", 10, [&](int row) { return std::to_string(row) + pixels(row); }), "class 1");
    EXPECT_EQ(answer_in("", 10, [&](int row) { return fmt::format("{},{}", pixels(row).substr(1), row); }), "class 16");
}

TEST_F(TableAnswers, MayNumberEachRowOfATruthTable) {
    const Row binary = [](int row) { return fmt::format("{},{},{},{}", row / 4, row / 2 % 2, row % 2, row); };
    EXPECT_EQ(answer_in("", 8, binary), "class 4");
    EXPECT_EQ(answer_in("a,b,c,number", 8, binary), "class 4");
    EXPECT_EQ(read_data(write("t.csv", "g,colour,fruit\n5,red,a\n6,green,b\n7,blue,c\n8,pink,d\n")).features, 5);
}

TEST_F(TableAnswers, AreFoundInASheetOfMarks) {
    const Row pupil = [](int row) {
        return fmt::format("{},7{},{},{},{}", 2'400'000 + 13 * row, "AB"[row % 2], reading(row),
                           row % 3 == 0 ? "no" : "yes", row % 13 == 0 ? (row == 0 ? "ill" : "late") : "");
    };
    EXPECT_EQ(answer_in("Matriculation,Class,Hours,Passed,Extra", 40, pupil), "class 4");
    EXPECT_EQ(answer_in("Matriculation,Form,Hours,Through,Extra", 40, pupil), "class 4");
    EXPECT_THAT(read_data(path("t.csv"), {.use = Use::points}).feature_names, ElementsAre("Hours"));
    EXPECT_EQ(
        answer_in("hours,mark", 40, [](int row) { return fmt::format("{},{}", reading(row), 40 + row % 5 * 10); }),
        "amount 2");
    EXPECT_EQ(answer_in("price,area,state", 40,
                        [](int row) { return fmt::format("{},{},{}", reading(row), row * 3, "abc"[row % 3]); }),
              "amount 1");
    EXPECT_EQ(read_data(write("t.csv", "name,x,mark\nAl,1,50\nBo,2,60\nClass average,1.5,55\n")).rows, 2);
    EXPECT_EQ(read_data(write("t.csv", "class,x\naverage,1\ngood,2\naverage,3\n")).rows, 3);
    EXPECT_EQ(read_data(table("ts,a,b", 20,
                              [](int row) {
                                  return fmt::format("{},{},{}", 1'700'000'000 + 60 * row, reading(row),
                                                     reading(row + 1));
                              }))
                  .features,
              2);
}

TEST_F(TableAnswers, AreNotGivenAwayByOtherColumns) {
    const Dataset data = read_data(table("Unnamed: 0,when,size,target,species", 30, [](int row) {
        return fmt::format("{},2024-03-0{},{},{},{}", row, 1 + row % 3, reading(row), row % 2, "ab"[row % 2]);
    }));
    EXPECT_THAT(data.feature_names, ElementsAre("size"));
    EXPECT_THAT(read_data(path("t.csv"), {.columns = {"when"}}).feature_names, testing::SizeIs(3));
    const Row counted = [](int row) { return fmt::format("{},{},{}", row + 1, reading(row), row / 10); };
    EXPECT_EQ(read_data(table("", 30, counted)).features, 1);
    EXPECT_EQ(read_data(table("x,z,class", 30, counted)).features, 2);
    EXPECT_EQ(read_data(table("", 30,
                              [](int row) { return fmt::format("{},{},{}", reading(row), reading(row + 9), row % 3); }),
                        {.use = Use::points})
                  .features,
              2);
}

TEST_F(TableAnswers, LeaveOutThousandsOfPostcodes) {
    const std::string file = table("area,size,class", 40'000,
                                   [](int row) { return fmt::format("P{},{},{}", row % 18'000, row % 7, row % 2); });
    const Dataset data = read_data(file);
    EXPECT_THAT(data.feature_names, ElementsAre("size"));
    EXPECT_THAT(data.notes, Contains(HasSubstr("column area")));
    EXPECT_THAT(refusal([&] { read_data(file, {.columns = {"area"}}); }), HasSubstr("18,000 different values"));
}

TEST_F(TableAnswers, AreOneClassHoweverSpeltAndNoneWhenMissing) {
    const Dataset data = read_data(write("t.csv", "x,class\n1,Low\n2,low.\n3,low\n4,low\n5,NA\n6,None\n7,A\n8,a\n"));
    EXPECT_THAT(data.classes, ElementsAre("A", "None", "a", "low"));
    EXPECT_THAT(data.labels, ElementsAre(3, 3, 3, 3, 1, 0, 2));
    EXPECT_THAT(read_data(write("t.csv", "x,class\n1,EU\n2,NA\n3,AS\n4,AF\n")).classes, Contains("NA"));
    EXPECT_THAT(read_data(write("t.csv", "x,price\n1,$2.50\n2,NA\n3,$7\n4,$9\n")).targets, ElementsAre(2.5, 7, 9));
}

TEST_F(TableAnswers, MatchCategoriesThatAModelSpeltWithTheirSigns) {
    const Layout layout{.features = 2, .table = {2, {{"share", 0, {"10%", "20%"}}}, {{"class", 1}}}, .classes = {"a"}};
    const std::string file = write("t.csv", "share\n20%\n10%\n");
    EXPECT_THAT(read_data(file, {.use = Use::classifying, .layout = layout}).values, ElementsAre(0, 1, 1, 0));
}

TEST_F(TableAnswers, SitBesideColumnsThatMixNumbersAndText) {
    const Dataset data = read_data(table("children,class", 80, [](int row) {
        return fmt::format("{},{}", row % 10 == 0 ? "3+" : std::to_string(row % 3), row % 2);
    }));
    EXPECT_THAT(data.feature_names, ElementsAre("children = 0", "children = 1", "children = 2", "children = 3+"));
}

TEST_F(TableAnswers, ComeFromArffWithCommentsAndEscapes) {
    const Dataset data = read_data(write("t.arff", R"(@relation r
@attribute 'it\'s size' numeric% in mm
@attribute share {50%,'a}b'} % not {these}
@attribute k {'\'(0-1]\'',"say \"q\""}
@data
1,50%,'\'(0-1]\'' % first, "of two
2,'a}b',"say \"q\""%second
)"));
    EXPECT_THAT(data.feature_names, ElementsAre("it's size", "share = 50%", "share = a}b"));
    EXPECT_THAT(data.classes, ElementsAre("'(0-1]'", "say \"q\""));
}

TEST_F(TableAnswers, ComeFromOrangesRoles) {
    const Dataset data =
        read_data(write("t.tab", "y\tname\tsize\tnote\tlegs\nc\tstring\tc\td\t2 4\nclass\tmeta\t\tignore\n"
                                 "1\tA\t7\tp\t2\n2\tB\t8\tq\t4\n3\tC\t?\tp\t2\n"));
    EXPECT_THAT(data.feature_names, ElementsAre("size", "legs = 2", "legs = 4"));
    EXPECT_THAT(data.targets, ElementsAre(1, 2, 3));
}

TEST_F(TableAnswers, ComeFirstInLibsvmWhoseNewRowsMayBeShorter) {
    const TrainingData training = read_training_data(write("a", "+1 1:0.5 3:1 # first\n-1 qid:2 2:-1\n-1\n"));
    EXPECT_THAT(training.data.values, ElementsAre(0.5, 0, 1, 0, -1, 0, 0, 0, 0));
    EXPECT_THAT(training.data.labels, ElementsAre(1, 0, 0));
    const Dataset test = read_data(write("b", "1 1:0.25\n"), {.use = Use::training, .layout = training.layout});
    EXPECT_THAT(test.values, ElementsAre(0.25, 0, 0));
    EXPECT_THAT(test.labels, ElementsAre(1));
    EXPECT_THAT(refusal([&] { read_data(write("c", "1 1:1 2:1\n1 1:2 2:x\n")); }), HasSubstr("line 2: “2:x”"));
    EXPECT_THAT(refusal([&] { read_data(table("", 900, [](int) { return "1 1:1 900000:1"; })); }), HasSubstr("zeros"));
}

TEST_F(TableAnswers, StayOutOfNumPysPictures) {
    const std::string body = "\0\1\0\2\0\3\0\4\0\5\0\6"s;
    const auto read = [&](const std::string& order, const std::string& shape) {
        return read_data(write(
            "a.bin", npy(fmt::format("{{'descr': '>i2', 'fortran_order': {}, 'shape': ({}), }}", order, shape), body)));
    };
    EXPECT_THAT(read("False", "3, 2").values, ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_THAT(read("True", "3, 2").values, ElementsAre(1, 4, 2, 5, 3, 6));
    EXPECT_THAT(read("True", "1, 2, 3").values, ElementsAre(1, 3, 5, 2, 4, 6));
    EXPECT_EQ(read("False", "1, 2, 3").grid, (GridSize{3, 2}));
    EXPECT_THAT(refusal([&] { read("False", "4000000000, 4000000000"); }), HasSubstr("holds 6"));
    EXPECT_THAT(refusal([&] { read_data(write("o.npy", npy("{'descr': '|O', 'shape': (1,)}", "x"))); }),
                HasSubstr("plain numbers"));
    const std::string labels =
        write("y.npy", npy("{'descr': '|u1', 'fortran_order': False, 'shape': (4,), }", "\7\3\3\7"));
    EXPECT_THAT(read_data("builtin:xor", {.labels_file = labels}).labels, ElementsAre(1, 0, 0, 1));
}

} // namespace
} // namespace neurarium
