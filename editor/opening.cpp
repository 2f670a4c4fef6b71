#include "editor/opening.hpp"

#include "core/io/file_type.hpp"
#include "core/report/gather.hpp"
#include "editor/arrivals.hpp"
#include "editor/captures/capture_files.hpp"
#include "editor/level/files/exchange.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pictures.hpp"
#include "editor/level/plays/plays.hpp"
#include "editor/shell/folder_listing.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

void open_first_level_of_pack(Editor& editor) {
    std::vector<fs::path> files;
    for (const PackEntry& entry : editor.pack->entries()) files.push_back(entry.path);
    editor.run_task(
        "Opening",
        [files] {
            const auto first = std::ranges::find_if(
                files, [](const fs::path& file) { return load_playable(file).has_value(); });
            return first != files.end() ? *first : fs::path();
        },
        [&editor](const fs::path& first) {
            if (first.empty()) return new_level(editor);
            open_level(editor, first);
        });
}

void show_pack(Editor& editor, tl::expected<OpenPack, FileError> pack) {
    if (!pack) return editor.report("The pack cannot be opened", pack.error().message());
    editor.pack = std::move(*pack);
    editor.bottom_panel = BottomPanel::pack;
    if (editor.tab() == nullptr) open_first_level_of_pack(editor);
    remember_recent(editor, editor.pack->path());
}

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

void open_file(Editor& editor, const fs::path& path) {
    std::error_code error;
    const FileType type = type_of_file(path);
    if (needs_import(path, type)) return import_file(editor, path);
    if (is_picture(path, type) && editor.tab() != nullptr && !editor.tab()->playtest)
        return ask_what_picture_is_for(editor, path);
    if (type == FileType::pack)
        return show_pack(editor, OpenPack::open(fs::absolute(path, error), editor.file_history.door));
    if (type == FileType::zip) return open_zip_file(editor, path);
    if (type == FileType::capture) return open_capture(editor, path);
    if (holds_plays(path)) return open_plays(editor, {path});
    open_level(editor, path);
}

void open_files(Editor& editor, std::span<const fs::path> paths) {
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

void browse_for_new_pack(Editor& editor) {
    editor.file_request = {FileRequest::Purpose::save, "New pack", likely_folder(editor), "pack.json",
                           [&editor](const fs::path& typed) {
                               const fs::path path = with_ending(typed);
                               std::error_code error;
                               if (fs::exists(path, error))
                                   return editor.report(
                                       "The pack was not made",
                                       path.string() + " already exists. Pick another name.");
                               show_pack(editor, OpenPack::create(path, editor.file_history.door));
                           }};
    editor.file_request->fate_in_browser =
        "The pack is kept in this browser. File > Download the pack gives you a copy.";
}

void change_pack(Editor& editor, const std::function<OpenPack::Result(OpenPack&)>& change) {
    if (!editor.pack) return;
    if (const OpenPack::Result done = change(*editor.pack); !done)
        editor.report("The pack was not changed", done.error().message());
}

void browse_for_pack_level(Editor& editor) {
    editor.file_request = {editor.browser ? FileRequest::Purpose::open_stored : FileRequest::Purpose::open,
                           "Add a level to the pack",
                           editor.pack->path().parent_path(),
                           {},
                           [&editor](const fs::path& path) {
                               change_pack(editor, [&](OpenPack& pack) { return pack.add(path); });
                           }};
}

void add_tab_to_pack(Editor& editor) {
    const auto add = [&editor, number = editor.tab()->number()] {
        if (const Tab* tab = editor.find_tab(number))
            change_pack(editor, [&](OpenPack& pack) { return pack.add(tab->file.path); });
    };
    if (editor.tab()->file.path.empty()) {
        save_tab(editor, *editor.tab(), add);
    } else {
        add();
    }
}

}  // namespace moonbeam::editor
