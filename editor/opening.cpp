#include "editor/opening.hpp"

#include "core/io/file_type.hpp"
#include "core/report/gather.hpp"
#include "editor/captures/capture_actions.hpp"
#include "editor/level/files/exchange.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/files/pictures.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/plays/plays.hpp"
#include "editor/shell/folder_listing.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// The importer can best say what is wrong with a damaged map, so for that the name counts.
bool needs_import(const fs::path& path, FileType type) {
    return is_importable(type) || (type == FileType::unknown && with_ending(path, {".tmx", ".tmj"}) == path);
}

// One that is named like a map or a level was not meant as a picture, and gets an error that says what it is.
bool is_picture(const fs::path& path, FileType type) {
    return (type == FileType::png || type == FileType::jpeg) &&
           with_ending(path, {".json", ".tmx", ".tmj"}) != path;
}

}  // namespace

void open_file(LevelEditor& editor, const fs::path& path) {
    const FileType type = type_of_file(path);
    if (needs_import(path, type)) return import_file(editor, path);
    if (is_picture(path, type) && editor.tab() != nullptr && !editor.tab()->playtest)
        return ask_what_picture_is_for(editor, path);
    if (type == FileType::pack) return open_pack(editor, path);
    if (type == FileType::zip) return open_zip_file(editor, path);
    if (type == FileType::capture) return open_capture(editor.shell, path);
    if (holds_plays(path)) return open_plays(editor, {path});
    open_level(editor, path);
}

void open_files(LevelEditor& editor, std::span<const fs::path> paths) {
    std::vector<fs::path> plays;
    for (const fs::path& path : paths) {
        if (holds_plays(path)) {
            plays.push_back(path);
        } else {
            open_file(editor, path);
        }
    }
    if (!plays.empty()) open_plays(editor, plays);
}

void browse_and_open(LevelEditor& editor) {
    editor.shell.ask_for_file({FileRequest::Purpose::open_anything,
                               "Open a level, a pack, plays or a capture",
                               editor.shell.likely_folder(),
                               {},
                               [&editor](const fs::path& path) { open_file(editor, path); },
                               {".json", ".jsonl", ".tmx", ".tmj", ".zip"}});
}

void reopen_last_files(LevelEditor& editor) {
    const std::vector<std::string> recent = editor.shell.settings.recent_files;
    for (const FileType type : {FileType::level, FileType::pack}) {
        const auto last =
            std::ranges::find(recent, type, [](const std::string& file) { return type_of_file(file); });
        if (last != recent.end()) open_file(editor, *last);
    }
}

}  // namespace moonbeam::editor
