#include "core/data/placing_trial.h"

#include "core/data/builtin.h"
#include "core/data/centring.h"
#include "core/data/digits.h"
#include "core/data/finding_ink.h"
#include "core/data/random.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

namespace neurarium {
namespace {

constexpr GridSize photo_size{180, 240};

Coverage painted(GridSize size, const std::function<double(int x, int y)>& amount) {
    Coverage picture{size};
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            picture.amounts.push_back(static_cast<float>(std::clamp(amount(x, y), 0.0, 1.0)));
    return picture;
}

/// Enlarged to `side` pixels, at that place in a photo.
Coverage laid_down(const Coverage& character, int side, int left, int top) {
    const double pixel = 1.0 * character.size.height / side;
    return resampled(character, {-left * pixel, -top * pixel, photo_size.width * pixel, photo_size.height * pixel},
                     photo_size);
}

/// The cosine of the angle between them.
double likeness(const Coverage& one, const Coverage& other) {
    const auto dot = [](const Coverage& left, const Coverage& right) {
        return std::inner_product(left.amounts.begin(), left.amounts.end(), right.amounts.begin(), 1e-9);
    };
    return dot(one, other) / std::sqrt(dot(one, one) * dot(other, other));
}

Coverage centred_ink(const Coverage& ink) {
    return prepared(views_of_ink(ink), {Placing::centred}, {16, 16});
}

/// How light a pixel is, from its place and its ink.
using Lighting = std::function<double(int x, int y, double inked)>;

std::map<std::string, Lighting> photo_scenes() {
    const auto lit = [](int x, int y, double inked) { return (0.75 - 0.001 * x - 0.0008 * y) * (1 - 0.8 * inked); };
    const auto within = [](int x, int y, int rim) {
        return std::min({x, y, photo_size.width - 1 - x, photo_size.height - 1 - y}) >= rim;
    };
    return {
        {"white paper", [](int, int, double inked) { return 1 - inked; }},
        {"grey paper", [](int, int, double inked) { return 0.55 - 0.3 * inked; }},
        {"uneven light", lit},
        {"pencil", [=](int x, int y, double inked) { return lit(x, y, 0.45 * inked); }},
        {"a shadow", [=](int x, int y, double inked) { return lit(x, y, inked) * (2 * x + y > 300 ? 0.6 : 1); }},
        {"chalk", [](int x, int, double inked) { return 0.15 + 0.001 * x + 0.6 * inked; }},
        {"squared paper",
         [=](int x, int y, double inked) { return lit(x, y, inked) * (x % 20 == 7 || y % 20 == 7 ? 0.75 : 1); }},
        {"a frame", [=](int x, int y, double inked) { return within(x, y, 2) ? 1 - inked : 0; }},
        {"a box",
         [=](int x, int y, double inked) { return lit(x, y, within(x, y, 12) && !within(x, y, 14) ? 1 : inked); }},
        {"a panel", [=](int x, int y, double inked) { return within(x, y, 15) ? inked : 1; }},
        {"a desk",
         [=](int x, int y, double inked) { return x < 8 + y / 20 || y > 222 - x / 20 ? 0.15 : lit(x, y, inked); }},
        {"a grained desk all round",
         [=](int x, int y, double inked) {
             return within(x, y, 18) ? lit(x, y, inked) : 0.15 + 0.12 * std::sin(y + x / 9.0);
         }},
        {"a pen", [=](int x, int y, double inked) { return y < 26 && std::abs(x - y) < 4 ? 0.1 : lit(x, y, inked); }},
        {"a speck", [](int x, int y, double inked) { return std::hypot(x - 170, y - 12) < 2 ? 0 : 1 - inked; }}};
}

TEST(FindingInk, SizePlacePaperLightAndSurroundingsChangeNothing) {
    const Dataset digits = make_pen_digits(10, 5);
    for (const auto& [name, light] : photo_scenes())
        for (int row = 0; row < digits.rows; ++row) {
            Random random(row, Purpose::noise);
            const Coverage digit = picture_in(digits, row);
            const int side = 60 + random.below(50);
            const int left = 30 + random.below(121 - side);
            const Coverage ink = laid_down(digit, side, left, 30 + random.below(180 - side));
            const double grain = row % 2 == 0 ? 0 : 0.02;
            const FoundInk found = find_ink(painted(photo_size, [&, &light = light](int x, int y) {
                return 1 - light(x, y, ink.at(x, y)) + random.uniform(-grain, grain);
            }));
            EXPECT_TRUE(found.on_paper) << name << ", " << row;
            EXPECT_GT(likeness(centred_ink(found.ink), centred_ink(digit)), 0.95) << name << ", " << row;
        }
}

TEST(FindingInk, BlankPaperStaysBlankInAnyLight) {
    for (const char* name : {"white paper", "grey paper", "uneven light", "a shadow"}) {
        Random random(1, Purpose::noise);
        const Lighting light = photo_scenes().at(name);
        const Coverage page =
            painted(photo_size, [&](int x, int y) { return 1 - light(x, y, 0) + random.uniform(-0.02, 0.02); });
        EXPECT_EQ(std::ranges::max(find_ink(page).ink.amounts), 0) << name;
    }
}

TEST(FindingInk, BlockyCharactersAndPlainShapesAreNoFramesOrSheets) {
    std::vector<Coverage> shapes;
    for (const char* rows :
         {"### #.# #.# #.# ###", "### #.# ### #.# ###", "### ### ### ### ###", "#.# #.# ### #.# #.#"})
        shapes.push_back(coverage_of(pixels_from(rows), {3, 5}));
    const Dataset letters = builtin_data("letters-7x11", 1).value_or(Dataset{});
    for (int row = 0; row < letters.rows; ++row)
        shapes.push_back(picture_in(letters, row));
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const Coverage ink = laid_down(shapes[index], 165, 30, 40);
        EXPECT_GT(likeness(find_ink(ink).ink, ink), 0.999) << index;
        EXPECT_GT(likeness(find_ink(negative_of(ink)).ink, ink), 0.999) << index;
    }
}

TEST(FindingInk, FlippedPixelsDoNotMoveOrShrinkABoldLetter) {
    const Dataset letters = builtin_data("letters-7x11", 1).value_or(Dataset{});
    for (int row = 0; row < letters.rows; ++row) {
        Random random(row, Purpose::noise);
        const Coverage ink = resampled(picture_in(letters, row), {-4, -2, 16, 16}, {48, 48});
        const Coverage noisy =
            painted(ink.size, [&](int x, int y) { return random.uniform() < 0.1 ? 1 - ink.at(x, y) : ink.at(x, y); });
        EXPECT_GT(likeness(centred_ink(find_ink(noisy).ink), centred_ink(ink)), 0.95) << letters.classes[row];
    }
}

TEST(FindingInk, KeepsTheDotOfAnIAndPartsThatLieApart) {
    for (const char* rows : {"..#.. ..... ..#.. ..#.. ..#..", "#...# ..... ..#.. ..... #...#"}) {
        const Coverage ink = laid_down(coverage_of(pixels_from(rows), {5, 5}), 100, 40, 40);
        EXPECT_GT(likeness(find_ink(ink).ink, ink), 0.999) << rows;
    }
}

/// For a dozen pictures in each of two classes.
Placing placing_of(const std::function<double(bool second, int shift, int x, int y)>& darkness) {
    std::vector<TrialPicture> pictures;
    for (int index = 0; index < 24; ++index) {
        const Coverage picture =
            painted({48, 48}, [&](int x, int y) { return darkness(index % 2 == 1, index / 6, x, y); });
        const FoundInk found = find_ink(picture);
        pictures.emplace_back(PictureViews{found.ink, picture, found.on_paper}, std::to_string(index % 2));
    }
    return placing_for(pictures);
}

TEST(PlacingTrial, KeepsWhatTellsTheClassesApart) {
    const auto ring_or_dot = [](bool ring, int shift, int x, int y) {
        const double distance = std::hypot(x - 14 - 6 * shift, y - 20);
        return distance < 10 && (distance > 7 || !ring);
    };
    const auto left_or_right = [](bool right, int shift, int x, int y) {
        return std::hypot(x - (right ? 34 : 10) - shift, y - 20) < 6;
    };
    const auto upright_or_slanted = [](bool slanted, int shift, int x, int y) {
        return y > 8 && y < 40 && std::abs(x - 16 - 5 * shift - (slanted ? 0.5 * (24 - y) : 0)) < 1.5;
    };
    const auto waves = [](bool across, int shift, int x, int y) {
        return 0.5 + 0.2 * std::sin((across ? x : y) / 3.0) + 0.2 * std::sin((x + y + shift) / 2.0);
    };
    EXPECT_EQ(placing_of(ring_or_dot), Placing::centred);
    EXPECT_EQ(placing_of(left_or_right), Placing::uncropped);
    EXPECT_EQ(placing_of(upright_or_slanted), Placing::boxed);
    EXPECT_EQ(placing_of(waves), Placing::whole);
}

TEST(Preparing, AnyPictureFillsTheGridWithAmountsFromZeroToOne) {
    for (int seed = 0; seed < 200; ++seed) {
        Random random(seed, Purpose::noise);
        const GridSize size{1 + random.below(70), 1 + random.below(70)};
        const Coverage blocks =
            painted({1 + random.below(7), 1 + random.below(7)}, [&](int, int) { return random.uniform(-1, 2); });
        const Coverage darkness =
            seed % 4 == 0 ? painted(size, [&](int, int) { return random.uniform(-1, 2); }) : resampled(blocks, size);
        const FoundInk found = find_ink(darkness);
        ASSERT_EQ(found.ink.size, size) << seed;
        const GridSize grid{1 + random.below(20), 1 + random.below(20)};
        const UsualInk usual{random.uniform(0, 20), random.uniform(0, 20), random.uniform(1, 20), random.uniform(1, 20),
                             random.uniform(0, 9)};
        for (const Placing placing :
             {Placing::fitted, Placing::boxed, Placing::centred, Placing::uncropped, Placing::whole}) {
            const Coverage cells =
                prepared({found.ink, darkness, found.on_paper}, {placing, seed % 3 > 0, usual}, grid);
            ASSERT_EQ(std::ssize(cells.amounts), grid.pixels()) << seed;
            ASSERT_TRUE(std::ranges::all_of(cells.amounts, [](float cell) { return cell >= 0 && cell <= 1; })) << seed;
        }
    }
}

TEST(Preparing, APictureIsMadeToLookLikeRowsThatStoodAsTheyWere) {
    for (const bool white_paper : {false, true}) {
        const Dataset digits = make_pen_digits(40, 2);
        const GridSize grid{28, 28};
        const PicturePreparation margins{Placing::boxed, true, UsualInk{14, 14, 20, 20}};
        Dataset rows{.rows = digits.rows, .features = grid.pixels(), .grid = grid};
        std::vector<Coverage> inks;
        for (int row = 0; row < digits.rows; ++row)
            for (const float amount :
                 inks.emplace_back(prepared(views_of_ink(picture_in(digits, row)), margins, grid)).amounts)
                rows.values.push_back(255 * (white_paper ? 1 - amount : amount));
        const PicturePreparation preparation = preparation_of(rows);
        double like_its_row = 0;
        for (const Coverage& ink : inks) {
            const auto seen = [&](int side, int left, int top) {
                const Coverage cells = prepared(views_of_ink(laid_down(ink, side, left, top)), preparation, grid);
                return white_paper ? negative_of(cells) : cells;
            };
            EXPECT_GT(likeness(seen(84, 70, 11), seen(168, 3, 50)), 0.99);
            like_its_row += likeness(seen(84, 70, 11), ink) / digits.rows;
        }
        EXPECT_GT(like_its_row, 0.9);
    }
}

} // namespace
} // namespace neurarium
