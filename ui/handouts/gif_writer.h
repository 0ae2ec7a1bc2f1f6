// An animated GIF that loops, built frame by frame. Each frame holds only the pixels that changed, in a palette of
// its own. The palette is made here, not by libimagequant, because a chart's flat colours must stay exact in every
// frame, or the pixels that changed would show against those that did not.
#pragma once

#include <QImage>

#include <memory>
#include <string>

struct GifFileType;

namespace neurarium {

class GifWriter {
public:
    GifWriter() = default;
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;

    /// The first frame sets the size, and later ones are scaled to it.
    void add(const QImage& picture, int hundredths_of_a_second);
    /// The file's contents. No frame may follow.
    std::string finish();

private:
    struct Closer {
        void operator()(GifFileType* gif) const;
    };
    void start(QSize size);
    void check(int outcome) const;

    std::string bytes_; ///< before the file, which writes to it as it closes
    std::unique_ptr<GifFileType, Closer> gif_;
    QImage shown_;
};

} // namespace neurarium
