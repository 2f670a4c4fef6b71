#include "editor/workspace/other_files.hpp"

#include "core/io/file_type.hpp"
#include "core/io/replay_file.hpp"
#include "editor/workspace/exchange.hpp"
#include "editor/workspace/folder_listing.hpp"
#include "editor/workspace/level_files.hpp"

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

struct PlayedReplay {
    Replay replay;
    Rerun::Ending ending = Rerun::Ending::as_recorded;
};

tl::expected<PlayedReplay, FileError> load_and_play(const fs::path& path) {
    tl::expected<Replay, FileError> replay = load_replay(path);
    if (!replay) return tl::make_unexpected(replay.error());
    const tl::expected<Rerun, Refusal> played = rerun(*replay);
    if (!played) return tl::make_unexpected(FileError{played.error().message(), 0, {}, path.string()});
    replay->moves = played->moves;
    return PlayedReplay{std::move(*replay), played->ending};
}

void open_replay(Editor& editor, const fs::path& path) {
    const auto show = [&editor](const tl::expected<PlayedReplay, FileError>& played) {
        if (!played) return editor.report("The replay cannot be played", played.error().message());
        editor.add_tab(played->replay.level).watch_replay(played->replay);
        editor.brush.tool = Tool::select;
        if (played->ending != Rerun::Ending::as_recorded)
            editor.warn("This replay " + std::string(describe(played->ending)) + ".");
    };
    editor.run_task(
        "Opening the replay", [path] { return load_and_play(path); }, show);
}

// The importer can best say what is wrong with a damaged map, so for that the name counts.
bool needs_import(const fs::path& path, FileType type) {
    return is_importable(type) || (type == FileType::unknown && with_ending(path, {".tmx", ".tmj"}) == path);
}

}  // namespace

void open_file(Editor& editor, const fs::path& path) {
    std::error_code error;
    const FileType type = type_of_file(path);
    if (needs_import(path, type)) return import_file(editor, path);
    if (type == FileType::pack) return show_pack(editor, OpenPack::open(fs::absolute(path, error)));
    if (type == FileType::replay) return open_replay(editor, path);
    open_level(editor, path);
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
                               show_pack(editor, OpenPack::create(path));
                           }};
}

void change_pack(Editor& editor, const std::function<OpenPack::Result(OpenPack&)>& change) {
    if (!editor.pack) return;
    if (const OpenPack::Result done = change(*editor.pack); !done)
        editor.report("The pack was not changed", done.error().message());
}

void browse_for_pack_level(Editor& editor) {
    editor.file_request = {FileRequest::Purpose::open,
                           "Add a level to the pack",
                           likely_folder(editor),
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
