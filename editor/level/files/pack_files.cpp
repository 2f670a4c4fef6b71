#include "editor/level/files/pack_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/text.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

void open_first_level_of_pack(LevelEditor& editor) {
    std::vector<fs::path> files;
    for (const PackEntry& entry : editor.pack->entries()) files.push_back(entry.path);
    editor.shell.run_task(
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

void show_pack(LevelEditor& editor, tl::expected<OpenPack, FileError> pack) {
    if (!pack) return editor.shell.report("The pack cannot be opened", pack.error().message());
    editor.pack = std::make_unique<OpenPack>(std::move(*pack));
    editor.bottom_panel = BottomPanel::pack;
    if (editor.tab() == nullptr) open_first_level_of_pack(editor);
    editor.shell.remember_recent(editor.pack->path());
}

}  // namespace

void open_pack(LevelEditor& editor, const fs::path& path) {
    std::error_code error;
    show_pack(editor, OpenPack::open(fs::absolute(path, error), editor.shell.door));
}

void browse_for_new_pack(LevelEditor& editor) {
    editor.shell.ask_for_file(
        {FileRequest::Purpose::save,
         "New pack",
         editor.shell.likely_folder(),
         "pack.json",
         [&editor](const fs::path& typed) {
             const fs::path path = with_ending(typed);
             std::error_code error;
             if (fs::exists(path, error))
                 return editor.shell.report("The pack was not made",
                                            path.string() + " already exists. Pick another name.");
             show_pack(editor, OpenPack::create(path, editor.shell.door));
         },
         {".json"},
         "The pack is kept in this browser. File > Download the pack gives you a copy."});
}

void change_pack(LevelEditor& editor, const std::function<OpenPack::Result(OpenPack&)>& change) {
    if (!editor.pack) return;
    if (const OpenPack::Result done = change(*editor.pack); !done)
        editor.shell.report("The pack was not changed", done.error().message());
}

void browse_for_pack_level(LevelEditor& editor) {
    editor.shell.ask_for_file(
        {editor.shell.host.browser ? FileRequest::Purpose::open_stored : FileRequest::Purpose::open,
         "Add a level to the pack",
         editor.pack->path().parent_path(),
         {},
         [&editor](const fs::path& path) {
             change_pack(editor, [&](OpenPack& pack) { return pack.add(path); });
         }});
}

void add_tab_to_pack(LevelEditor& editor) {
    const auto add = [&editor, number = editor.tab()->number()] {
        if (const Tab* tab = find_tab(editor.shell, number))
            change_pack(editor, [&](OpenPack& pack) { return pack.add(tab->file.path); });
    };
    if (editor.tab()->file.path.empty()) {
        save_tab(editor, *editor.tab(), add);
    } else {
        add();
    }
}

bool is_in_pack(const LevelEditor& editor, const std::filesystem::path& file) {
    // The names come first, because this is asked in every frame and a pack can have a thousand levels.
    return editor.pack && std::ranges::any_of(editor.pack->entries(), [&](const PackEntry& entry) {
               return entry.path.filename() == file.filename() && is_same_file(entry.path, file);
           });
}

bool is_in_pack(const LevelEditor& editor) {
    return editor.tab() != nullptr && is_in_pack(editor, editor.tab()->file.path);
}

void ask_about_unsaved_levels(LevelEditor& editor, std::string_view verb,
                              const std::function<void()>& go_on) {
    std::vector<std::string> titles;
    std::function<void()> save_and_go_on = go_on;
    for (Tab* tab : editor.tabs()) {
        const auto is_its_file = [&](const PackEntry& entry) {
            return is_same_file(tab->file.path, entry.path);
        };
        if (!tab->document().unsaved() || !std::ranges::any_of(editor.pack->entries(), is_its_file)) continue;
        titles.push_back(printable(tab->title()));
        save_and_go_on = [&editor, number = tab->number(), then = save_and_go_on] {
            if (Tab* open = find_tab(editor.shell, number)) save_tab(editor, *open, then);
        };
    }
    if (titles.empty()) return go_on();
    editor.shell.ask(
        {.title = fmt::format("{} without the unsaved changes?", verb),
         .text = fmt::format("A pack is {}ed as it is saved. These have changes that are not: {}.",
                             lower_case(verb), fmt::join(titles, ", ")),
         .choices = {{"Save and " + lower_case(verb), save_and_go_on},
                     {fmt::format("{} anyway", verb), go_on},
                     {"Cancel", {}}}});
}

ThemeChoice pack_theme(const LevelEditor& editor) {
    const bool has_theme = editor.pack && editor.pack->pack().theme != ThemeChoice{};
    return has_theme && is_in_pack(editor) ? editor.pack->pack().theme : ThemeChoice{};
}

void share_theme(LevelEditor& editor) {
    const ThemeChoice theme = within(editor.tab()->level().theme, pack_theme(editor));
    change_pack(editor, [&](OpenPack& pack) {
        return pack.set_theme(theme).map([&] {
            editor.shell.notify("When the pack is played, its levels that name no theme now have this one.");
        });
    });
}

}  // namespace moonbeam::editor
