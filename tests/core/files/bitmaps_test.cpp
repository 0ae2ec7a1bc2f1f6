#include "core/data/editing.h"
#include "core/files/character_set.h"
#include "core/files/photo.h"
#include "core/files/registry.h"
#include "core/models/model.h"
#include "tests/core/files/scratch.h"

#include <QImage>

namespace neurarium {
namespace {

class Bitmaps : public InScratch {
protected:
    /// One of a set's patterns, enlarged and with a margin.
    std::string paint(const std::string& name, const Dataset& set, int row, int zoom, int margin, QRgb ink,
                      QRgb paper) {
        const GridSize grid = set.grid.value_or(GridSize{});
        QImage image(grid.width * zoom + 2 * margin, grid.height * zoom + 3 * margin, QImage::Format_ARGB32);
        image.fill(paper);
        for (int y = 0; y < grid.height * zoom; ++y)
            for (int x = 0; x < grid.width * zoom; ++x)
                if (set.row(row)[y / zoom * grid.width + x / zoom] > 0)
                    image.setPixel(margin + x, margin + y, ink);
        EXPECT_TRUE(image.save(QString::fromStdString(path(name))));
        return path(name);
    }

    static constexpr QRgb black = 0xFF000000;
    static constexpr QRgb white = 0xFFFFFFFF;
    const Dataset letters_ = read_data("builtin:letters-7x11");
};

TEST_F(Bitmaps, TextGridsTakeAnyPairOfSymbols) {
    for (const char* text : {"#.#\n.#.\n", "#-#\r\n-#-", "* . *\n. * .\n\n", "101\n010\n", "1 0 1\n0 1 0\n",
                             " 1 -1  1\n-1  1 -1\n", "1,-1,1\n-1,1,-1\n"}) {
        const Dataset data = read_data(write("g.txt", text));
        EXPECT_EQ(data.grid, (GridSize{3, 2})) << text;
        EXPECT_THAT(data.values, ElementsAre(1, -1, 1, -1, 1, -1)) << text;
    }
    EXPECT_THAT(refusal([&] { read_data(write("g.txt", "#.#\n.#\n")); }),
                HasSubstr("line 2: this row of the grid has 2 pixels"));
    EXPECT_THAT(refusal([&] { read_data(write("g.txt", "#.#\n.x.\n")); }), HasSubstr("line 2: “.x.”"));
}

TEST_F(Bitmaps, TwoValuesAreATableWhereOneIsAskedFor) {
    const std::string_view text = "1 1 1\n1 0 0\n0 1 0\n0 0 0\n";
    EXPECT_EQ(read_data(write("and.txt", text)).rows, 1);
    EXPECT_EQ(read_data(write("and.csv", text)).rows, 4);
    EXPECT_EQ(read_data(path("and.txt"), {.outputs = 1}).rows, 4);
    EXPECT_EQ(read_data(path("and.txt"), {.use = Use::training}).rows, 4);
    EXPECT_EQ(read_data(write("tens.txt", "10 11\n100 1\n")).rows, 2);
}

TEST_F(Bitmaps, TakeTheShadesOfTheTrainingData) {
    const auto seen_by = [&](const std::string& training, std::optional<GridSize> grid, const std::string& input) {
        const Layout layout = read_training_data(training, {.grid = grid}, Scale::none).layout;
        return read_data(input, {.use = Use::classifying, .layout = layout}).values;
    };
    const std::string greys = write("greys.csv", "0,16,a\n9,0,b\n");
    EXPECT_THAT(seen_by(greys, {}, write("g.txt", "#.\n")), ElementsAre(16, 0));
    EXPECT_THAT(seen_by(greys, GridSize{2, 1}, write("g.txt", "##\n")), ElementsAre(16, 16));
    EXPECT_THAT(seen_by(greys, GridSize{2, 1}, write("t.csv", "1,1\n")), ElementsAre(1, 1));
    EXPECT_THAT(seen_by(write("A.txt", "#.\n"), {}, write("t.csv", "0,1\n")), ElementsAre(-1, 1));
}

TEST_F(Bitmaps, AFolderNamesItsClasses) {
    for (const char* name : {"set/7_31.txt", "set/A2.txt", "set/9.txt", "set/cat/B_1.txt", "set/.hidden/x.txt"})
        write(name, "#.\n.#\n");
    write("set/README.txt", "Drawn on a Tuesday.\n");
    const Dataset data = read_data(path("set/"));
    EXPECT_EQ(data.name, "set");
    EXPECT_THAT(data.classes, ElementsAre("7", "9", "A", "cat"));
    EXPECT_THAT(data.notes, ElementsAre(HasSubstr("README.txt")));

    write("set/Z.txt", "#.\n.#\n##\n");
    EXPECT_THAT(refusal([&] { read_data(path("set")); }), HasSubstr("Z.txt: this grid is 2×3"));
    EXPECT_EQ(read_data(path("set"), {.grid = GridSize{4, 4}}).features, 16);
}

TEST_F(Bitmaps, InkIsFoundOnAnyBackgroundAndFittedToTheNet) {
    const ReadOptions like_letters{.use = Use::classifying, .layout = layout_of(letters_)};
    const std::vector<float> expected =
        read_data(paint("plain.png", letters_, 4, 6, 9, black, white), like_letters).values;
    int same = 0;
    for (int pixel = 0; pixel < letters_.features; ++pixel)
        same += expected[pixel] == letters_.row(4)[pixel] ? 1 : 0;
    EXPECT_GE(same, 70);
    for (const auto& [ink, paper] : {std::pair{white, black}, {black, 0U}, {white, 0U}, {0xFF2040C0, 0xFFB0B0A0}})
        EXPECT_EQ(read_data(paint("p.png", letters_, 4, 6, 9, ink, paper), like_letters).values, expected)
            << ink << " on " << paper;
}

TEST_F(Bitmaps, BoldLettersWithoutAMarginStayDarkOnLight) {
    for (const Dataset& set : {letters_, read_data("builtin:digits-5x7"), read_data("builtin:ab-5x3")})
        for (int row = 0; row < set.rows; ++row)
            EXPECT_THAT(read_data(paint("p.bmp", set, row, 1, 0, black, white)).values,
                        testing::ElementsAreArray(set.row(row).begin(), set.row(row).end()))
                << set.classes[row];
}

TEST_F(Bitmaps, PicturesOfSeveralSizesShareOneGrid) {
    paint("set/A.png", letters_, 0, 2, 3, black, white);
    paint("set/B.png", letters_, 1, 5, 3, black, white);
    const Dataset data = read_data(path("set"));
    EXPECT_EQ(data.grid, (GridSize{16, 16}));
    EXPECT_THAT(data.notes, Contains(HasSubstr("16×16")));
}

TEST_F(Bitmaps, ADamagedPictureIsRefused) {
    for (const std::string name : {"p.png", "p.bmp", "p.jpg"}) {
        const std::string whole = contents_of(paint(name, letters_, 0, 4, 4, black, white));
        EXPECT_THAT(refusal([&] { read_data(write(name, whole.substr(0, whole.size() / 2))); }),
                    HasSubstr(name + ": this picture is"));
    }
}

TEST_F(Bitmaps, ACutJpegIsRefusedThoughItsThumbnailIsWhole) {
    const std::string thumbnail = "Exif" + contents_of(paint("t.jpg", letters_, 0, 1, 1, black, white));
    const std::size_t length = thumbnail.size() + 2;
    std::string photo = contents_of(paint("p.jpg", letters_, 0, 20, 20, black, white));
    photo.insert(2, std::string("\xFF\xE1") + static_cast<char>(length >> 8) + static_cast<char>(length) + thumbnail);
    EXPECT_EQ(read_data(write("p.jpg", photo + "a film may follow")).rows, 1);
    for (const std::size_t kept : {length, length + 100, photo.size() - 200, photo.size() - 1})
        EXPECT_THAT(refusal([&] { read_data(write("p.jpg", photo.substr(0, kept))); }), HasSubstr("cut short")) << kept;
}

TEST_F(Bitmaps, APhotoOfFiftyMegapixelsOpens) {
    const ReadOptions like_letters{.use = Use::classifying, .layout = layout_of(letters_)};
    QImage photo(7 * 1024, 11 * 640, QImage::Format_RGB888);
    for (int y = 0; y < photo.height(); ++y)
        for (std::ptrdiff_t cell = 0; cell < 7; ++cell)
            std::fill_n(photo.scanLine(y) + cell * 3072, 3072, letters_.row(4)[y / 640 * 7L + cell] > 0 ? 0 : 255);
    ASSERT_TRUE(photo.save(QString::fromStdString(path("large.jpg"))));
    EXPECT_TRUE(std::ranges::equal(read_data(path("large.jpg"), like_letters).values, letters_.row(4)));
    EXPECT_NEAR(read_photo(path("large.jpg")).size.pixels(), most_photo_pixels, 2000);
}

TEST_F(Bitmaps, APictureIsToldByItsContent) {
    const std::string picture = contents_of(paint("p.bmp", letters_, 0, 1, 0, black, white));
    for (const char* name : {"set/A_1", "set/A_2.txt", "set/B.jpg", "set/C.csv"})
        EXPECT_TRUE(std::ranges::equal(read_data(write(name, picture)).values, letters_.row(0))) << name;
    EXPECT_EQ(read_data(path("set")).rows, 4);
    for (const char* table : {"P1 P2 c\n1 2 a\n3 4 b\n", "BMI,age,c\n1,2,a\n3,4,b\n"})
        EXPECT_EQ(read_data(write("t.data", table)).rows, 2) << table;
}

TEST_F(Bitmaps, TinyPicturesAreTakenPixelForPixelAtAnyWholeZoom) {
    for (int row = 0; row < letters_.rows; ++row)
        paint("set/" + letters_.classes[row] + ".png", letters_, row, 1, 0, black, white);
    const auto [data, layout, targets] = read_training_data(path("set"));
    EXPECT_EQ(data.values, letters_.values);
    for (int row = 0; row < letters_.rows; ++row)
        for (const int zoom : {1, 2, 9}) {
            const std::string picture = paint("p.png", letters_, row, zoom, 0, black, white);
            EXPECT_TRUE(std::ranges::equal(read_data(picture, {.use = Use::classifying, .layout = layout}).values,
                                           letters_.row(row)))
                << letters_.classes[row] << " × " << zoom;
        }
}

TEST_F(Bitmaps, GridsMayBeStackedOrPartedByBlankLines) {
    const GridSize grid{3, 2};
    for (const auto& [text, given] : {std::pair{"#..\n...\n...\n..#\n", std::optional(grid)},
                                      {"1 0 0\n0 0 0\n0 0 0\n0 0 1\n", grid},
                                      {"#..\n...\n\n...\n..#\n", std::nullopt},
                                      {"\n1 0 0\n0 0 0\n\n\n0 0 0\n0 0 1\n\n", std::nullopt}}) {
        const Dataset data = read_data(write("g.txt", text), {.use = Use::training, .grid = given});
        EXPECT_EQ(data.grid, grid) << text;
        EXPECT_THAT(data.values, ElementsAre(1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 1)) << text;
        EXPECT_THAT(data.classes, ElementsAre("1", "2")) << text;
    }
    EXPECT_THAT(read_data(path("g.txt"), {.labels_file = write("l.txt", "y\nx\n")}).labels, ElementsAre(1, 0));
    EXPECT_EQ(read_data(write("spaced.txt", "#..\n\n...\n\n..#\n")).grid, (GridSize{3, 3}));
    write("set/A.txt", "#.\n.#\n\n##\n.#\n");
    write("set/B.txt", "..\n.#\n");
    EXPECT_THAT(read_data(path("set")).labels, ElementsAre(0, 0, 1));
}

TEST_F(Bitmaps, ASetAndAModelKeepTheirPlacing) {
    paint("set/A.png", letters_, 0, 4, 9, black, white);
    paint("set/B.png", letters_, 1, 5, 3, black, white);
    const Dataset set = as_character_set(read_data(path("set")));
    save_character_set(set, path("s.characters"));
    const auto [saved, layout, targets] = read_training_data(path("s.characters"));
    EXPECT_EQ(saved.values, set.values);
    EXPECT_EQ(layout.preparation, (PicturePreparation{Placing::centred, false}));
    EXPECT_EQ(read_data(path("set"), {.layout = layout}).values, set.values);
    EXPECT_EQ(read_data(path("s.characters"), {.layout = layout}).values, set.values);
}

TEST_F(Bitmaps, FilesOfTheSecondVersionStillOpen) {
    const Model model = load_model(SAVED_FILES "/version-2-pictures.json");
    EXPECT_EQ(model.layout.preparation,
              (PicturePreparation{Placing::boxed, true, UsualInk{1, 0.5, 2, 1, 0.75, true, true}}));
    save_model(model, path("m.json"));
    EXPECT_EQ(load_model(path("m.json")), model);
    EXPECT_EQ(read_data(SAVED_FILES "/version-2.characters").placing, Placing::centred);
}

TEST_F(Bitmaps, InkedPixelsArePointsForTheGas) {
    EXPECT_THAT(read_data(write("g.txt", "#..\n..#\n"), {.use = Use::points}).values, ElementsAre(0, 1, 2, 0));
}

} // namespace
} // namespace neurarium
