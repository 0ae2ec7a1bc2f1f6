// Random data, written in each format and each way that people save it, must come back as it was.
#include "core/data/random.h"
#include "core/files/registry.h"
#include "tests/core/files/scratch.h"

#include <QString>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <clocale>

namespace neurarium {
namespace {

using RoundTrips = InScratch;

/// Rows of three numbers.
std::vector<float> random_numbers(Random& random) {
    std::vector<float> values(3 * (4 + random.below(40)));
    for (float& value : values)
        value = static_cast<float>(random.normal() * 30);
    return values;
}

std::string rows_of(std::span<const float> values, std::string_view pattern) {
    std::string text;
    for (; !values.empty(); values = values.subspan(3))
        text += fmt::format(fmt::runtime(pattern), values[0], values[1], values[2]);
    return text;
}

std::string big_endian(std::uint32_t bits) {
    return {static_cast<char>(bits >> 24), static_cast<char>(bits >> 16), static_cast<char>(bits >> 8),
            static_cast<char>(bits)};
}

TEST_F(RoundTrips, EachFormatGivesBackItsNumbers) {
    for (int seed = 0; seed < 20; ++seed) {
        Random random(seed, Purpose::noise);
        const std::vector<float> values = random_numbers(random);
        const std::size_t rows = values.size() / 3;
        std::string binary;
        for (const float value : values)
            binary += big_endian(std::bit_cast<std::uint32_t>(value));
        const auto ply = [&](const char* format) {
            return fmt::format("ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
                               "property float z\nend_header\n",
                               format, rows);
        };
        for (const std::string& file :
             {write("t.arff",
                    "@relation r\n@attribute a real\n@attribute b real\n@attribute c real\n@attribute k {p}\n@data\n" +
                        rows_of(values, "{},{},{},p\n")),
              write("t.train", fmt::format("{} 3 1\n", rows) + rows_of(values, "{} {} {}\n1\n")),
              write("t.xyz", rows_of(values, "{} {} {} 255 0 0\n")),
              write("text.ply", ply("ascii") + rows_of(values, "{} {} {}\n")),
              write("binary.ply", ply("binary_big_endian") + binary),
              write("t.idx", big_endian(0x0D02) + big_endian(rows) + big_endian(3) + binary)})
            ASSERT_EQ(read_data(file).values, values) << file << ", seed " << seed;
    }
}

TEST_F(RoundTrips, TextGridsGiveBackTheirPixels) {
    const std::array<std::array<const char*, 2>, 5> symbols{
        {{".", "#"}, {"-", "#"}, {".", "*"}, {"0", "1"}, {"-1 ", "1 "}}};
    for (int seed = 0; seed < 50; ++seed) {
        Random random(seed, Purpose::noise);
        const GridSize size{3 + random.below(12), 2 + random.below(12)};
        std::string text;
        std::vector<float> pixels;
        for (int pixel = 1; pixel <= size.pixels(); ++pixel) {
            const int inked = pixel <= 2 ? pixel - 1 : random.below(2);
            pixels.push_back(inked == 1 ? 1 : -1);
            text.append(symbols.at(seed % 5).at(inked)).append(pixel % size.width == 0 ? "\n" : "");
        }
        const bool like_a_table = seed % 5 == 4 && size.width >= std::max(10, 3 * size.height);
        const Dataset data =
            read_data(write("g.txt", text), {.as_bitmap = like_a_table ? std::optional(true) : std::nullopt});
        ASSERT_EQ(data.grid, size) << text;
        ASSERT_EQ(data.values, pixels) << text;
    }
}

TEST_F(RoundTrips, AnyMixtureOfHabitsReadsLikeTheCleanTableUnderAnyLocale) {
    const std::array<std::string, 3> names{"crème brûlée", "Żubr", "x"};
    for (int seed = 0; seed < 300; ++seed) {
        Random random(seed, Purpose::noise);
        const auto habit = [&] { return random.below(3) == 0; };
        const std::vector<float> values = random_numbers(random);
        const std::string separator(1, ",;\t"[random.below(3)]);
        const bool commas = habit();
        const bool header = !habit();
        const bool row_names = header && habit();
        const std::string quote = habit() || (commas && separator == ",") ? "\"" : "";
        std::string end = habit() ? separator : "";
        end += habit() ? " " : "";
        end += habit() ? "\r\n" : "\n";
        const auto line = [&](std::vector<std::string> cells, const std::string& row_name) {
            if (row_names)
                cells.insert(cells.begin(), row_name);
            return fmt::format("{0}{1}{0}{2}", quote, fmt::join(cells, fmt::format("{0}{1}{0}", quote, separator)),
                               end);
        };

        std::string text = habit() ? "Résultats of the year" + end : "";
        text += header ? line({"größe", "b", "c", "kind"}, "") : "";
        std::vector<std::string> classes;
        for (std::size_t row = 0; row < values.size() / 3; ++row) {
            std::vector<std::string> cells;
            for (const float value : std::span(values).subspan(3 * row, 3))
                std::ranges::replace(cells.emplace_back(fmt::format("{}", value)), '.', commas ? ',' : '.');
            cells.push_back(classes.emplace_back(names.at(random.below(3))));
            text += line(cells, std::to_string(row + 1));
            text += random.below(8) > 0 ? "" : habit() ? "# a remark" + end : end;
        }
        std::string bytes = (habit() ? "\uFEFF" : "") + text;
        if (habit()) {
            const QString wide = QChar(QChar::ByteOrderMark) + QString::fromStdString(text);
            bytes.assign(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size());
        }

        std::setlocale(LC_ALL, habit() ? "de_DE.UTF-8" : "C"); // where it is installed
        const Dataset data = read_data(write("année/données.csv", bytes));
        std::setlocale(LC_ALL, "C");
        ASSERT_EQ(data.values, values) << text;
        for (int row = 0; row < data.rows; ++row)
            ASSERT_EQ(data.classes[data.labels[row]], classes[row]) << text;
    }
}

} // namespace
} // namespace neurarium
