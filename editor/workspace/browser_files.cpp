#include "editor/workspace/browser_files.hpp"

#include <fmt/format.h>

#include <set>

#include "core/io/file_type.hpp"
#include "core/io/text.hpp"
#include "core/level/scenery.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/report/gather.hpp"
#include "editor/workspace/other_files.hpp"
#include "editor/workspace/pack_sharing.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// Of files that come together, those of the first rank that any has are opened. The rest belong to them.
enum class Rank : std::uint8_t { pack, document, picture, unknown };

Rank rank_of(const fs::path& file) {
    const FileType type = type_of_file(file);
    if (type == FileType::pack) return Rank::pack;
    if (type == FileType::png || type == FileType::jpeg) return Rank::picture;
    const bool opens =
        type == FileType::level || type == FileType::capture || is_importable(type) || holds_plays(file);
    return opens ? Rank::document : Rank::unknown;
}

Browser::Files first_ranking(const Browser::Files& files) {
    std::map<Rank, Browser::Files> ranked;
    for (const fs::path& file : files) ranked[rank_of(file)].push_back(file);
    if (ranked.empty()) return {};
    // One error says enough about a folder that holds nothing for Moonbeam.
    if (ranked.begin()->first == Rank::unknown) return {files.front()};
    return ranked.begin()->second;
}

void tell_of_levels_left_behind(Editor& editor) {
    const auto missing = std::ranges::count_if(editor.pack->entries(), [](const PackEntry& entry) {
        std::error_code error;
        return !fs::exists(entry.path, error);
    });
    if (missing == 0) return;
    editor.ask(
        {"The pack came without its levels",
         fmt::format("A browser hands over only the files that you choose, and this pack lacks {}. Open "
                     "the folder that holds the pack, its levels and their pictures.",
                     count_of(static_cast<std::size_t>(missing), "level")),
         {{"Open a folder…", [&editor] { pick_folder_to_open(editor); }}, {"Not now", {}}}});
}

void add_picture_files(std::set<fs::path>& files, const Level& level) {
    for (const PictureUse& use : pictures_in(level)) files.insert(picture_file_of(use.path));
}

fs::path folder_around(const Browser::Files& files) {
    fs::path folder = files.front().parent_path();
    const auto is_outside = [&](const fs::path& file) {
        return *file.lexically_relative(folder).begin() == "..";
    };
    while (std::ranges::any_of(files, is_outside)) folder = folder.parent_path();
    return folder;
}

// Gives the name of the download, or nothing if it has failed.
std::optional<std::string> download_with(Editor& editor, const fs::path& file, std::string_view name,
                                         std::set<fs::path> others) {
    std::error_code error;
    Browser::Files files{fs::weakly_canonical(file, error)};
    others.erase(files.front());
    std::ranges::copy_if(others, std::back_inserter(files),
                         [&](const fs::path& other) { return fs::is_regular_file(other, error); });
    if (files.size() == 1) {
        editor.browser->download(file);
        return file.filename().string();
    }
    const std::string archive = as_file_name(name) + ".zip";
    const auto made = editor.browser->download_zip(archive, folder_around(files), files);
    if (made) return archive;
    editor.report("Nothing was downloaded", made.error().message());
    return std::nullopt;
}

void download_saved_pack(Editor& editor) {
    if (!editor.pack) return;
    const tl::expected<Playlist, FileError> list = load_playlist(editor.pack->path());
    if (!list) return editor.report("Nothing was downloaded", list.error().message());
    std::set<fs::path> files;
    std::error_code error;
    for (const PackEntry& entry : editor.pack->entries())
        files.insert(fs::weakly_canonical(entry.path, error));
    for (const auto& level : list->levels) {
        if (level) add_picture_files(files, *level);
    }
    Level shared;
    shared.prefabs.assign(editor.pack->prefabs().begin(), editor.pack->prefabs().end());
    add_picture_files(files, shared);
    if (const auto name = download_with(editor, editor.pack->path(), list->name, files))
        editor.notify("Downloaded " + *name);
}

}  // namespace

void open_brought_files(Editor& editor, const Browser::Files& files) {
    const Browser::Files meant = first_ranking(files);
    if (meant.empty()) return editor.warn("There were no files in that.");
    // With no level in view, a pack shows its first.
    if (rank_of(meant.front()) == Rank::pack) editor.show_tab(nullptr);
    open_files(editor, meant);
    if (editor.pack && std::ranges::count(meant, editor.pack->path()) > 0) tell_of_levels_left_behind(editor);
}

void reopen_last_files(Editor& editor) {
    const std::vector<std::string> recent = editor.settings.recent_files;
    for (const FileType type : {FileType::level, FileType::pack}) {
        const auto last =
            std::ranges::find(recent, type, [](const std::string& file) { return type_of_file(file); });
        if (last != recent.end()) open_file(editor, *last);
    }
}

void pick_folder_to_open(Editor& editor) {
    editor.browser->pick(Browser::Picking::folder, {},
                         [&editor](const Browser::Files& files) { open_brought_files(editor, files); });
}

bool pass_on_file_request(Editor& editor) {
    using Purpose = FileRequest::Purpose;
    if (!editor.file_request || editor.file_request->purpose == Purpose::save ||
        editor.file_request->purpose == Purpose::open_stored)
        return false;
    FileRequest request = *std::exchange(editor.file_request, std::nullopt);
    const bool takes_anything = request.purpose != Purpose::open;
    // A level's pictures and a map's tilesets are chosen along with it.
    editor.browser->pick(
        Browser::Picking::files, takes_anything ? Endings{} : request.endings,
        [&editor, takes_anything, chosen = std::move(request.chosen)](const Browser::Files& files) {
            if (takes_anything) return open_brought_files(editor, files);
            for (const fs::path& file : first_ranking(files)) chosen(file);
        });
    return true;
}

void deliver_level(Editor& editor, const Tab& tab) {
    const fs::path& file = tab.file.path;
    if (!editor.browser) return editor.notify("Saved " + file.string());
    if (is_in_pack(editor, file))
        return editor.notify(
            "Saved in this browser. File > Download the pack gives you a copy of all of it.");
    std::set<fs::path> pictures;
    add_picture_files(pictures, tab.document().committed());
    if (const auto name = download_with(editor, file, file.stem().string(), pictures))
        editor.notify("Saved in this browser, and downloaded as " + *name);
}

void deliver_file(Editor& editor, std::string_view verb, const fs::path& file) {
    if (!editor.browser) return editor.notify(fmt::format("{} {}", verb, file.string()));
    editor.browser->download(file);
    editor.notify("Downloaded " + file.filename().string());
    // The editor cannot open these again, so they would only fill the browser's storage.
    std::error_code error;
    if (with_ending(file, {".html", ".csv"}) == file) fs::remove(file, error);
}

void download_pack(Editor& editor) {
    ask_about_unsaved_levels(editor, "Download", [&editor] { download_saved_pack(editor); });
}

}  // namespace moonbeam::editor
