#include <fmt/format.h>

#include "core/io/picture_folder.hpp"
#include "core/io/text.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/file_history.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/share_preview.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// One prefab on its way from a tab into the pack.
struct Sharing {
    std::uint64_t tab = 0;
    std::string name;
    std::string id;               ///< Its own, or that of the pack's prefab which it replaces.
    std::vector<Prefab> prefabs;  ///< With those within it.
};

void give_prefab_id(std::vector<Prefab>& prefabs, const std::string& name, const std::string& id) {
    for (Prefab& prefab : prefabs) {
        if (prefab.name == name) prefab.id = id;
    }
}

// The pack's version of the level's prefab. Failing that, the pack's prefab of that name, unless the level
// has a version of that one too.
const Prefab* counterpart_in_pack(const LevelEditor& editor, const std::string& name) {
    if (!editor.pack || editor.tab() == nullptr) return nullptr;
    const std::vector<Prefab>& own = editor.tab()->level().prefabs;
    const Prefab* prefab = find_prefab(own, name);
    const Prefab* shared = prefab != nullptr ? find_counterpart(editor.pack->prefabs(), *prefab) : nullptr;
    return shared != nullptr && (shared->id == prefab->id || find_version_of(own, *shared) == nullptr)
               ? shared
               : nullptr;
}

std::vector<PackLevel> other_levels_of_pack(const LevelEditor& editor) {
    std::vector<PackLevel> levels;
    std::set<fs::path> seen;
    for (const PackEntry& entry : editor.pack->entries()) {
        std::error_code error;
        if (is_same_file(editor.tab()->file.path, entry.path) ||
            !seen.insert(fs::weakly_canonical(entry.path, error)).second)
            continue;
        PackLevel& level = levels.emplace_back(PackLevel{entry.path});
        for (Tab* tab : editor.tabs()) {
            if (is_same_file(tab->file.path, entry.path))
                level.open = {tab->number(), tab->document().committed_revision(),
                              tab->document().committed()};
        }
    }
    return levels;
}

FileStep::Result write_updates(const Shell& shell, std::span<const LevelUpdate> updates, FileStep& step) {
    for (const LevelUpdate& update : updates) {
        if (!update.is_chosen) continue;
        const Tab* tab = update.open ? find_tab(shell, update.open->tab) : nullptr;
        if (update.open ? tab == nullptr || tab->document().committed_revision() != update.open->revision
                        : read_file(update.file) != update.bytes)
            return tl::make_unexpected(FileError{
                "it has changed since the preview; share the prefab again", 0, {}, update.file.string()});
        if (update.open) continue;
        const auto saved = step.keep(update.file).and_then([&] {
            return save_level(as_written_to(update.updated, update.file), update.file);
        });
        if (!saved) return tl::make_unexpected(saved.error());
    }
    return {};
}

void finish_sharing(LevelEditor& editor, const Sharing& sharing, std::span<const LevelUpdate> updates) {
    const std::string label = fmt::format("Share \"{}\" with the pack", sharing.name);
    bool is_shared = false;
    change_pack(editor, [&](OpenPack& pack) {
        return pack
            .share(label, sharing.prefabs,
                   [&](FileStep& step) { return write_updates(editor.shell, updates, step); })
            .map([&] { is_shared = true; });
    });
    if (!is_shared) return;
    std::map<std::uint64_t, std::uint64_t> edits;
    const auto edit = [&](std::uint64_t number, const Tab::Change& change) {
        Tab* tab = find_tab(editor.shell, number);
        if (tab == nullptr) return;
        Level level = tab->document().committed();
        change(level);
        if (level == tab->document().committed()) return;
        tab->replace_level(label, level);
        edits[number] = tab->document().place().after;
    };
    edit(sharing.tab, [&](Level& level) { give_prefab_id(level.prefabs, sharing.name, sharing.id); });
    for (const LevelUpdate& update : updates) {
        if (update.is_chosen && update.open)
            edit(update.open->tab, [&](Level& level) { level = update.updated; });
    }
    if (FileHistory::Entry* entry = editor.file_history().follow_own_step(editor.tabs()))
        entry->edits = edits;

    const auto count = static_cast<std::size_t>(std::ranges::count(updates, true, &LevelUpdate::is_chosen));
    const Prefab* in_pack = find_version_of(editor.pack->prefabs(), {.id = sharing.id});
    editor.shell.notify(
        fmt::format("The pack now has \"{}\". {}. Undo takes this back.",
                    in_pack != nullptr ? in_pack->name : sharing.name,
                    count == 0 ? "No other level was changed" : "Updated " + count_of(count, "level")));
}

void ask_about_updates(LevelEditor& editor, const Sharing& sharing, const SharePreview& found) {
    if (found.updates.empty()) return finish_sharing(editor, sharing, {});
    const auto preview = std::make_shared<SharePreview>(found);
    editor.shell.ask(
        {.title = "Update the pack's other levels?",
         .text =
             fmt::format("The pack gets this version of \"{}\". Update gives it to the ticked levels too, "
                         "and their copies keep their overrides. Undo takes all of it back.",
                         sharing.name),
         .choices = {{"Update",
                      [&editor, sharing, preview] { finish_sharing(editor, sharing, preview->updates); }},
                     {"Only the pack", [&editor, sharing] { finish_sharing(editor, sharing, {}); }},
                     {"Cancel", {}}},
         .details = preview});
}

void start_sharing(LevelEditor& editor, const std::string& name, const std::string& id) {
    if (!editor.pack || editor.tab() == nullptr ||
        find_prefab(editor.tab()->level().prefabs, name) == nullptr)
        return;
    Sharing sharing{editor.tab()->number(), name, id,
                    with_inner_prefabs(editor.tab()->level().prefabs, {name})};
    give_prefab_id(sharing.prefabs, name, id);
    const std::span<const Prefab> earlier = editor.pack->prefabs();
    run_task_on_level(
        editor.shell, *editor.tab(), "Comparing the pack's levels",
        [levels = other_levels_of_pack(editor), shared = sharing.prefabs,
         earlier = std::vector(earlier.begin(), earlier.end())](const Level&) {
            return preview_sharing(levels, shared, earlier);
        },
        [&editor, sharing](const Tab&, const SharePreview& preview) {
            ask_about_updates(editor, sharing, preview);
        });
}

}  // namespace

PackPrefab pack_prefab_beside(const LevelEditor& editor, const std::string& name) {
    const Prefab* shared = counterpart_in_pack(editor, name);
    if (shared == nullptr) return PackPrefab::none;
    const Prefab& own = *find_prefab(editor.tab()->level().prefabs, name);
    if (!versions_differ(own, *shared, editor.pack->path())) return PackPrefab::same;
    return own.id == shared->id ? PackPrefab::other_version : PackPrefab::namesake;
}

void share_prefab(LevelEditor& editor, const std::string& name) {
    if (!editor.pack || editor.tab() == nullptr) return;
    const Prefab* own = find_prefab(editor.tab()->level().prefabs, name);
    if (own == nullptr) return;
    editor.pack->refresh();
    const auto as = [&](const std::string& id) {
        return [&editor, name, id] { start_sharing(editor, name, id); };
    };
    const Prefab* shared = counterpart_in_pack(editor, name);
    if (pack_prefab_beside(editor, name) != PackPrefab::namesake)
        return as(shared != nullptr ? shared->id : own->id)();
    editor.shell.ask(
        {"Is this a new version of the pack's prefab?",
         fmt::format("The pack has a prefab called \"{}\" already, and nothing shows that this one was made "
                     "from it. If you keep both, this one gets another name in the pack.",
                     name),
         {{"Keep both", as(own->id)}, {"Replace the pack's", as(shared->id)}, {"Cancel", {}}}});
}

void take_pack_prefab(LevelEditor& editor, const std::string& name) {
    const Prefab* shared = counterpart_in_pack(editor, name);
    if (shared == nullptr) return;
    editor.tab()->try_edit("Take the pack's prefab", [&](Level& level) {
        give_prefab_id(level.prefabs, name, shared->id);
        return adopt_prefabs(level, with_inner_prefabs(editor.pack->prefabs(), {shared->name}));
    });
}

}  // namespace moonbeam::editor
