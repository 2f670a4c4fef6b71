#include "core/pictures/picture_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/io/for_players.hpp"
#include "core/io/picture_folder.hpp"
#include "core/level/scenery.hpp"
#include "core/pictures/picture_codec.hpp"
#include "core/system/file_names.hpp"
#include "core/system/files.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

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

// Gives how many pixels that saves. Of equal ones it takes the last, which is the least needed.
std::size_t halve_largest(const std::vector<PictureFile*>& files) {
    PictureFile* largest = files.front();
    for (PictureFile* file : files) {
        if (file->picture->pixel_count() >= largest->picture->pixel_count()) largest = file;
    }
    const std::size_t before = largest->picture->pixel_count();
    largest->picture = std::make_shared<const Picture>(halved(*largest->picture));
    return before - largest->picture->pixel_count();
}

}  // namespace

PicturePaths picture_paths_in(const Level& level) {
    PicturePaths paths;
    for (PictureUse& use : pictures_in(level)) paths.push_back(std::move(use.path));
    return paths;
}

std::filesystem::path picture_file_of(std::string path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error)) std::ranges::replace(path, '\\', '/');  // As typed on Windows.
    const std::filesystem::path without_dots =
        std::filesystem::weakly_canonical(near_file(std::filesystem::absolute(path, error)), error);
    // One pass follows no link that comes after a missing folder, as in "nowhere/../link.png".
    return std::filesystem::weakly_canonical(without_dots, error);
}

bool lies_beside(const std::string& picture, const std::filesystem::path& file) {
    if (file.empty()) return false;
    const std::filesystem::path way =
        picture_file_of(picture).lexically_relative(picture_file_of(file.string()).parent_path());
    return !way.empty() && *way.begin() != "..";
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
            entry->second.is_crowded_out = true;
            continue;
        }
        const auto earlier = known.find(path);
        entry->second = read_picture(path, earlier == known.end() ? nullptr : &earlier->second);
        if (const Picture* picture = entry->second.picture.get())
            pixels += picture->pixel_count() << (2 * picture->halvings);
    }
    return pictures;
}

Pictures read_pictures(const Level& level) {
    return read_pictures(picture_paths_in(level));
}

Pictures read_pictures_of_levels(std::span<const PicturePaths> levels, const Pictures& known,
                                 std::size_t most_pixels) {
    if (levels.empty()) return {};
    Pictures whole = known;
    std::erase_if(
        whole, [](const auto& entry) { return entry.second.picture && entry.second.picture->halvings > 0; });
    Pictures all = read_pictures(levels.front(), whole);
    std::vector<PictureFile*> others;
    std::size_t pixels = 0;
    for (PicturePaths paths : levels.subspan(1)) {
        std::erase_if(paths, [&](const std::string& path) { return all.contains(path); });
        for (auto& [path, read] : read_pictures(paths, known)) {
            PictureFile& file = all[path] = std::move(read);
            if (!file.picture) continue;
            others.push_back(&file);
            pixels += file.picture->pixel_count();
        }
        // None gets smaller than one pixel.
        while (pixels > std::max(most_pixels, others.size())) pixels -= halve_largest(others);
    }
    return all;
}

void read_pictures(Playlist& list) {
    std::vector<PicturePaths> levels;
    for (const tl::expected<Level, FileError>& level : list.levels) {
        if (level) levels.push_back(picture_paths_in(for_players(*level)));
    }
    list.pictures = read_pictures_of_levels(levels, list.pictures);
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
