#include "core/pictures/bare_file.hpp"

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace moonbeam {
namespace {

using namespace std::string_view_literals;

enum class ByteOrder : std::uint8_t { big_first, small_first };

// 0 if the bytes end too soon.
std::uint32_t unsigned_at(std::string_view bytes, std::uint64_t place, std::size_t width,
                          ByteOrder order = ByteOrder::big_first) {
    if (place + width > bytes.size()) return 0;
    const std::string_view digits = bytes.substr(static_cast<std::size_t>(place), width);
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < width; ++i)
        number = number << 8U |
                 static_cast<std::uint8_t>(digits[order == ByteOrder::big_first ? i : width - 1 - i]);
    return number;
}

// Exif data is a TIFF file, whose first directory has the orientation among its entries.
int orientation_in(std::string_view tiff) {
    constexpr std::uint32_t orientation_tag = 0x0112;
    constexpr std::uint64_t entry_bytes = 12;
    constexpr std::uint64_t value_in_entry = 8;
    const ByteOrder order = tiff.starts_with("II") ? ByteOrder::small_first : ByteOrder::big_first;
    const std::uint64_t directory = unsigned_at(tiff, 4, 4, order);
    for (std::uint32_t i = 0; i < unsigned_at(tiff, directory, 2, order); ++i) {
        const std::uint64_t entry = directory + 2 + i * entry_bytes;
        if (unsigned_at(tiff, entry, 2, order) != orientation_tag) continue;
        const std::uint32_t value = unsigned_at(tiff, entry + value_in_entry, 2, order);
        return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
    }
    return 1;
}

tl::unexpected<std::string> damaged_picture(std::string_view format) {
    return tl::make_unexpected(fmt::format("it is a {} picture that is damaged or cut short", format));
}

void append_png_number(std::string& file, std::size_t number) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) file += static_cast<char>(number >> shift);
}

void append_png_chunk(std::string& file, std::string_view type, std::string_view data) {
    append_png_number(file, data.size());
    const std::size_t start = file.size();
    file.append(type).append(data);
    append_png_number(file, crc32(0, reinterpret_cast<const Bytef*>(file.data() + start),
                                  static_cast<uInt>(file.size() - start)));
}

// The IHDR chunk.
struct PngHeader {
    explicit PngHeader(std::string_view data)
        : width(unsigned_at(data, 0, 4)),
          height(unsigned_at(data, 4, 4)),
          bits(unsigned_at(data, 8, 1)),
          color_type(unsigned_at(data, 9, 1)) {}

    bool has_palette() const { return color_type == 3; }
    std::uint64_t most_unpacked_bytes() const {
        constexpr std::array<std::uint64_t, 7> samples_of_color_type{1, 0, 3, 1, 2, 0, 4};
        // Interlacing makes twice the rows, each with a byte for its filter and one that is partly used.
        constexpr std::uint64_t spare_for_a_row = 4;
        constexpr std::uint64_t spare_for_sloppy_writers = 1024;
        const std::uint64_t samples = samples_of_color_type[color_type % samples_of_color_type.size()];
        return height * (width * samples * bits / 8 + spare_for_a_row) + spare_for_sloppy_writers;
    }

    std::uint64_t width;
    std::uint64_t height;
    std::uint64_t bits;
    std::uint32_t color_type;
};

// How many of the bytes belong to the compressed stream. Nothing of what it unpacks to is kept.
tl::expected<std::size_t, std::string> length_of_png_stream(std::string_view packed,
                                                            const PngHeader& header) {
    std::vector<Bytef> block(std::size_t{1} << 16U);
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.total_out <= header.most_unpacked_bytes()) {
        stream.next_out = block.data();
        stream.avail_out = static_cast<uInt>(block.size());
        status = inflate(&stream, Z_NO_FLUSH);
    }
    const bool is_too_long = stream.total_out > header.most_unpacked_bytes();
    const std::size_t length = stream.total_in;
    inflateEnd(&stream);
    if (is_too_long)
        return tl::make_unexpected(
            fmt::format("it is a damaged PNG picture, whose data is far more than its {} by {} pixels",
                        header.width, header.height));
    if (status != Z_STREAM_END) return damaged_picture("PNG");
    return length;
}

namespace jpeg_marker {
constexpr char lead = '\xFF';
constexpr std::uint32_t first_restart = 0xD0;
constexpr std::uint32_t last_restart = 0xD7;
constexpr std::uint32_t end_of_image = 0xD9;
constexpr std::uint32_t start_of_scan = 0xDA;
constexpr std::uint32_t first_for_applications = 0xE0;  // These and the comment are all that is not pixels.
constexpr std::uint32_t exif = 0xE1;
}  // namespace jpeg_marker

// Within coded pixels, 0xFF is followed by a zero or by a restart marker. Before a marker it may be repeated.
std::size_t next_jpeg_marker(std::string_view file, std::size_t from) {
    std::size_t place = file.find(jpeg_marker::lead, from);
    for (; place != std::string_view::npos; place = file.find(jpeg_marker::lead, place + 1)) {
        const std::uint32_t code = unsigned_at(file, place + 1, 1);
        if (code != 0 && code != 0xFF &&
            (code < jpeg_marker::first_restart || code > jpeg_marker::last_restart))
            break;
    }
    return place;
}

}  // namespace

tl::expected<BareFile, std::string> bare_png(std::string_view file) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
    constexpr std::size_t chunk_frame = 12;  // Its length, its type and its checksum.
    if (!file.starts_with(signature)) return damaged_picture("PNG");
    file.remove_prefix(signature.size());
    BareFile bare{std::string(signature)};
    std::string_view header;
    std::string_view palette;
    std::string_view transparency;
    std::string packed;
    for (std::string_view type; type != "IEND" && file.size() >= chunk_frame;) {
        const std::size_t length = unsigned_at(file, 0, 4);
        if (length > file.size() - chunk_frame) return damaged_picture("PNG");
        type = file.substr(4, 4);
        const std::string_view data = file.substr(8, length);
        if (type == "IHDR" && header.empty()) header = data;
        if (type == "PLTE") palette = data;
        if (type == "tRNS") transparency = data;
        if (type == "IDAT") packed += data;
        if (type == "eXIf") bare.orientation = orientation_in(data);
        file.remove_prefix(length + chunk_frame);
    }
    return length_of_png_stream(packed, PngHeader(header)).map([&](std::size_t length) {
        append_png_chunk(bare.bytes, "IHDR", header);
        if (PngHeader(header).has_palette()) append_png_chunk(bare.bytes, "PLTE", palette);
        if (!transparency.empty()) append_png_chunk(bare.bytes, "tRNS", transparency);
        append_png_chunk(bare.bytes, "IDAT", std::string_view(packed).substr(0, length));
        append_png_chunk(bare.bytes, "IEND", {});
        return std::move(bare);
    });
}

tl::expected<BareFile, std::string> bare_jpeg(std::string_view file) {
    // Each scan is a pass over the whole picture, and may take only a few bytes. A dozen is usual.
    constexpr int most_scans = 100;
    constexpr std::string_view exif_start = "Exif\0\0"sv;
    BareFile bare{"\xFF\xD8"};
    bool has_exif = false;
    int scans = 0;
    for (std::size_t place = next_jpeg_marker(file, 2); place != std::string_view::npos;) {
        const std::uint32_t code = unsigned_at(file, place + 1, 1);
        if (code == jpeg_marker::end_of_image) break;
        const std::size_t length = unsigned_at(file, place + 2, 2);  // It counts its own two bytes.
        if (length < 2 || place + 2 + length > file.size()) return damaged_picture("JPEG");
        const std::string_view data = file.substr(place + 4, length - 2);
        const std::size_t next = next_jpeg_marker(file, place + 2 + length);
        if (code == jpeg_marker::start_of_scan) {
            if (++scans > most_scans)
                return tl::make_unexpected(
                    fmt::format("it is a JPEG picture with more than the limit of {} scans", most_scans));
            bare.bytes += file.substr(place, next - place);
        } else if (code < jpeg_marker::first_for_applications) {
            bare.bytes += file.substr(place, 2 + length);
        } else if (code == jpeg_marker::exif && data.starts_with(exif_start) && !has_exif) {
            has_exif = true;
            bare.orientation = orientation_in(data.substr(exif_start.size()));
        }
        place = next;
    }
    bare.bytes += "\xFF\xD9";
    return bare;
}

}  // namespace moonbeam
