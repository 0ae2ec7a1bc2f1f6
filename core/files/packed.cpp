#include "core/files/packed.h"

#include "core/files/source.h"
#include "core/support/words.h"

#include <QByteArray>
#include <zstd.h>

namespace neurarium {
namespace {

void check_packed_size(std::size_t size, const std::string& path) {
    if (size > most_packed_bytes)
        throw file_error(path, "an experiment may hold at most " + grouped(most_packed_bytes) + " bytes of numbers.",
                         "Use less data, or press Restart to forget the history.");
}

QByteArray compressed(std::string_view bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    QByteArray frame(static_cast<qsizetype>(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const std::size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) // with room for the worst case, only memory can fail it
        throw std::bad_alloc();
    frame.truncate(static_cast<qsizetype>(size));
    return frame;
}

} // namespace

std::string packed_text(std::string_view bytes, const std::string& path) {
    check_packed_size(bytes.size(), path);
    const QByteArray text = compressed(bytes).toBase64();
    return text.toStdString();
}

UnpackedBytes::UnpackedBytes(std::string_view text, const std::string& path) {
    const auto damaged = [&] { return file_error(path, "its packed numbers are damaged.", "Copy it again."); };
    const QByteArray frame = QByteArray::fromBase64(QByteArray::fromRawData(text.data(), std::ssize(text)));
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN)
        throw damaged();
    check_packed_size(size, path);
    bytes_ = std::make_unique_for_overwrite<char[]>(size); // NOLINT(modernize-avoid-c-arrays)
    size_ = size;
    if (ZSTD_decompress(bytes_.get(), size_, frame.data(), frame.size()) != size_)
        throw damaged();
}

} // namespace neurarium
