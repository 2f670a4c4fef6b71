#include "editor/level/files/pack_sharing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/text.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/opening.hpp"

namespace moonbeam::editor {

bool is_in_pack(const Editor& editor, const std::filesystem::path& file) {
    // The names come first, because this is asked in every frame and a pack can have a thousand levels.
    return editor.pack && std::ranges::any_of(editor.pack->entries(), [&](const PackEntry& entry) {
               return entry.path.filename() == file.filename() && is_same_file(entry.path, file);
           });
}

bool is_in_pack(const Editor& editor) {
    return editor.tab() != nullptr && is_in_pack(editor, editor.tab()->file.path);
}

void ask_about_unsaved_levels(Editor& editor, std::string_view verb, const std::function<void()>& go_on) {
    std::vector<std::string> titles;
    std::function<void()> save_and_go_on = go_on;
    for (const std::shared_ptr<Tab>& tab : editor.tabs()) {
        const auto is_its_file = [&](const PackEntry& entry) {
            return is_same_file(tab->file.path, entry.path);
        };
        if (!tab->document().unsaved() || !std::ranges::any_of(editor.pack->entries(), is_its_file)) continue;
        titles.push_back(printable(tab->title()));
        save_and_go_on = [&editor, number = tab->number(), then = save_and_go_on] {
            if (Tab* open = editor.find_tab(number)) save_tab(editor, *open, then);
        };
    }
    if (titles.empty()) return go_on();
    editor.ask({.title = fmt::format("{} without the unsaved changes?", verb),
                .text = fmt::format("A pack is {}ed as it is saved. These have changes that are not: {}.",
                                    lower_case(verb), fmt::join(titles, ", ")),
                .choices = {{"Save and " + lower_case(verb), save_and_go_on},
                            {fmt::format("{} anyway", verb), go_on},
                            {"Cancel", {}}}});
}

ThemeChoice pack_theme(const Editor& editor) {
    const bool has_theme = editor.pack && editor.pack->pack().theme != ThemeChoice{};
    return has_theme && is_in_pack(editor) ? editor.pack->pack().theme : ThemeChoice{};
}

void share_theme(Editor& editor) {
    const ThemeChoice theme = within(editor.tab()->level().theme, pack_theme(editor));
    change_pack(editor, [&](OpenPack& pack) {
        return pack.set_theme(theme).map([&] {
            editor.notify("When the pack is played, its levels that name no theme now have this one.");
        });
    });
}

}  // namespace moonbeam::editor
