#include "core/publish/published_pictures.hpp"

#include <fmt/core.h>

#include <set>

#include "core/io/compression/packed_bytes.hpp"
#include "core/io/file_type.hpp"
#include "core/io/for_players.hpp"
#include "core/level/scenery.hpp"
#include "core/pictures/picture_codec.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/system/files.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

namespace fs = std::filesystem;

// A browser reads a page's data as one text, of at most 512 MiB. Base64 and coding again take their share.
constexpr std::uintmax_t max_picture_bytes_in_page = std::uintmax_t{240} << 20U;

}  // namespace

std::string source_of(const Listing& listing) {
    return listing.file.empty() ? listing.title : listing.file.string();
}

Problem OutsidePicture::warning() const {
    return {Severity::warning, object,
            fmt::format("the picture \"{}\" is outside the level's folder, so a copy of the folder lacks it; "
                        "use File > Pictures > Collect the pictures",
                        file)};
}

std::vector<OutsidePicture> outside_pictures(const Level& level, const Listing& listing,
                                             const fs::path& pack) {
    if (level.backdrop.empty() && level.objects.census().with_pictures == 0) return {};
    Level shown = level;
    shown.objects.remove_if([](const Object& object) { return object.is_reference(); });
    shown.prefabs.clear();
    std::vector<OutsidePicture> outside;
    for (const PictureUse& use : pictures_in(shown)) {
        if (lies_beside(use.path, listing.file) || lies_beside(use.path, pack)) continue;
        const fs::path file = picture_file_of(use.path);
        std::error_code error;
        if (fs::is_regular_file(file, error))
            outside.push_back({file.string(), use.object, source_of(listing)});
    }
    return outside;
}

std::vector<OutsidePicture> outside_pictures(const Playlist& list) {
    std::vector<OutsidePicture> outside;
    std::set<std::string> named;
    for (std::size_t i = 0; i < list.levels.size(); ++i) {
        if (!list.levels[i]) continue;
        for (OutsidePicture& picture : outside_pictures(*list.levels[i], list.listing(i), list.file)) {
            if (named.insert(picture.file).second) outside.push_back(std::move(picture));
        }
    }
    return outside;
}

std::string listed_picture(const std::string& path, const Picture& picture, const fs::path& document) {
    fs::path file = picture_file_of(path);
    if (lies_beside(path, document))
        file = file.lexically_relative(picture_file_of(document.string()).parent_path());
    return fmt::format("{} ({} by {} pixels)", file.generic_string(), picture.width, picture.height);
}

tl::expected<PagePictures, FileError> page_pictures(const Playlist& list) {
    if (std::optional<std::string> cause = too_heavy_for_a_page(list))
        return file_failure(list.file, std::move(*cause));
    PagePictures page;
    std::map<fs::path, std::size_t> number_of_file;
    Pictures pictures;  // Of one level at a time, since a whole pack's may not fit in memory.
    for (std::size_t i = 0; i < list.levels.size(); ++i) {
        report_progress(static_cast<double>(i) / static_cast<double>(list.levels.size()));
        if (!list.levels[i]) continue;
        const Level level = for_players(*list.levels[i]);
        const Listing listing = list.listing(i);
        pictures = read_pictures(picture_paths_in(level), pictures);
        for (const PictureUse& use : pictures_in(level)) {
            const PictureFile& file = pictures.at(use.path);
            if (file.is_crowded_out)
                return tl::make_unexpected(FileError{
                    fmt::format("there is no room for the picture \"{}\": {}", use.path, file.fault), 0,
                    use.object, source_of(listing)});
            if (!file.picture) continue;
            const auto [number, is_new] =
                number_of_file.try_emplace(picture_file_of(use.path), page.held.size());
            if (is_new)
                page.held.push_back(
                    {listed_picture(use.path, *file.picture, list.file), pixels_alone(*file.picture)});
            page.number_of_path[use.path] = number->second;
        }
        for (const Problem& problem : picture_problems(level, pictures, listing.file))
            page.warnings.push_back({problem.message, 0, problem.object, source_of(listing)});
    }
    return page;
}

std::optional<std::string> too_heavy_for_a_page(const Playlist& list) {
    std::set<fs::path> files;
    for (const tl::expected<Level, FileError>& level : list.levels) {
        if (!level) continue;
        for (const PictureUse& use : pictures_in(for_players(*level)))
            files.insert(picture_file_of(use.path));
    }
    std::uintmax_t total = 0;
    for (const fs::path& file : files) {
        std::error_code error;
        const std::uintmax_t bytes = fs::file_size(file, error);
        if (!error && bytes <= max_picture_bytes) total += bytes;
    }
    if (total <= max_picture_bytes_in_page) return std::nullopt;
    return fmt::format("its pictures take {} MiB, and a web page has room for {} MiB", (total >> 20U) + 1,
                       max_picture_bytes_in_page >> 20U);
}

std::string data_url_of(std::string_view picture) {
    return (type_of_bytes(picture) == FileType::png ? "data:image/png;base64," : "data:image/jpeg;base64,") +
           to_base64(picture);
}

}  // namespace moonbeam
