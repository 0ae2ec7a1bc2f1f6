// Pictures: which pixels are ink?
#include "core/files/binary.h"
#include "core/files/drawings.h"
#include "core/files/limits.h"
#include "core/files/photo.h"
#include "core/support/words.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace neurarium {
namespace {

constexpr int least_contrast = 24; // of 255; less is one colour with noise

/// Qt would fill in the missing part of a BMP or JPEG without a word.
bool cut_short(std::string_view bytes) {
    if (bytes.starts_with("BM") && bytes.size() >= 6)
        return read_binary<std::uint32_t>(&bytes[2], std::endian::little) > static_cast<double>(bytes.size());
    if (bytes.starts_with("\xFF\xD8"))
        return bytes.rfind("\xFF\xD9") == std::string_view::npos;
    return bytes.starts_with("\x89PNG") && bytes.rfind("IEND") == std::string_view::npos;
}

QImage decode_picture(const Source& source) {
    const std::string& bytes = source.bytes;
    if (cut_short(bytes))
        throw file_error(source.path, "this picture is cut short.", "Save or copy it again.");
    QByteArray raw = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
    QBuffer buffer(&raw);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    if (const QSize size = reader.size(); std::int64_t{size.width()} * size.height() > most_picture_pixels)
        throw file_error(source.path,
                         fmt::format("at {}×{}, this picture has more than the limit of {} pixels.", size.width(),
                                     size.height(), grouped(most_picture_pixels)),
                         "Scale it down.");
    const QImage image = reader.read();
    if (image.isNull())
        throw file_error(
            source.path,
            fmt::format("this picture is damaged or of an unknown kind ({}).", reader.errorString().toStdString()),
            "Save it again, as a PNG.");
    return image.convertToFormat(QImage::Format_ARGB32);
}

/// How dark each pixel is, from 0 to 255, on white. Strokes of one colour on nothing are dark whatever their colour.
std::vector<float> darkness_of(const QImage& image) {
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / sizeof(QRgb));
    int darkest = 255;
    int lightest = 0;
    bool see_through = false;
    for (const QRgb pixel : pixels) {
        if (qAlpha(pixel) < 128) {
            see_through = true;
        } else {
            darkest = std::min(darkest, qGray(pixel));
            lightest = std::max(lightest, qGray(pixel));
        }
    }
    const bool one_colour = see_through && lightest - darkest < 4 * least_contrast;
    std::vector<float> darkness(pixels.size());
    std::ranges::transform(pixels, darkness.begin(), [&](QRgb pixel) {
        return static_cast<float>((one_colour ? 255 : 255 - qGray(pixel)) * qAlpha(pixel)) / 255;
    });
    return darkness;
}

/// Paper is what fills the margin or, where a character touches the edges, most of the picture. In doubt it is the
/// lighter: a bold B cropped tightly is dark for the most part, edges and all.
bool paper_is_dark(const Coverage& picture) {
    const auto [width, height] = picture.size;
    const auto dark = [&](int x, int y) { return picture.amounts[y * picture.size.width + x] >= 0.5F; };
    int edge = 0;
    int dark_edge = 0;
    int dark_pixels = 0;
    bool dark_patch = false; // without one, the dark pixels are the strokes of a tiny, boxy character
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) {
            const int on_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1 ? 1 : 0;
            edge += on_edge;
            if (dark(x, y)) {
                dark_edge += on_edge;
                ++dark_pixels;
                dark_patch = dark_patch || (x > 0 && y > 0 && dark(x - 1, y) && dark(x, y - 1) && dark(x - 1, y - 1));
            }
        }
    return dark_patch && (dark_edge >= 0.95 * edge || (2 * dark_edge > edge && dark_pixels > 0.75 * width * height));
}

} // namespace

bool has_picture_suffix(const std::string& suffix) {
    constexpr std::array<std::string_view, 13> suffixes{".png", ".bmp", ".jpg", ".jpeg", ".gif",  ".pbm", ".pgm",
                                                        ".ppm", ".xbm", ".xpm", ".tif",  ".tiff", ".webp"};
    return std::ranges::count(suffixes, suffix) > 0;
}

bool names_a_picture(const std::string& path) {
    return has_picture_suffix(suffix_of(path));
}

Photo read_photo(const std::string& path) {
    QImage image = decode_picture(load_source(path));
    const double shrink = std::sqrt(1.0 * most_photo_pixels / image.width() / image.height());
    if (shrink < 1)
        image = image.scaled((image.size() * shrink).expandedTo({1, 1}), {}, Qt::SmoothTransformation)
                    .convertToFormat(QImage::Format_ARGB32);
    Photo photo = Photo::blank(path, {image.width(), image.height()});
    for (const QRgb pixel : std::span(reinterpret_cast<const QRgb*>(image.constBits()), photo.size.pixels()))
        for (const int level : {qRed(pixel), qGreen(pixel), qBlue(pixel)})
            photo.colours.values.push_back(255 - static_cast<float>((255 - level) * qAlpha(pixel)) / 255);
    return photo;
}

bool is_colourful(const Dataset& colours) {
    int vivid = 0;
    for (int pixel = 0; pixel < colours.rows; ++pixel) {
        const auto [weakest, strongest] = std::ranges::minmax(colours.row(pixel));
        vivid += strongest - weakest > 24 ? 1 : 0;
    }
    return vivid > colours.rows / 3;
}

Drawing picture_drawing(const Source& source) {
    const QImage image = decode_picture(source);
    Drawing drawing{{{image.width(), image.height()}, darkness_of(image)}};
    std::vector<float>& amounts = drawing.coverage.amounts;
    const auto [lightest, darkest] = std::ranges::minmax(amounts);
    if (darkest - lightest < least_contrast) {
        std::ranges::fill(amounts, lightest > 127 ? 1.0F : 0.0F);
        return drawing;
    }
    for (float& amount : amounts)
        amount = (amount - lightest) / (darkest - lightest);
    drawing.light_on_dark = paper_is_dark(drawing.coverage);
    if (drawing.light_on_dark)
        for (float& amount : amounts)
            amount = 1 - amount;
    return drawing;
}

} // namespace neurarium
