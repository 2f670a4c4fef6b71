#include "core/pictures/picture_codec.hpp"

#include <fmt/core.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/io/file_type.hpp"
#include "core/pictures/bare_file.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr int channels = 4;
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
                              &picture.height, &own_channels, channels),
        stbi_image_free);
    if (!pixels) return std::nullopt;
    picture.rgba.assign(pixels.get(), pixels.get() + picture.pixel_count() * channels);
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
            next = std::copy_n(stored.rgba.begin() + place * channels, channels, next);
        }
    }
    return picture;
}

// An eraser often leaves the colours, and only makes them clear.
bool has_erased_drawing(const Picture& picture) {
    const std::uint8_t* first_clear = nullptr;
    const std::uint8_t* end = picture.rgba.data() + picture.rgba.size();
    for (const std::uint8_t* pixel = picture.rgba.data(); pixel != end; pixel += channels) {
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
    for (std::size_t i = alpha_channel; i < picture.rgba.size(); i += channels)
        is_opaque = is_opaque && picture.rgba[i] == 255;
    const int kept = is_opaque ? channels - 1 : channels;
    std::vector<std::uint8_t> samples(picture.pixel_count() * static_cast<std::size_t>(kept));
    std::uint8_t* next = samples.data();
    for (std::size_t i = 0; i < picture.rgba.size(); i += channels, next += kept) {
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
        stbi_write_jpg_to_func(append_coded_bytes, &file, picture.width, picture.height, channels,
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
    half.rgba.resize(half.pixel_count() * channels);
    std::uint8_t* next = half.rgba.data();
    for (int y = 0; y < half.height; ++y) {
        stop_if_asked();
        for (int x = 0; x < half.width; ++x, next += channels) {
            // Each colour counts by its opacity, so that what is clear tints nothing.
            std::array<unsigned, channels> sums{};
            for (int corner = 0; corner < 4; ++corner) {
                const std::ptrdiff_t row = std::min(2 * y + corner / 2, picture.height - 1);
                const std::ptrdiff_t column = std::min(2 * x + corner % 2, picture.width - 1);
                const std::uint8_t* pixel = picture.rgba.data() + (row * picture.width + column) * channels;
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
    for (std::size_t i = 0; i < count; ++i) lacks_color[i] = rgba[i * channels + alpha_channel] == 0 ? 1 : 0;
    if (std::ranges::find(lacks_color, 1) == lacks_color.end()) return rgba;

    std::vector<std::size_t> reached;
    const auto spread_from = [&](std::size_t from) {
        const std::size_t column = from % width;
        // Above the first row, the number wraps round and is past the last pixel.
        for (const std::size_t to : {column > 0 ? from - 1 : count, column + 1 < width ? from + 1 : count,
                                     from - width, from + width}) {
            if (to >= count || std::exchange(lacks_color[to], std::uint8_t{0}) == 0) continue;
            std::copy_n(&rgba[from * channels], alpha_channel, &rgba[to * channels]);
            reached.push_back(to);
        }
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (rgba[i * channels + alpha_channel] != 0) spread_from(i);
    }
    for (int step = 1; step < reach; ++step) {
        for (const std::size_t pixel : std::exchange(reached, {})) spread_from(pixel);
    }
    return rgba;
}

}  // namespace moonbeam
