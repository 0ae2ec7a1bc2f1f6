// Reading in pieces, numbers to the last bit, and the limits.
#include "core/data/random.h"
#include "core/files/limits.h"
#include "core/files/registry.h"
#include "core/files/text.h"
#include "tests/core/files/scratch.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace neurarium {
namespace {

using Large = InScratch;

TEST(Numbers, AreTheNearestDoubleWithEitherMark) {
    Random random(1, Purpose::noise);
    for (int trial = 0; trial < 20'000; ++trial) {
        std::string text = fmt::format("{:.{}f}", random.normal() * std::pow(10, random.below(18)), random.below(18));
        const double nearest = plain_number(text).value_or(0);
        ASSERT_EQ(written_number(text, '.'), nearest) << text;
        std::ranges::replace(text, '.', ',');
        ASSERT_EQ(written_number(text, ','), nearest) << text;
    }
    for (const char* cell : {"-", ".", "1.2.3", "1..2", "--1", "1-2", "1x2"})
        EXPECT_FALSE(is_number(cell, '.')) << cell;
}

TEST_F(Large, PiecesGiveWhatReadingInOrderDoes) {
    const std::array<std::string, 9> rows{"1.5,a,p", "2,\"two\n3,b,q\nlines\",q", "",     "# note", "NA,?,-",
                                          ",é,p",    R"(7,"say ""hi""",r)",       "4,a,", "5,6,q"};
    for (int seed = 0; seed < 40; ++seed) {
        Random random(seed, Purpose::noise);
        std::string text = "size,name,kind\n";
        for (int row = 0; row < 300; ++row)
            text += rows.at(random.below(9)) + (seed % 2 == 0 ? "\n" : "\r\n");
        const std::string file = write("t.csv", text);
        const ReadOptions in_pieces{.piece_bytes = 1U + random.below(400)};
        const Dataset whole = read_data(file);
        const Dataset pieced = read_data(file, in_pieces);
        ASSERT_EQ(pieced.values, whole.values) << "seed " << seed;
        ASSERT_EQ(pieced.labels, whole.labels) << "seed " << seed;
        ASSERT_EQ(pieced.notes, whole.notes) << "seed " << seed;

        write("t.csv", fmt::format("{0}1,2\n{0}", text));
        EXPECT_THAT(refusal([&] { read_data(file, in_pieces); }),
                    HasSubstr(fmt::format("line {}: this row has 2 cells", std::ranges::count(text, '\n') + 1)));
    }
}

TEST_F(Large, ALineOrARowPastTheLimitIsRefused) {
    EXPECT_THAT(refusal([&] { read_data(write("line.csv", "a\n" + std::string(most_line_bytes + 1, '7'))); }),
                HasSubstr("line 2: this line is longer than the limit of 32,000,000 bytes"));
    EXPECT_THAT(refusal([&] { read_data(write("row.csv", std::string(most_features + 1, ',').insert(0, "1"))); }),
                HasSubstr("limit of 1,048,576 features"));
}

TEST_F(Large, AGzipBombIsRefusedLongBeforeItsEnd) {
    const std::string zeros(4'000'000, '0');
    gzFile file = gzopen(path("part.gz").c_str(), "wb");
    gzwrite(file, zeros.data(), static_cast<unsigned>(zeros.size()));
    gzclose(file);
    std::string bomb = contents_of(path("part.gz"));
    for (int doubling = 0; doubling < 10; ++doubling)
        bomb += bomb;
    EXPECT_THAT(refusal([&] { read_data(write("bomb.csv.gz", bomb)); }), HasSubstr("200 times its size"));
}

TEST_F(Large, APictureIsJudgedByItsHeader) {
    EXPECT_THAT(refusal([&] { read_data(write("huge.pgm", "P5 9000 9000 255\nabc")); }),
                HasSubstr("at 9000×9000, this picture has more than the limit"));
    EXPECT_THAT(refusal([&] { read_data(write("short.pgm", "P5 900 900 255\nabc")); }), HasSubstr("damaged"));
}

} // namespace
} // namespace neurarium
