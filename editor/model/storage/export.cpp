#include "editor/model/storage/export.hpp"

#include "core/io/exchange/exchange.hpp"
#include "core/io/files.hpp"
#include "core/io/json.hpp"
#include "core/io/text.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// Beside the program in a build, or in its share folder once installed.
tl::expected<std::string, FileError> read_web_player() {
    std::error_code error;
    const fs::path folder = fs::read_symlink("/proc/self/exe", error).parent_path();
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

tl::expected<std::string, FileError> web_page(const std::string& name, const std::vector<Level>& levels) {
    constexpr std::string_view slot = "<!--PACK-->";
    std::vector<std::string> texts(levels.size());
    std::ranges::transform(levels, texts.begin(), level_text);
    return read_web_player().and_then([&](std::string page) -> tl::expected<std::string, FileError> {
        const std::size_t place = page.find(slot);
        if (place == std::string::npos)
            return tl::make_unexpected(FileError{"the web player is damaged; build or install it again"});
        return page.replace(
            place, slot.size(),
            script_safe_json({Data::Map{{"name", to_data(name)}, {"levels", to_data(texts)}}}));
    });
}

}  // namespace

tl::expected<void, FileError> export_playlist(const Playlist& list, const fs::path& path,
                                              bool with_solutions) {
    const auto refuse = [&](std::string cause) {
        return tl::make_unexpected(FileError{std::move(cause), 0, {}, path.string()});
    };
    std::vector<Level> levels;
    for (const auto& level : list.levels) {
        if (!level) continue;
        levels.push_back(*level);
        if (!with_solutions) levels.back().solution.clear();
    }
    const std::string ending = lower_case(path.extension().string());
    if (ending != ".html" && ending != ".tmj" && ending != ".tmx")
        return refuse("the name must end in .html, .tmj or .tmx");
    if (levels.empty()) return refuse("there is no level to export");
    if (ending == ".html")
        return web_page(list.name, levels).and_then([&](const std::string& page) {
            return write_file(path, page);
        });
    if (list.levels.size() > 1)
        return refuse("a Tiled map holds one level; export a pack's levels one by one");
    return write_file(path, ending == ".tmj" ? tmj_text(levels.front()) : tmx_text(levels.front()));
}

}  // namespace moonbeam::editor
