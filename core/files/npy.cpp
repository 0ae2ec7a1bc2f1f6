// NumPy's .npy: a signature, a Python dictionary with the type, order and shape, and then the values.
#include "core/files/binary.h"
#include "core/files/bulk.h"
#include "core/files/readers.h"
#include "core/files/text.h"
#include "core/support/words.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <cmath>
#include <map>

namespace neurarium {
namespace {

constexpr std::string_view npy_signature = "\x93NUMPY";

struct NpyHeader {
    BinaryType type;
    std::endian order = std::endian::little;
    bool by_columns = false;
    std::vector<double> sizes; ///< doubles, whose product cannot wrap round
    std::string_view body;
};

BinaryType npy_type(const std::string& code) {
    const std::map<std::string, BinaryType> types{
        {"f4", binary_type<float>},         {"f8", binary_type<double>},        {"b1", binary_type<std::uint8_t>},
        {"u1", binary_type<std::uint8_t>},  {"u2", binary_type<std::uint16_t>}, {"u4", binary_type<std::uint32_t>},
        {"u8", binary_type<std::uint64_t>}, {"i1", binary_type<std::int8_t>},   {"i2", binary_type<std::int16_t>},
        {"i4", binary_type<std::int32_t>},  {"i8", binary_type<std::int64_t>}};
    return types.contains(code) ? types.at(code) : BinaryType{};
}

NpyHeader read_npy_header(const Source& source) {
    const std::string_view bytes = source.bytes;
    const BinaryType length =
        bytes.size() > 6 && bytes[6] == 1 ? binary_type<std::uint16_t> : binary_type<std::uint32_t>;
    const std::size_t start = 8 + length.size;
    const auto size = bytes.size() < start ? 0 : static_cast<std::size_t>(length.read(&bytes[8], std::endian::little));
    if (size == 0 || start + size > bytes.size())
        throw file_error(source.path, "this NumPy file ends inside its header.", "Save or copy it again.");
    const QString text = QString::fromLatin1(bytes.substr(start, std::min<std::size_t>(size, 10'000)));
    const auto value_of = [&](const char* pattern) { return QRegularExpression(pattern).match(text).captured(1); };

    const std::string code = value_of(R"('descr': *'([^']+)')").toStdString();
    NpyHeader header{.type = code.empty() ? BinaryType{} : npy_type(code.substr(1)),
                     .order = code.starts_with('>') ? std::endian::big : std::endian::little,
                     .by_columns = value_of(R"('fortran_order': *(\w+))") == "True",
                     .body = bytes.substr(start + size)};
    if (header.type.size == 0)
        throw file_error(source.path, "this NumPy array does not hold plain numbers.",
                         "Save it as numpy.asarray(values, dtype=float), or as CSV.");
    for (const QString& side : value_of(R"('shape': *\(([\d, ]*)\))").remove(' ').split(',', Qt::SkipEmptyParts))
        header.sizes.push_back(side.toDouble());
    if (header.sizes.size() == 4 && header.sizes.back() == 1) // pictures with one channel
        header.sizes.pop_back();
    if (header.sizes.empty() || header.sizes.size() > 3)
        throw file_error(source.path,
                         fmt::format("this NumPy array has {}.", counted(std::ssize(header.sizes), "dimension")),
                         "Give it the shape (rows, columns), or (pictures, height, width).");
    return header;
}

} // namespace

bool is_npy(const Source& source, const ReadOptions& /*options*/) {
    return source.bytes.starts_with(npy_signature);
}

Table read_npy(const Source& source, const ReadOptions& options) {
    NpyHeader header = read_npy_header(source);
    const bool pictures = header.sizes.size() == 3;
    header.sizes.resize(3, 1);
    const double promised = header.sizes[0] * header.sizes[1] * header.sizes[2];
    if (promised * header.type.size != static_cast<double>(header.body.size()))
        throw file_error(source.path,
                         fmt::format("the NumPy header promises {:.0f} values, but the file holds {}.", promised,
                                     grouped(std::ssize(header.body) / header.type.size)),
                         "Save or copy it again.");
    if (header.body.empty())
        throw file_error(source.path, "there are no rows of data.");
    const auto rows = static_cast<std::int64_t>(header.sizes[0]);
    const auto height = static_cast<std::int64_t>(header.sizes[1]);
    const auto width = static_cast<std::int64_t>(header.sizes[2]);
    const std::int64_t columns = height * width;
    check_size(source.path, rows, columns);

    Table table{.path = source.path};
    if (pictures)
        table.grid = GridSize{static_cast<int>(width), static_cast<int>(height)};
    while (std::ssize(table.columns) < columns) {
        check_stop(options.stop);
        std::vector<double>& numbers = table.add_column("").numbers;
        reserve_large(numbers, rows);
        numbers.resize(rows);
    }
    constexpr std::int64_t block_rows = 256;
    in_parallel(rows / block_rows + 1, block_rows * columns, [&](std::int64_t block) {
        for (std::int64_t column = 0; column < columns; ++column) {
            const std::int64_t first = header.by_columns ? rows * (column / width + height * (column % width)) : column;
            for (std::int64_t row = block * block_rows; row < std::min(rows, (block + 1) * block_rows); ++row) {
                const std::int64_t index = first + row * (header.by_columns ? 1 : columns);
                table.columns[column].numbers[row] =
                    header.type.read(&header.body[index * header.type.size], header.order);
            }
        }
    });
    return table;
}

} // namespace neurarium
