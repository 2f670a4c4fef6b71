#include "editor/workspace/pack_sharing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/io/look_file.hpp"
#include "core/io/text.hpp"
#include "editor/document/edits/prefab_edits.hpp"
#include "editor/workspace/other_files.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// Paths of pictures are compared as the level's own file would have them.
bool is_behind(const Level& level, const fs::path& file, const std::vector<Prefab>& shared,
               const std::string& name) {
    if (find_prefab(level.prefabs, name) == nullptr) return false;
    return *find_prefab(as_written_to(level.prefabs, file), name) !=
           *find_prefab(as_written_to(shared, file), name);
}

// Gives what went wrong, a line each.
std::string update_files(const std::vector<fs::path>& files, const std::vector<Prefab>& shared) {
    std::string faults;
    for (const fs::path& file : files) {
        const auto saved =
            load_level(file).and_then([&](const LoadedLevel& loaded) -> tl::expected<std::string, FileError> {
                Level level = as_read_from(loaded.level, file);
                if (const Done done = adopt_prefabs(level, shared); !done)
                    return tl::make_unexpected(FileError{done.error(), 0, {}, file.string()});
                return save_level(as_written_to(level, file), file);
            });
        if (!saved) faults += saved.error().message() + "\n";
    }
    return faults;
}

void offer_to_update(Editor& editor, const std::vector<Prefab>& shared, const std::string& name) {
    std::vector<fs::path> files;
    for (const PackEntry& entry : editor.pack->entries()) {
        if (entry.level && !is_same_file(entry.path, editor.tab()->file.path) &&
            is_behind(*entry.level, entry.path, shared, name))
            files.push_back(entry.path);
    }
    if (files.empty()) return editor.notify(fmt::format("Every level of the pack can now use \"{}\".", name));
    const auto update = [&editor, files, shared] {
        editor.run_task(
            "Updating the pack's levels", [files, shared] { return update_files(files, shared); },
            [&editor, count = files.size()](const std::string& faults) {
                if (!faults.empty()) return editor.report("Not every level was updated", faults);
                editor.notify("Updated " + count_of(count, "level"));
            });
    };
    editor.ask(
        {"Update the pack's other levels?",
         fmt::format("The pack has {} with another version of \"{}\". Their files are changed at once, and "
                     "their copies keep their overrides.",
                     count_of(files.size(), "level"), name),
         {{"Update", update}, {"Not now", {}}}});
}

}  // namespace

bool is_in_pack(const Editor& editor, const fs::path& file) {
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
    for (const std::shared_ptr<Tab>& tab : editor.tabs()) {
        const auto is_its_file = [&](const PackEntry& entry) {
            return is_same_file(tab->file.path, entry.path);
        };
        if (tab->document().unsaved() && std::ranges::any_of(editor.pack->entries(), is_its_file))
            titles.push_back(printable(tab->title()));
    }
    if (titles.empty()) return go_on();
    editor.ask({.title = fmt::format("{} without the unsaved changes?", verb),
                .text = fmt::format("A pack is {}ed as it is saved. These have changes that are not: {}.",
                                    lower_case(verb), fmt::join(titles, ", ")),
                .choices = {{fmt::format("{} anyway", verb), go_on}, {"Cancel", {}}},
                .preferred = 1});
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

bool differs_from_pack(const Editor& editor, const std::string& name) {
    const Prefab* own = find_prefab(editor.tab()->level().prefabs, name);
    const Prefab* shared = editor.pack ? find_prefab(editor.pack->prefabs(), name) : nullptr;
    return own != nullptr && shared != nullptr && *own != *shared &&
           is_behind(editor.tab()->level(), editor.pack->path(), {*shared}, name);
}

void share_prefab(Editor& editor, const std::string& name) {
    if (editor.tab() == nullptr || find_prefab(editor.tab()->level().prefabs, name) == nullptr) return;
    const std::vector<Prefab> shared = with_inner_prefabs(editor.tab()->level().prefabs, {name});
    change_pack(editor, [&](OpenPack& pack) {
        return pack.share(shared).map([&] { offer_to_update(editor, shared, name); });
    });
}

void take_pack_prefab(Editor& editor, const std::string& name) {
    if (!editor.pack || editor.tab() == nullptr || find_prefab(editor.pack->prefabs(), name) == nullptr)
        return;
    const std::vector<Prefab> shared = with_inner_prefabs(editor.pack->prefabs(), {name});
    editor.tab()->try_edit("Take the pack's prefab",
                           [&](Level& level) { return adopt_prefabs(level, shared); });
}

}  // namespace moonbeam::editor
