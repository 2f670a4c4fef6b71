#include "editor/level/files/level_files.hpp"

#include <fmt/core.h>

#include "core/io/level_file.hpp"
#include "core/io/picture_folder.hpp"
#include "core/io/text.hpp"
#include "editor/level/derived/gallery.hpp"
#include "editor/level/edits/boards.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/files/browser_files.hpp"
#include "editor/level/files/file_changes.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/shell/folder_listing.hpp"
#include "levels/shipped.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view other_writer = is_in_browser ? "tab of the browser" : "program";

std::size_t hash_of(std::string_view bytes) {
    return std::hash<std::string_view>{}(bytes);
}

// An answer can come after its tab has gone.
std::function<void()> with_tab(const Shell& shell, const Tab& tab, std::function<void(Tab&)> action) {
    return [&shell, number = tab.number(), action = std::move(action)] {
        if (Tab* open = find_tab(shell, number)) action(*open);
    };
}

Tab* tab_of_file(const Shell& shell, const fs::path& path) {
    for (Tab* tab : shell.all<Tab>()) {
        if (is_same_file(tab->file.path, path)) return tab;
    }
    return nullptr;
}

// A level as it is on the disk.
struct Stored {
    LoadedLevel loaded;
    std::size_t hash = 0;
};
using StoredOrError = tl::expected<Stored, FileError>;

StoredOrError stored_as(const fs::path& path, const tl::expected<std::string, FileError>& bytes) {
    if (!bytes) return tl::make_unexpected(bytes.error());
    return parse_level(*bytes, path.string()).map([&](LoadedLevel&& loaded) {
        loaded.level = as_read_from(loaded.level, path);
        return Stored{std::move(loaded), hash_of(*bytes)};
    });
}

void link_to_file(Shell& shell, Tab& tab, const fs::path& path, const Stored& stored) {
    tab.file = {.path = path, .content_hash = stored.hash, .warnings = stored.loaded.warnings};
    tab.edited().mark_saved();
    shell.remember_recent(path);
}

// Enter alone should replace nothing.
std::string likely_name(const Tab& tab, const fs::path& folder) {
    if (!tab.file.path.empty()) return tab.file.path.filename().string();
    const std::string stem = as_file_name(tab.level().name);
    std::string name = stem + ".json";
    std::error_code error;
    for (int number = 2; fs::exists(folder / name, error); ++number)
        name = fmt::format("{} {}.json", stem, number);
    return name;
}

// The file holds something else again, so the tab has the only copy of its level.
void part_from_file(Shell& shell, const fs::path& path) {
    if (Tab* tab = tab_of_file(shell, path)) {
        tab->file = {};
        tab->edited().mark_unsaved();
    }
}

void write_tab(LevelEditor& editor, Tab& tab, const fs::path& path, const std::function<void()>& then) {
    // A copy under another name is another level, with its own progress and replays.
    const bool is_copy =
        !tab.file.path.empty() && !is_same_file(tab.file.path, path) && !tab.level().id.empty();
    const std::string id = is_copy ? make_level_id() : tab.level().id;
    const std::optional<std::size_t> own_hash =
        is_same_file(tab.file.path, path) ? std::optional(tab.file.content_hash) : std::nullopt;
    const std::function<void()> part = [&editor, path] { part_from_file(editor.shell, path); };
    const auto write = [path, id, own_hash, part, door = editor.shell.door](Level level) {
        level.id = id;
        level = as_written_to(level, path);
        // The warnings are found first, so that a save that is cancelled has not touched the file.
        StoredOrError stored = stored_as(path, level_text(level));
        // What the tab itself put there is in the tab's history. Anything else has to be kept.
        std::error_code error;
        const bool replaces_other =
            fs::is_regular_file(path, error) && (!own_hash || read_file(path).map(hash_of) != *own_hash);
        const auto save = [&](FileStep& step) {
            step.after_undo = part;
            return (replaces_other ? step.keep(path) : FileStep::Result{}).and_then([&] {
                return save_level(level, path);
            });
        };
        return door.change("Save over a file", FileStep::Sort::output, save)
            .and_then([&](const std::string&) { return std::move(stored); });
    };
    run_task_on_level(editor.shell, tab, "Saving", write,
                      [=, &editor](Tab& saved, const StoredOrError& stored) {
                          if (!stored)
                              return editor.shell.report("The level was not saved", stored.error().message());
                          if (is_copy) saved.edited().set_level_id(id);
                          link_to_file(editor.shell, saved, path, *stored);
                          deliver_level(editor, saved);
                          if (then) then();
                      });
}

bool has_own_changes(const Tab& tab) {
    return tab.document().unsaved() && tab.file.orphaned_at != tab.document().committed_revision();
}

// The tab now holds the only good copy, so closing it must ask.
void orphan(Tab& tab, const FileError& why) {
    if (!has_own_changes(tab)) tab.file.orphaned_at = tab.document().committed_revision();
    tab.edited().mark_unsaved();
    tab.file.warnings = {{"the file cannot be read as it is now: " + why.cause, why.line, why.object}};
}

void reload(Shell& shell, Tab& tab) {
    const fs::path path = tab.file.path;
    run_task_on_level(
        shell, tab, "Reloading", [path](const Level&) { return stored_as(path, read_file(path)); },
        [&shell, path](Tab& reloaded, const StoredOrError& stored) {
            if (!stored) {
                orphan(reloaded, stored.error());
                return shell.warn("Not reloaded. " + stored.error().message());
            }
            reloaded.replace_level("Reload from disk", stored->loaded.level);
            link_to_file(shell, reloaded, path, *stored);
            shell.notify(reloaded.title() + " was reloaded. Undo brings back what was here.");
        });
}

void ask_to_reload(Shell& shell, Tab& tab, std::string title, std::string_view why) {
    shell.ask({std::move(title),
               fmt::format("{} {}", tab.file.path.string(), why),
               {{"Reload", with_tab(shell, tab, [&shell](Tab& asked) { reload(shell, asked); })},
                {"Keep mine", {}}},
               1});
}

// True if the file is open already.
bool show_tab_of_file(Shell& shell, const fs::path& path) {
    Tab* open = tab_of_file(shell, path);
    if (open == nullptr) return false;
    shell.show(*open);
    if (open->document().unsaved())
        ask_to_reload(shell, *open, "Reload the saved level?",
                      "is open already, with changes that are not saved.");
    return true;
}

void ask_about_unsaved(LevelEditor& editor, Tab& tab, const std::function<void()>& save_then,
                       const std::function<void()>& discard) {
    editor.shell.show(tab);
    editor.shell.ask(
        {"Save changes?",
         fmt::format("\"{}\" has changes that are not saved.", tab.title()),
         {{"Save", with_tab(editor.shell, tab,
                            [&editor, save_then](Tab& asked) { save_tab(editor, asked, save_then); })},
          {"Don't save", discard},
          {"Cancel", {}}}});
}

// Nothing is discarded until every question is answered, so Cancel at the last one still keeps it all.
void quit_after_asking(LevelEditor& editor, const std::vector<std::uint64_t>& given_up) {
    for (Tab* tab : editor.tabs()) {
        if (!tab->document().unsaved() || std::ranges::count(given_up, tab->number()) > 0) continue;
        std::vector<std::uint64_t> with_this = given_up;
        with_this.push_back(tab->number());
        const auto go_on = [&editor, with_this] { quit_after_asking(editor, with_this); };
        return ask_about_unsaved(editor, *tab, go_on, go_on);
    }
    while (!editor.tabs().empty()) editor.remove_tab(*editor.tabs().back());
    editor.shell.finished = true;
}

}  // namespace

const std::vector<Level>& sample_levels() {
    static const std::vector<Level> samples = [] {
        std::vector<Level> levels;
        for (const ShippedFile& file : shipped_files()) {
            if (!file.path.starts_with("campaign/") && !file.path.starts_with("captures/"))
                levels.push_back(parse_level(std::string(file.text), file.path).value().level);
        }
        return levels;
    }();
    return samples;
}

void new_level(LevelEditor& editor) {
    open_sample(editor, {});
    editor.brush.tool = Tool::route;
}

void new_board(LevelEditor& editor) {
    Level board;
    board.cell = usual_cell;
    board.theme.skyline = Skyline::none;
    open_sample(editor, board);
    editor.brush.tool = Tool::cells;
    editor.brush.erases = false;
}

void duplicate_level(LevelEditor& editor, const Level& level) {
    Level copy = level;
    copy.name += " copy";
    open_sample(editor, copy);
    editor.tab()->edited().mark_unsaved();
}

void open_sample(LevelEditor& editor, const Level& sample) {
    Level level = sample;
    level.id = make_level_id();
    editor.add_tab(std::move(level));
    editor.brush.tool = Tool::select;
}

void open_level(LevelEditor& editor, const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    if (show_tab_of_file(editor.shell, absolute)) return;
    editor.shell.run_task(
        "Opening", [absolute] { return stored_as(absolute, read_file(absolute)); },
        [&editor, absolute](const StoredOrError& stored) {
            if (!stored) return editor.shell.report("The level cannot be opened", stored.error().message());
            // It may have been asked for twice, or recovered in the meantime.
            if (show_tab_of_file(editor.shell, absolute)) return;
            Tab& tab = editor.add_tab(stored->loaded.level);
            link_to_file(editor.shell, tab, absolute, *stored);
            editor.brush.tool = Tool::select;
            if (!tab.file.warnings.empty()) editor.shell.warn(tab.file.warnings.front().message());
        });
}

void open_draft(LevelEditor& editor, const Draft& draft) {
    Tab* open = draft.origin.empty() ? nullptr : tab_of_file(editor.shell, draft.origin);
    const bool taken = open != nullptr && open->document().unsaved();
    if (open != nullptr && !taken) editor.remove_tab(*open);
    // A second draft of one level is a copy, with its own progress and replays.
    Level level = draft.level;
    const auto has_its_id = [&](const auto& other) { return other->level().id == level.id; };
    if (taken || (draft.origin.empty() && std::ranges::any_of(editor.tabs(), has_its_id)))
        level.id = make_level_id();
    Tab& tab = editor.add_tab(std::move(level));
    if (!taken) tab.file = {draft.origin, draft.origin_hash};
    tab.edited().mark_unsaved();
}

void save_tab(LevelEditor& editor, Tab& tab, const std::function<void()>& then) {
    if (tab.file.path.empty()) return save_tab_as(editor, tab, then);
    const auto write = with_tab(editor.shell, tab, [&editor, then](Tab& asked) {
        if (may_replace(editor, asked.file.path, &asked))
            write_tab(editor, asked, fs::path(asked.file.path), then);
    });
    std::error_code error;
    if (!fs::exists(tab.file.path, error) || read_file(tab.file.path).map(hash_of) == tab.file.content_hash)
        return write();
    editor.shell.ask(
        {"Overwrite the changed file?",
         fmt::format("Another {} has changed {} since it was opened. Saving replaces those changes.",
                     other_writer, tab.file.path.string()),
         {{"Save as…",
           with_tab(editor.shell, tab, [&editor, then](Tab& asked) { save_tab_as(editor, asked, then); })},
          {"Overwrite", write},
          {"Cancel", {}}}});
}

void save_tab_as(LevelEditor& editor, Tab& tab, const std::function<void()>& then) {
    const auto target = std::make_shared<fs::path>();
    const auto write = with_tab(
        editor.shell, tab, [&editor, then, target](Tab& asked) { write_tab(editor, asked, *target, then); });
    const auto chosen = [&editor, target, write, number = tab.number()](const fs::path& path) {
        *target = with_ending(path);
        ask_before_replacing(editor, *target, write, find_tab(editor.shell, number));
    };
    editor.shell.ask_for_file({FileRequest::Purpose::save,
                               "Save level",
                               editor.shell.likely_folder(),
                               likely_name(tab, editor.shell.likely_folder()),
                               chosen,
                               {".json"},
                               "The level is kept in this browser, and downloaded too."});
}

void close_tab(LevelEditor& editor, Tab& tab) {
    tab.finish_gesture();
    const auto remove = with_tab(editor.shell, tab, [&editor](Tab& closing) { editor.remove_tab(closing); });
    if (tab.document().unsaved()) {
        ask_about_unsaved(editor, tab, remove, remove);
    } else {
        remove();
    }
}

void quit(LevelEditor& editor) {
    // A second click on the window's close button starts the questions afresh.
    Modals& modals = editor.shell.modals;
    modals.drop_if<Prompt>([](const Prompt& prompt) { return prompt.title == "Save changes?"; });
    editor.shell.page().finish_gesture();
    editor.shell.cancel_tasks();
    for (const auto rank : {Modals::Rank::file_request, Modals::Rank::form, Modals::Rank::dialog})
        modals.drop(rank);
    editor.gallery().clear();
    quit_after_asking(editor, {});
}

bool follow_disk(Shell& shell, Tab& tab) {
    FileLink& file = tab.file;
    if (file.path.empty() || tab.gesture || tab.playtest || !shell.modals.empty()) return false;
    std::error_code error;
    const auto time = fs::last_write_time(file.path, error);
    const std::uintmax_t size = fs::file_size(file.path, error);
    if (time == file.seen_time && size == file.seen_size) return false;
    file.seen_time = time;
    file.seen_size = size;

    const tl::expected<std::size_t, FileError> hash = read_file(file.path).map(hash_of);
    const bool is_mended = hash && file.orphaned_at && !has_own_changes(tab);
    if (!is_mended && (hash == file.content_hash || (hash && file.hash_asked_about == *hash))) return false;
    if (!hash) {
        orphan(tab, hash.error());
        shell.warn(hash.error().message() + ". The level is still here; save it to keep it.");
    } else if (has_own_changes(tab)) {
        file.hash_asked_about = *hash;
        ask_to_reload(
            shell, tab, "The file has changed",
            fmt::format("was changed by another {}, and has unsaved changes here too.", other_writer));
    } else {
        reload(shell, tab);
    }
    return true;
}

}  // namespace moonbeam::editor
