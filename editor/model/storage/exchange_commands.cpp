#include "editor/model/storage/exchange_commands.hpp"

#include "core/io/exchange/exchange.hpp"
#include "core/io/text.hpp"
#include "editor/model/storage/export.hpp"
#include "editor/model/storage/file_commands.hpp"

namespace moonbeam::editor {
namespace {

std::string name_for_export(const Tab& tab) {
    return tab.level().name.empty() ? valid_utf8(std::filesystem::path(tab.title()).stem().string())
                                    : tab.level().name;
}

void export_to(Editor& editor, const Playlist& list, const std::filesystem::path& path) {
    const auto write = [&editor, list, path](bool with_solutions) {
        return [&editor, list, path, with_solutions] {
            const auto written = export_playlist(list, path, with_solutions);
            written ? editor.notify("Exported " + path.string())
                    : editor.report("Nothing was exported", written.error().message());
            for (const auto& level : list.levels) {
                if (written && !level) editor.warn("Left out: " + level.error().message());
            }
        };
    };
    if (lower_case(path.extension().string()) != ".html") return write(true)();
    editor.ask({"Include the solutions?",
                "Hints need them, but anyone can read them in the page.",
                {{"Include", write(true)}, {"Leave out", write(false)}, {"Cancel", {}}}});
}

}  // namespace

void browse_and_export(Editor& editor, ExportKind kind) {
    const bool tiled = kind == ExportKind::tiled_map;
    const tl::expected<Playlist, FileError> list =
        kind == ExportKind::pack_page ? load_playlist(editor.pack->path())
                                      : Playlist{name_for_export(*editor.tab()), {editor.tab()->level()}};
    if (!list) return editor.report("Nothing was exported", list.error().message());
    const std::vector<std::string> endings =
        tiled ? std::vector<std::string>{".tmx", ".tmj"} : std::vector<std::string>{".html"};
    std::string name = list->name;
    std::ranges::replace(name, '/', '-');
    const auto chosen = [&editor, playlist = *list](const std::filesystem::path& path) {
        std::error_code error;
        if (!std::filesystem::exists(path, error)) return export_to(editor, playlist, path);
        editor.ask({"Replace the file?",
                    path.string() + " already exists.",
                    {{"Replace", [&editor, playlist, path] { export_to(editor, playlist, path); }},
                     {"Cancel", {}}}});
    };
    editor.file_request = {FileRequest::Purpose::save,
                           tiled ? "Export a Tiled map (.tmx or .tmj)" : "Export a web page",
                           likely_folder(editor),
                           name + endings.front(),
                           chosen,
                           endings};
}

void browse_and_import(Editor& editor) {
    editor.file_request = {FileRequest::Purpose::open,
                           "Import a Tiled map or a Ray Optics scene",
                           likely_folder(editor),
                           {},
                           [&editor](const std::filesystem::path& path) { import_file(editor, path); },
                           {".tmx", ".tmj", ".json"}};
}

void import_file(Editor& editor, const std::filesystem::path& path) {
    auto imported = read_file(path).and_then(
        [&](std::string&& bytes) { return import_level(std::move(bytes), path.string()); });
    if (!imported) return editor.report("The file cannot be imported", imported.error().message());
    if (imported->level.name.empty()) imported->level.name = valid_utf8(path.stem().string());
    open_sample(editor, imported->level);
    editor.tab()->mark_saved(false);
    editor.tab()->file.warnings = imported->notes;
    editor.bottom_panel = BottomPanel::problems;
}

}  // namespace moonbeam::editor
