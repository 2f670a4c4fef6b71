#include "core/io/compression/packed_bytes.hpp"

#define ZLIB_CONST
#include <modp_b64.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

namespace moonbeam {

std::string to_base64(std::string_view bytes) {
    std::string text(modp_b64_encode_len(bytes.size()), '\0');
    text.resize(modp_b64_encode(text.data(), bytes.data(), bytes.size()));
    return text;
}

Unpacked from_base64(std::string text) {
    std::erase_if(text,
                  [](char each) { return std::string_view(" \t\r\n").find(each) != std::string_view::npos; });
    std::string bytes(modp_b64_decode_len(text.size()), '\0');
    const std::size_t size = modp_b64_decode(bytes.data(), text.data(), text.size());
    if (size > bytes.size()) return tl::make_unexpected("its data is not valid base64");
    bytes.resize(size);
    return bytes;
}

std::string to_zlib(std::string_view bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    // With that much room, only memory can run out.
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                  reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()),
                  Z_BEST_COMPRESSION) != Z_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

Unpacked from_zlib_or_gzip(std::string_view packed, std::size_t most) {
    constexpr int either_header = 32;
    std::string bytes(most, '\0');
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(most);
    const bool ended = inflateInit2(&stream, MAX_WBITS + either_header) == Z_OK &&
                       inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (!ended && stream.avail_out > 0) return tl::make_unexpected("its compressed data is damaged");
    bytes.resize(most - stream.avail_out);
    return bytes;
}

Unpacked from_zstd(std::string_view packed, std::size_t most) {
    std::string bytes(most, '\0');
    const std::size_t size = ZSTD_decompress(bytes.data(), most, packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return bytes;
    if (ZSTD_isError(size) != 0) return tl::make_unexpected("its compressed data is damaged");
    bytes.resize(size);
    return bytes;
}

}  // namespace moonbeam
