#include "core/publish/export.hpp"

#include <fmt/core.h>

#include <set>

#include "core/check/check.hpp"
#include "core/io/exchange/exchange.hpp"
#include "core/io/file_type.hpp"
#include "core/io/json.hpp"
#include "core/io/look_file.hpp"
#include "core/io/text.hpp"
#include "core/io/to_data.hpp"
#include "core/level/scenery.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/publish/data_url.hpp"
#include "core/system/files.hpp"
#include "core/system/process.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

namespace fs = std::filesystem;

// Beside the program in a build, or in its share folder once installed.
tl::expected<std::string, FileError> read_web_player() {
    std::error_code error;
    const fs::path folder = program_folder();
    for (const fs::path& file :
         {folder / "moonbeam-player.html", folder / "../share/moonbeam/moonbeam-player.html"}) {
        if (fs::exists(file, error)) return read_file(file);
    }
    return tl::make_unexpected(
        FileError{"this build has no web player. In Moonbeam's source folder, run \"./run player\" once; the "
                  ".deb package includes it"});
}

// With "<" escaped, no text in a level can end the element that holds it.
std::string script_safe_json(const Data& data) {
    std::string safe;
    for (const char letter : json_text(data))
        safe += letter == '<' ? std::string("\\u003c") : std::string(1, letter);
    return safe;
}

// A check reports its own progress, which here is only that of one level among many.
std::vector<Problem> check_as_one_step(const Level& level) {
    const Supervisor* outer = Supervision::present();
    Supervisor step{[outer] { return outer != nullptr && outer->wants_stop(); }};
    const Supervision supervision(&step);
    return check_level(level);
}

// As app/web/page.js reads it.
Data page_data(Playlist list, bool with_solutions) {
    read_pictures(list);
    Data::List pictures;
    std::map<std::string, std::string> names;
    for (const auto& [path, file] : list.pictures) {
        // The page tells nothing of the designer's folders.
        names[path] = fmt::format("{}/{}", names.size(), valid_utf8(fs::path(path).filename().string()));
        pictures.push_back({Data::Map{{"name", to_data(names[path])},
                                      {"source", {file.picture ? data_url_of(file.picture->file) : ""}}}});
    }
    Data::List levels;
    for (std::size_t i = 0; i < list.levels.size(); ++i) {
        if (!list.levels[i]) continue;
        Level level = for_players(*list.levels[i]);
        change_pictures(level, [&](std::string& path) { path = names.at(path); });
        if (!with_solutions) level.solution.clear();
        const Listing listing = list.listing(i);
        // One site may host the games of many designers, so there a likeness counts only under the same name.
        levels.push_back({Data::Map{{"text", to_data(level_text(level))},
                                    {"title", to_data(listing.title)},
                                    {"id", to_data(listing.key.id)},
                                    {"game", to_data(listing.key.game)},
                                    {"likeness", to_data(listing.key.likeness + " " + list.name)},
                                    {"earlierGame", to_data(listing.key.earlier_game)}}});
    }
    return {Data::Map{
        {"name", to_data(list.name)}, {"pictures", {std::move(pictures)}}, {"levels", to_data(levels)}}};
}

tl::expected<std::string, FileError> web_page(const Data& game) {
    // A new layout of the data needs a new marker, so that a player left from an older build is refused.
    constexpr std::string_view slot = "<!--GAME WITH PICTURES-->";
    return read_web_player().and_then([&](std::string page) -> tl::expected<std::string, FileError> {
        const std::size_t place = page.find(slot);
        if (place == std::string::npos)
            return tl::make_unexpected(FileError{
                "the web player is damaged or out of date; run \"./run player\", or install Moonbeam again"});
        return page.replace(place, slot.size(), script_safe_json(game));
    });
}

}  // namespace

bool is_web_page(const fs::path& path) {
    return lower_case(path.extension().string()) == ".html";
}

std::vector<std::string> errors_in(const Playlist& list) {
    std::vector<std::string> errors;
    for (std::size_t i = 0; i < list.levels.size(); ++i) {
        report_progress(static_cast<double>(i) / static_cast<double>(list.levels.size()));
        if (!list.levels[i]) {
            errors.push_back("left out " + list.levels[i].error().message());
            continue;
        }
        const Listing listing = list.listing(i);
        for (const Problem& problem : check_as_one_step(*list.levels[i])) {
            if (problem.severity != Severity::error) continue;
            const std::string source = listing.file.empty() ? listing.title : listing.file.string();
            errors.push_back(FileError{problem.message, 0, problem.object, source}.message());
        }
    }
    return errors;
}

std::vector<std::string> picture_warnings(Playlist& list) {
    read_pictures(list);
    std::vector<std::string> warnings;
    std::set<std::string> named;
    for (std::size_t i = 0; i < list.levels.size(); ++i) {
        if (!list.levels[i]) continue;
        const Level level = for_players(*list.levels[i]);
        const Listing listing = list.listing(i);
        const auto warn = [&](std::string cause, const std::string& object) {
            const std::string source = listing.file.empty() ? listing.title : listing.file.string();
            warnings.push_back(FileError{std::move(cause), 0, object, source}.message());
        };
        for (const Problem& problem : picture_problems(level, list.pictures, listing.file))
            warn(problem.message, problem.object);
        for (const PictureUse& use : pictures_in(level)) {
            if (!list.pictures.at(use.path).picture || lies_beside(use.path, listing.file) ||
                lies_beside(use.path, list.file) || !named.insert(use.path).second)
                continue;
            warn(fmt::format("the picture \"{}\" goes into the page, and is from outside the level's folder",
                             picture_file_of(use.path).string()),
                 use.object);
        }
    }
    return warnings;
}

tl::expected<void, FileError> export_playlist(const Playlist& list, const fs::path& path,
                                              bool with_solutions) {
    const auto refuse = [&](std::string cause) {
        return tl::make_unexpected(FileError{std::move(cause), 0, {}, path.string()});
    };
    const std::string ending = lower_case(path.extension().string());
    if (!is_web_page(path) && ending != ".tmj" && ending != ".tmx")
        return refuse("the name must end in .html, .tmj or .tmx");
    if (std::ranges::none_of(list.levels, [](const auto& level) { return level.has_value(); }))
        return refuse("there is no level to export");
    if (is_web_page(path)) {
        return web_page(page_data(list, with_solutions)).and_then([&](const std::string& page) {
            return write_file(path, page);
        });
    }
    if (list.levels.size() > 1)
        return refuse("a Tiled map holds one level; export a pack's levels one by one");
    Level level = as_written_to(*list.levels.front(), path);
    if (!with_solutions) level.solution.clear();
    return write_file(path, ending == ".tmj" ? tmj_text(level) : tmx_text(level));
}

}  // namespace moonbeam
