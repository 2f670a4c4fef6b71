#include "core/publish/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/check/check.hpp"
#include "core/io/exchange/exchange.hpp"
#include "core/io/file_type.hpp"
#include "core/io/for_players.hpp"
#include "core/io/json.hpp"
#include "core/io/picture_folder.hpp"
#include "core/io/text.hpp"
#include "core/io/to_data.hpp"
#include "core/level/scenery.hpp"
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
    for (const char letter : json_text(data)) {
        if (letter == '<') {
            safe += "\\u003c";
        } else {
            safe += letter;
        }
    }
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
Data page_data(const Playlist& list, const PagePictures& embedded, bool with_solutions) {
    Data::List pictures;
    const auto add_picture = [&](const std::string& name, std::string source) {
        pictures.push_back({Data::Map{{"name", to_data(name)}, {"source", {std::move(source)}}}});
    };
    for (const PagePictures::Held& picture : embedded.held)
        add_picture(std::to_string(pictures.size()), data_url_of(picture.bytes));
    // The page tells nothing of the designer's folders and files, but for the name on a placeholder.
    std::map<std::string, std::string> names;
    for (const auto& [path, number] : embedded.number_of_path) names[path] = std::to_string(number);
    const auto name_in_page = [&](std::string& path) {
        const auto [name, is_missing] = names.try_emplace(path);
        if (is_missing) {
            name->second =
                fmt::format("{}/{}", pictures.size(), valid_utf8(path.substr(path.find_last_of("/\\") + 1)));
            add_picture(name->second, "");
        }
        path = name->second;
    };
    Data::List levels;
    for (std::size_t i = 0; i < list.levels.size(); ++i) {
        if (!list.levels[i]) continue;
        Level level = for_players(*list.levels[i]);
        change_pictures(level, name_in_page);
        if (!with_solutions) level.solution.clear();
        const Listing listing = list.listing(i);
        // One site may host the games of many designers, so there a likeness counts only under the same name.
        levels.push_back(json_object({{"text", level_text(level)},
                                      {"title", listing.title},
                                      {"id", listing.key.id},
                                      {"game", listing.key.game},
                                      {"likeness", listing.key.likeness + " " + list.name},
                                      {"earlierGame", listing.key.earlier_game}}));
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

bool has_a_level(const Playlist& list) {
    return std::ranges::any_of(list.levels, [](const auto& level) { return level.has_value(); });
}

}  // namespace

bool is_web_page(const fs::path& path) {
    return ending_of(path) == ".html";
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
            errors.push_back(FileError{problem.message, 0, problem.object, source_of(listing)}.message());
        }
    }
    return errors;
}

tl::expected<void, FileError> export_page(const Playlist& list, const PagePictures& pictures,
                                          const fs::path& path, bool with_solutions) {
    if (!has_a_level(list)) return file_failure(path, "there is no level to export");
    return web_page(page_data(list, pictures, with_solutions)).and_then([&](const std::string& page) {
        return write_file(path, page);
    });
}

tl::expected<void, FileError> export_map(const Playlist& list, const fs::path& path, bool with_solutions) {
    const std::string ending = ending_of(path);
    if (ending != ".tmj" && ending != ".tmx")
        return file_failure(path, "the name must end in .html, .tmj or .tmx");
    if (!has_a_level(list)) return file_failure(path, "there is no level to export");
    if (list.levels.size() > 1)
        return file_failure(path, "a Tiled map holds one level; export a pack's levels one by one");
    Level level = as_written_to(*list.levels.front(), path);
    if (!with_solutions) level.solution.clear();
    return write_file(path, ending == ".tmj" ? tmj_text(level) : tmx_text(level));
}

}  // namespace moonbeam
