#include "core/pictures/picture_codec.hpp"

#define ZLIB_CONST
#include <fmt/core.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/io/file_type.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Taking a picture's file apart without decoding it.

struct BareFile {
    /// A file of the same format with the coded pixels and nothing else: no place, author, comment,
    /// thumbnail, colour profile, further frame or tail.
    std::string bytes;
    /// How the camera was held, from 1 to 8 as the Exif standard numbers it.
    int orientation = 1;
};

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

// This and `bare_jpeg` fail, with the cause, for a file that would cost far more to decode than its size in
// pixels says.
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

// Decoding and coding the pixels.

constexpr int rgba_channels = 4;
constexpr std::size_t alpha_channel = 3;

const unsigned char* bytes_for_stb(std::string_view file) {
    return reinterpret_cast<const unsigned char*>(file.data());
}

// As they lie in the file.
std::optional<Picture> stored_pixels(std::string_view file) {
    Picture picture;
    int own_channels = 0;
    const std::unique_ptr<unsigned char, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(bytes_for_stb(file), static_cast<int>(file.size()), &picture.width,
                              &picture.height, &own_channels, rgba_channels),
        stbi_image_free);
    if (!pixels) return std::nullopt;
    picture.rgba.assign(pixels.get(), pixels.get() + picture.pixel_count() * rgba_channels);
    return picture;
}

Picture upright(Picture stored, int orientation) {
    if (orientation == 1) return stored;
    const bool swaps_axes = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const int width = stored.width;
    const int height = stored.height;
    Picture picture{swaps_axes ? height : width, swaps_axes ? width : height};
    picture.rgba.resize(stored.rgba.size());
    auto next = picture.rgba.begin();
    for (int y = 0; y < picture.height; ++y) {
        stop_if_asked();
        for (int x = 0; x < picture.width; ++x) {
            const std::ptrdiff_t column = swaps_axes ? y : x;
            const std::ptrdiff_t row = swaps_axes ? x : y;
            const std::ptrdiff_t place =
                (from_bottom ? height - 1 - row : row) * width + (from_right ? width - 1 - column : column);
            next = std::copy_n(stored.rgba.begin() + place * rgba_channels, rgba_channels, next);
        }
    }
    return picture;
}

// An eraser often leaves the colours, and only makes them clear.
bool has_erased_drawing(const Picture& picture) {
    const std::uint8_t* first_clear = nullptr;
    const std::uint8_t* end = picture.rgba.data() + picture.rgba.size();
    for (const std::uint8_t* pixel = picture.rgba.data(); pixel != end; pixel += rgba_channels) {
        if (pixel[alpha_channel] != 0) continue;
        if (first_clear == nullptr) first_clear = pixel;
        if (!std::equal(pixel, pixel + alpha_channel, first_clear)) return true;
    }
    return false;
}

void append_coded_bytes(void* file, void* bytes, int count) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
}

std::string coded_as_png(const Picture& picture) {
    bool is_opaque = true;
    for (std::size_t i = alpha_channel; i < picture.rgba.size(); i += rgba_channels)
        is_opaque = is_opaque && picture.rgba[i] == 255;
    const int kept = is_opaque ? rgba_channels - 1 : rgba_channels;
    std::vector<std::uint8_t> samples(picture.pixel_count() * static_cast<std::size_t>(kept));
    std::uint8_t* next = samples.data();
    for (std::size_t i = 0; i < picture.rgba.size(); i += rgba_channels, next += kept) {
        if (picture.rgba[i + alpha_channel] != 0) std::copy_n(&picture.rgba[i], kept, next);
    }
    std::string file;
    // Only memory can run out.
    if (stbi_write_png_to_func(append_coded_bytes, &file, picture.width, picture.height, kept, samples.data(),
                               0) == 0)
        throw std::bad_alloc();
    return file;
}

// At the best quality that takes little more room than the camera's did.
std::string coded_as_jpeg(const Picture& picture) {
    constexpr std::size_t room_for_tables = 4096;
    const std::size_t room = picture.file.size() * 3 / 2 + room_for_tables;
    std::string file;
    for (const int quality : {95, 90, 80, 65, 50, 35}) {
        stop_if_asked();
        file.clear();
        stbi_write_jpg_to_func(append_coded_bytes, &file, picture.width, picture.height, rgba_channels,
                               picture.rgba.data(), quality);
        if (file.size() <= room) break;
    }
    return file;
}

}  // namespace

tl::expected<Picture, std::string> decode_picture(std::string_view bytes) {
    const FileType type = type_of_bytes(bytes);
    if (type != FileType::png && type != FileType::jpeg)
        return tl::make_unexpected(type == FileType::unknown
                                       ? std::string("it is not a PNG or JPEG picture")
                                       : fmt::format("it is {}, not a PNG or JPEG picture", describe(type)));
    const auto damaged = [type] {
        return tl::make_unexpected(fmt::format("it is {} that is damaged or cut short", describe(type)));
    };
    int width = 0;
    int height = 0;
    int own_channels = 0;
    if (stbi_info_from_memory(bytes_for_stb(bytes), static_cast<int>(bytes.size()), &width, &height,
                              &own_channels) == 0)
        return damaged();
    if (std::max(width, height) > max_picture_side)
        return tl::make_unexpected(fmt::format("it has {} by {} pixels, and the limit is {} a side", width,
                                               height, max_picture_side));
    tl::expected<BareFile, std::string> bare = type == FileType::png ? bare_png(bytes) : bare_jpeg(bytes);
    if (!bare) return tl::make_unexpected(bare.error());
    // A JPEG file may say among its notes how its colours are coded.
    std::optional<Picture> stored =
        stored_pixels(type == FileType::png ? std::string_view(bare->bytes) : bytes);
    if (!stored) return damaged();
    Picture picture = upright(std::move(*stored), bare->orientation);
    picture.file = std::move(bare->bytes);
    return picture;
}

std::string pixels_alone(const Picture& picture) {
    // Coding them again takes long and costs a photograph some quality, so it is done only where it must be.
    const std::optional<Picture> stored = stored_pixels(picture.file);
    if (stored && stored->width == picture.width && stored->rgba == picture.rgba &&
        !has_erased_drawing(picture))
        return picture.file;
    return type_of_bytes(picture.file) == FileType::jpeg ? coded_as_jpeg(picture) : coded_as_png(picture);
}

Picture halved(const Picture& picture) {
    Picture half{.width = (picture.width + 1) / 2,
                 .height = (picture.height + 1) / 2,
                 .halvings = picture.halvings + 1};
    half.rgba.resize(half.pixel_count() * rgba_channels);
    std::uint8_t* next = half.rgba.data();
    for (int y = 0; y < half.height; ++y) {
        stop_if_asked();
        for (int x = 0; x < half.width; ++x, next += rgba_channels) {
            // Each colour counts by its opacity, so that what is clear tints nothing.
            std::array<unsigned, rgba_channels> sums{};
            for (int corner = 0; corner < 4; ++corner) {
                const std::ptrdiff_t row = std::min(2 * y + corner / 2, picture.height - 1);
                const std::ptrdiff_t column = std::min(2 * x + corner % 2, picture.width - 1);
                const std::uint8_t* pixel =
                    picture.rgba.data() + (row * picture.width + column) * rgba_channels;
                const unsigned alpha = pixel[alpha_channel];
                for (std::size_t i = 0; i < alpha_channel; ++i) sums[i] += pixel[i] * alpha;
                sums[alpha_channel] += alpha;
            }
            for (std::size_t i = 0; i < alpha_channel; ++i)
                next[i] = static_cast<std::uint8_t>(sums[i] / std::max(sums[alpha_channel], 1U));
            next[alpha_channel] = static_cast<std::uint8_t>(sums[alpha_channel] / 4);
        }
    }
    return half;
}

std::vector<std::uint8_t> with_colors_spread(const Picture& picture) {
    constexpr int reach = 16;  // Enough for a picture that is drawn at a sixteenth of its size.
    const auto width = static_cast<std::size_t>(picture.width);
    const std::size_t count = picture.pixel_count();
    std::vector<std::uint8_t> rgba = picture.rgba;
    std::vector<std::uint8_t> lacks_color(count);
    for (std::size_t i = 0; i < count; ++i)
        lacks_color[i] = rgba[i * rgba_channels + alpha_channel] == 0 ? 1 : 0;
    if (std::ranges::find(lacks_color, 1) == lacks_color.end()) return rgba;

    std::vector<std::size_t> reached;
    const auto spread_from = [&](std::size_t from) {
        const std::size_t column = from % width;
        // Above the first row, the number wraps round and is past the last pixel.
        for (const std::size_t to : {column > 0 ? from - 1 : count, column + 1 < width ? from + 1 : count,
                                     from - width, from + width}) {
            if (to >= count || std::exchange(lacks_color[to], std::uint8_t{0}) == 0) continue;
            std::copy_n(&rgba[from * rgba_channels], alpha_channel, &rgba[to * rgba_channels]);
            reached.push_back(to);
        }
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (rgba[i * rgba_channels + alpha_channel] != 0) spread_from(i);
    }
    for (int step = 1; step < reach; ++step) {
        for (const std::size_t pixel : std::exchange(reached, {})) spread_from(pixel);
    }
    return rgba;
}

}  // namespace moonbeam
