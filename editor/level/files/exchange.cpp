#include "editor/level/files/exchange.hpp"

#include <fmt/format.h>

#include <functional>

#include "core/io/exchange/exchange.hpp"
#include "core/io/picture_folder.hpp"
#include "core/io/text.hpp"
#include "core/publish/export.hpp"
#include "editor/level/files/browser_files.hpp"
#include "editor/level/files/file_changes.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {
namespace {

template <class Write>
void write_export(Shell& shell, const std::filesystem::path& path, const Write& write) {
    shell.run_task("Exporting", shell.door.writing("Export", path, write),
                   [&shell, path](const tl::expected<void, FileError>& written) {
                       if (!written) return shell.report("Nothing was exported", written.error().message());
                       deliver_file(shell, "Exported", path);
                   });
}

// What the designer is asked about, one question after another, before a page is written.
struct PageToExport {
    Playlist list;
    std::filesystem::path path;
    std::vector<std::string> errors;
    std::vector<OutsidePicture> outside;
    tl::expected<PagePictures, FileError> pictures;
};
using SharedPage = std::shared_ptr<const PageToExport>;

// Short enough for the dialog's buttons to stay in the window.
template <class Item, class Words>
std::string summary_of(std::string text, const std::vector<Item>& items, Words words_of) {
    constexpr std::size_t most_characters_of_one = 300;
    constexpr std::size_t most_characters = 1000;
    constexpr std::size_t most_listed = 12;
    std::size_t listed = 0;
    for (text += '\n'; listed < std::min(items.size(), most_listed) && text.size() < most_characters;
         ++listed)
        text += "\n• " + printable(shortened(std::invoke(words_of, items[listed]), most_characters_of_one));
    if (listed < items.size()) text += fmt::format("\nAnd {} more.", items.size() - listed);
    return text;
}

void ask_about_solutions(Shell& shell, const SharedPage& page) {
    const auto write = [&](bool with_solutions) {
        return [&shell, page, with_solutions] {
            write_export(shell, page->path, [page, with_solutions] {
                return export_page(page->list, *page->pictures, page->path, with_solutions);
            });
        };
    };
    std::string text = "Hints need them, but anyone can read them in the page.";
    if (!page->pictures->held.empty())
        text = summary_of(text + "\n\nEither way it holds these pictures, without a photo's place or author:",
                          page->pictures->held, &PagePictures::Held::listed);
    shell.ask({"Include the solutions?",
               text,
               {{"With solutions", write(/*with_solutions=*/true)},
                {"Without solutions", write(/*with_solutions=*/false)},
                {"Cancel", {}}}});
}

void ask_about_errors(Shell& shell, const SharedPage& page) {
    const auto go_on = [&shell, page] { ask_about_solutions(shell, page); };
    if (page->errors.empty()) return go_on();
    shell.ask({.title = "Export with errors?",
               .text = summary_of("Players would run into these errors.", page->errors,
                                  [](const std::string& error) { return error; }),
               .choices = {{"Export anyway", go_on}, {"Cancel", {}}},
               .preferred = 1});
}

void ask_about_missing_pictures(Shell& shell, const SharedPage& page) {
    const auto go_on = [&shell, page] { ask_about_errors(shell, page); };
    if (page->pictures->warnings.empty()) return go_on();
    shell.ask({.title = "Export without these pictures?",
               .text = summary_of("Players would see crossed boxes instead.", page->pictures->warnings,
                                  &FileError::message),
               .choices = {{"Export anyway", go_on}, {"Cancel", {}}},
               .preferred = 1});
}

void ask_about_outside_pictures(Shell& shell, const SharedPage& page) {
    const auto go_on = [&shell, page] { ask_about_missing_pictures(shell, page); };
    if (page->outside.empty()) return go_on();
    shell.ask(
        {.title = "Publish pictures from outside the folder?",
         .text = summary_of("These pictures are outside the level's folder, and whoever gets the page gets "
                            "them too. File > Pictures > Collect the pictures copies them into the folder.",
                            page->outside, &OutsidePicture::file),
         .choices = {{"Publish them", go_on}, {"Cancel", {}}},
         .preferred = 1});
}

void export_to(Shell& shell, const Playlist& list, const std::filesystem::path& path) {
    if (!is_web_page(path))
        return write_export(shell, path, [=] { return export_map(list, path, /*with_solutions=*/true); });
    shell.run_task(
        "Checking the levels",
        [list, path] {
            return std::make_shared<const PageToExport>(
                PageToExport{list, path, errors_in(list), outside_pictures(list), page_pictures(list)});
        },
        [&shell](const SharedPage& page) {
            if (!page->pictures)
                return shell.report("Nothing was exported", page->pictures.error().message());
            ask_about_outside_pictures(shell, page);
        });
}

void browse_for_export(LevelEditor& editor, ExportKind kind, const tl::expected<Playlist, FileError>& list) {
    const bool tiled = kind == ExportKind::tiled_map;
    if (!list) return editor.shell.report("Nothing was exported", list.error().message());
    const std::vector<std::string> endings =
        tiled ? std::vector<std::string>{".tmx", ".tmj"} : std::vector<std::string>{".html"};

    const auto chosen = [&editor, playlist = *list](const std::filesystem::path& path) {
        ask_before_replacing(editor, path,
                             [&editor, playlist, path] { export_to(editor.shell, playlist, path); });
    };
    editor.shell.ask_for_file(
        {FileRequest::Purpose::save, tiled ? "Export a Tiled map (.tmx or .tmj)" : "Export a web page",
         editor.shell.likely_folder(), as_file_name(list->name) + endings.front(), chosen, endings});
}

void read_pack_for_export(LevelEditor& editor) {
    editor.shell.run_task(
        "Reading the pack", [path = editor.pack->path()] { return load_playlist(path); },
        [&editor](const tl::expected<Playlist, FileError>& list) {
            browse_for_export(editor, ExportKind::pack_page, list);
        });
}

void show_imported(LevelEditor& editor, const std::filesystem::path& path, Imported imported) {
    if (imported.level.name.empty()) imported.level.name = valid_utf8(path.stem().string());
    open_sample(editor, as_read_from(imported.level, path));
    editor.tab()->edited().mark_unsaved();
    editor.tab()->file.warnings = std::move(imported.notes);
    editor.bottom_panel = BottomPanel::problems;
}

void import_with(LevelEditor& editor, const std::filesystem::path& path, const ImportOptions& options);

// The dialog has room for only a few buttons, so the layers are offered a page at a time.
void ask_for_walls(LevelEditor& editor, const std::filesystem::path& path, const Imported& imported,
                   std::size_t first) {
    constexpr std::size_t layers_on_a_page = 2;
    const std::vector<std::string>& layers = imported.skipped_tile_layers;
    const std::size_t end = std::min(layers.size(), first + layers_on_a_page);
    Prompt prompt{"Is one of the tile layers solid?", "Its tiles can become walls that stop the light.\n"};
    for (std::size_t i = first; i < end; ++i) {
        constexpr std::size_t longest_layer_name = 60;
        prompt.text +=
            fmt::format("\nLayer {}: {}", i + 1, printable(shortened(layers[i], longest_layer_name)));
        prompt.choices.push_back({fmt::format("Use layer {}", i + 1),
                                  [&editor, path, name = layers[i]] { import_with(editor, path, {name}); }});
    }
    if (layers.size() > layers_on_a_page)
        prompt.choices.push_back({"Others…", [&editor, path, imported, next = end % layers.size()] {
                                      ask_for_walls(editor, path, imported, next);
                                  }});
    prompt.choices.push_back({"None", [&editor, path, imported] { show_imported(editor, path, imported); }});
    editor.shell.ask(std::move(prompt));
}

void import_with(LevelEditor& editor, const std::filesystem::path& path, const ImportOptions& options) {
    const auto read = [path, options] {
        return read_file(path).and_then(
            [&](std::string&& bytes) { return import_level_with(std::move(bytes), path.string(), options); });
    };
    editor.shell.run_task(
        "Importing", read, [&editor, path, options](const tl::expected<Imported, FileError>& imported) {
            if (!imported)
                return editor.shell.report("The file cannot be imported", imported.error().message());
            if (options.walls.empty() && !imported->skipped_tile_layers.empty())
                return ask_for_walls(editor, path, *imported, 0);
            show_imported(editor, path, *imported);
        });
}

}  // namespace

void browse_and_export(LevelEditor& editor, ExportKind kind) {
    if (kind != ExportKind::pack_page) {
        Playlist list = playlist_of(editor.tab()->level(), editor.tab()->file.path);
        Level& level = *list.levels.front();
        if (kind == ExportKind::level_page) level.theme = within(level.theme, pack_theme(editor));
        if (is_in_pack(editor)) list.file = editor.pack->path();  // Its pictures may be anywhere in there.
        return browse_for_export(editor, kind, list);
    }
    ask_about_unsaved_levels(editor, "Export", [&editor] { read_pack_for_export(editor); });
}

void browse_and_import(LevelEditor& editor) {
    editor.shell.ask_for_file({FileRequest::Purpose::open,
                               "Import a Tiled map or a Ray Optics scene",
                               editor.shell.likely_folder(),
                               {},
                               [&editor](const std::filesystem::path& path) { import_file(editor, path); },
                               {".tmx", ".tmj", ".json"}});
}

void import_file(LevelEditor& editor, const std::filesystem::path& path) {
    import_with(editor, path, {});
}

}  // namespace moonbeam::editor
