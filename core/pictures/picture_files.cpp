#include "core/pictures/picture_files.hpp"

#include <fmt/core.h>
#include <libexif/exif-data.h>
#include <stb/stb_image.h>

#include "core/io/file_type.hpp"
#include "core/io/look_file.hpp"
#include "core/level/scenery.hpp"
#include "core/system/files.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr int channels = 4;

// From 1 to 8, as the Exif standard numbers them.
int orientation_of(std::span<const unsigned char> jpeg) {
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
        exif_data_new_from_data(jpeg.data(), static_cast<unsigned>(jpeg.size())), exif_data_unref);
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->size < sizeof(ExifShort)) return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

Picture upright(const unsigned char* pixels, int width, int height, int orientation) {
    const bool swaps_axes = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Picture picture{swaps_axes ? height : width, swaps_axes ? width : height};
    picture.rgba.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * channels);
    auto next = picture.rgba.begin();
    for (int y = 0; y < picture.height; ++y) {
        stop_if_asked();
        for (int x = 0; x < picture.width; ++x) {
            const std::ptrdiff_t column = swaps_axes ? y : x;
            const std::ptrdiff_t row = swaps_axes ? x : y;
            const std::ptrdiff_t place =
                (from_bottom ? height - 1 - row : row) * width + (from_right ? width - 1 - column : column);
            next = std::copy_n(pixels + place * channels, channels, next);
        }
    }
    return picture;
}

PictureFile read_picture(const std::string& path, const PictureFile* known) {
    const std::filesystem::path file = picture_file_of(path);
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error))
        return {.fault = std::filesystem::exists(file, error) ? "it is not an ordinary file"
                                                              : "there is no such file"};
    PictureFile read{.time = std::filesystem::last_write_time(file, error),
                     .bytes = std::filesystem::file_size(file, error)};
    if (known != nullptr && known->time == read.time && known->bytes == read.bytes) return *known;
    if (read.bytes > max_picture_bytes) {
        read.fault = fmt::format("it is larger than the limit of {} MiB", max_picture_bytes >> 20U);
        return read;
    }
    auto picture =
        read_file(file).map_error([](const FileError& why) { return why.cause; }).and_then(decode_picture);
    if (picture) {
        read.picture = std::make_shared<const Picture>(std::move(*picture));
    } else {
        read.fault = picture.error();
    }
    return read;
}

std::vector<std::string> paths_in(const Level& level) {
    std::vector<std::string> paths;
    for (PictureUse& use : pictures_in(level)) paths.push_back(std::move(use.path));
    return paths;
}

}  // namespace

std::filesystem::path picture_file_of(std::string path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error)) std::ranges::replace(path, '\\', '/');  // As typed on Windows.
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
}

bool lies_beside(const std::string& picture, const std::filesystem::path& file) {
    if (file.empty()) return false;
    const std::filesystem::path way =
        picture_file_of(picture).lexically_relative(picture_file_of(file.string()).parent_path());
    return !way.empty() && *way.begin() != "..";
}

tl::expected<Picture, std::string> decode_picture(std::string bytes) {
    const FileType type = type_of_bytes(bytes);
    if (type != FileType::png && type != FileType::jpeg)
        return tl::make_unexpected(type == FileType::unknown
                                       ? std::string("it is not a PNG or JPEG picture")
                                       : fmt::format("it is {}, not a PNG or JPEG picture", describe(type)));
    const std::span data(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    const auto size = static_cast<int>(data.size());
    int width = 0;
    int height = 0;
    int own_channels = 0;
    if (stbi_info_from_memory(data.data(), size, &width, &height, &own_channels) != 0 &&
        std::max(width, height) > max_picture_side)
        return tl::make_unexpected(fmt::format("it has {} by {} pixels, and the limit is {} a side", width,
                                               height, max_picture_side));
    const std::unique_ptr<unsigned char, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(data.data(), size, &width, &height, &own_channels, channels), stbi_image_free);
    if (!pixels)
        return tl::make_unexpected(fmt::format("it is {} that is damaged or cut short", describe(type)));
    Picture picture = upright(pixels.get(), width, height, type == FileType::jpeg ? orientation_of(data) : 1);
    picture.file = std::move(bytes);
    return picture;
}

Pictures read_pictures(std::span<const std::string> paths, const Pictures& known) {
    Pictures pictures;
    std::size_t pixels = 0;
    for (const std::string& path : paths) {
        stop_if_asked();
        const auto [entry, is_new] = pictures.try_emplace(path);
        if (!is_new) continue;
        if (pixels >= max_picture_pixels) {
            entry->second.fault =
                fmt::format("the pictures before it already have {} million pixels, which is the limit",
                            max_picture_pixels / 1'000'000);
            continue;
        }
        const auto earlier = known.find(path);
        entry->second = read_picture(path, earlier == known.end() ? nullptr : &earlier->second);
        if (entry->second.picture) pixels += entry->second.picture->rgba.size() / channels;
    }
    return pictures;
}

Pictures read_pictures(const Level& level) {
    return read_pictures(paths_in(level));
}

void read_pictures(Playlist& list) {
    std::vector<std::string> paths;
    for (const tl::expected<Level, FileError>& level : list.levels) {
        if (level) std::ranges::move(paths_in(for_players(*level)), std::back_inserter(paths));
    }
    list.pictures = read_pictures(paths, list.pictures);
}

std::vector<Problem> picture_problems(const Level& level, const Pictures& pictures,
                                      const std::filesystem::path& file) {
    std::vector<Problem> problems;
    for (PictureUse& use : pictures_in(level)) {
        const auto found = pictures.find(use.path);
        if (found == pictures.end() || found->second.picture) continue;
        if (!file.empty()) PictureFolder(file).make_relative(use.path);
        problems.push_back(
            {Severity::warning, std::move(use.object),
             fmt::format("the picture \"{}\" cannot be shown: {}", use.path, found->second.fault)});
    }
    return problems;
}

}  // namespace moonbeam
