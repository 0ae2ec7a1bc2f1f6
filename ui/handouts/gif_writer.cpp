#include "ui/handouts/gif_writer.h"

#include "core/support/error.h"

#include <QHash>

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

namespace neurarium {
namespace {

constexpr int palette_size = 256;
constexpr int see_through = palette_size - 1;

struct GifPalette {
    std::array<GifColorType, palette_size> colours{};
    QHash<QRgb, int> entries; ///< for each colour of the picture
};

int squared_gap(QRgb a, QRgb b) {
    const auto square = [](int gap) { return gap * gap; };
    return square(qRed(a) - qRed(b)) + square(qGreen(a) - qGreen(b)) + square(qBlue(a) - qBlue(b));
}

// Each entry goes to the colour that is worst served so far, counting its pixels. So the flat colours of a chart come
// first and stay exact, and the rest go to smoothed edges and shading. Nothing is dithered, which would flicker.
GifPalette palette_for(QHash<QRgb, int> pixel_counts) {
    struct Shade {
        QRgb colour = 0;
        std::int64_t pixels = 0;
        int gap = std::numeric_limits<int>::max();
        int entry = 0;

        std::int64_t harm() const { return (pixels + 16) * gap; } // each of the shades of a photograph is rare
    };
    constexpr int unseen_harm = 5000; // stopping here saves colours, and fewer colours make a smaller file
    std::vector<Shade> shades;
    for (const auto& [colour, pixels] : pixel_counts.asKeyValueRange())
        shades.push_back({colour, pixels});
    std::ranges::sort(shades, {}, &Shade::colour); // a hash's order differs from run to run

    GifPalette palette;
    for (int entry = 0; entry < see_through && !shades.empty(); ++entry) {
        const Shade worst = *std::ranges::max_element(shades, {}, &Shade::harm);
        if (worst.harm() < unseen_harm)
            break;
        palette.colours[entry] = {static_cast<GifByteType>(qRed(worst.colour)),
                                  static_cast<GifByteType>(qGreen(worst.colour)),
                                  static_cast<GifByteType>(qBlue(worst.colour))};
        for (Shade& shade : shades)
            if (const int gap = squared_gap(shade.colour, worst.colour); gap < shade.gap)
                shade = {shade.colour, shade.pixels, gap, entry};
    }
    palette.entries = std::move(pixel_counts);
    for (const Shade& shade : shades)
        palette.entries[shade.colour] = shade.entry;
    return palette;
}

/// Calls `visit(x, y, colour)` where the two differ; `before` may be null.
template <class Visit>
void for_each_change(const QImage& before, const QImage& now, const Visit& visit) {
    for (int y = 0; y < now.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(now.scanLine(y));
        const auto* old = before.isNull() ? nullptr : reinterpret_cast<const QRgb*>(before.scanLine(y));
        for (int x = 0, width = now.width(); x < width; ++x)
            if (old == nullptr || old[x] != row[x])
                visit(x, y, row[x]);
    }
}

int append_gif_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
}

} // namespace

void GifWriter::Closer::operator()(GifFileType* gif) const {
    EGifCloseFile(gif, nullptr);
}

void GifWriter::check(int outcome) const {
    if (outcome != GIF_OK)
        throw Error("The GIF could not be made (giflib's error " + std::to_string(gif_->Error) + ").");
}

void GifWriter::start(QSize size) {
    gif_.reset(EGifOpen(&bytes_, append_gif_bytes, nullptr));
    if (!gif_)
        throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), size.width(), size.height(), 8, 0, nullptr));
    constexpr std::string_view looping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), looping.size(), looping.data()));
    check(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
}

void GifWriter::add(const QImage& picture, int hundredths_of_a_second) {
    if (!gif_)
        start(picture.size());
    const QImage frame = picture.scaled(gif_->SWidth, gif_->SHeight, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                             .convertToFormat(QImage::Format_RGB32);
    QHash<QRgb, int> pixel_counts;
    QRect area;
    for_each_change(shown_, frame, [&](int x, int y, QRgb colour) {
        ++pixel_counts[colour];
        area |= QRect(x, y, 1, 1);
    });
    if (area.isEmpty()) // a frame must have a pixel, even if it only lets time pass
        area = {0, 0, 1, 1};
    GifPalette palette = palette_for(std::move(pixel_counts));
    std::vector<GifPixelType> pixels(area.width() * area.height(), see_through);
    for_each_change(shown_, frame, [&](int x, int y, QRgb colour) {
        pixels[(y - area.top()) * area.width() + x - area.left()] = palette.entries.value(colour);
    });
    shown_ = frame;

    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_of_a_second, see_through};
    std::array<GifByteType, 4> packed{};
    EGifGCBToExtension(&control, packed.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, packed.size(), packed.data()));
    const ColorMapObject colours{palette_size, 8, false, palette.colours.data()};
    check(EGifPutImageDesc(gif_.get(), area.x(), area.y(), area.width(), area.height(), false, &colours));
    check(EGifPutLine(gif_.get(), pixels.data(), static_cast<int>(pixels.size())));
}

std::string GifWriter::finish() {
    gif_.reset();
    return std::move(bytes_);
}

} // namespace neurarium
