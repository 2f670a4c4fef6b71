#include "editor/level/files/file_changes.hpp"

#include <fmt/format.h>

#include "core/io/file_type.hpp"
#include "core/io/text.hpp"
#include "editor/level/file_history.hpp"
#include "editor/level/files/pack_files.hpp"
#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// What the editor writes under such a name.
FileType type_written_as(const fs::path& path) {
    static const std::map<std::string, FileType> by_ending{{".json", FileType::level},
                                                           {".html", FileType::web_page},
                                                           {".tmx", FileType::tiled_map_xml},
                                                           {".tmj", FileType::tiled_map_json},
                                                           {".jsonl", FileType::capture}};
    const auto found = by_ending.find(ending_of(path));
    return found == by_ending.end() ? FileType::unknown : found->second;
}

std::optional<std::string> why_not_replaced(const LevelEditor& editor, const fs::path& path,
                                            const Tab* saved) {
    if (editor.pack && is_same_file(editor.pack->path(), path)) return "is the open pack. Pick another name.";
    const auto has_file = [&](const auto& page) {
        return page.get() != saved && is_same_file(page->path(), path);
    };
    if (std::ranges::any_of(editor.shell.pages(), has_file))
        return "is open in another tab. Close that first, or pick another name.";
    const FileType present = type_of_file(path);
    if (present == FileType::unknown || present == type_written_as(path)) return std::nullopt;
    return fmt::format("is {}, and is not replaced by a file of another kind. Pick another name.",
                       describe(present));
}

void turn_without_asking(LevelEditor& editor, std::size_t index) {
    const FileHistory::Entry& entry = editor.file_history().entries()[index];
    if (const FileStep::Result turned = editor.file_history().turn(index, editor.tabs()); !turned)
        return editor.shell.report(entry.is_undone ? "Nothing was redone" : "Nothing was undone",
                                   turned.error().message());
    if (editor.pack) editor.pack->refresh();
    editor.shell.notify(fmt::format("{}: {} ({})", entry.is_undone ? "Undone" : "Redone", entry.step.label,
                                    file_names_text(entry.step.files())));
    if (const std::function<void()> after = entry.step.after_undo; after && entry.is_undone) after();
}

}  // namespace

bool may_replace(LevelEditor& editor, const fs::path& path, const Tab* saved) {
    const std::optional<std::string> why = why_not_replaced(editor, path, saved);
    if (why)
        editor.shell.report(saved != nullptr ? "The level was not saved" : "Nothing was written",
                            fmt::format("{} {}", path.string(), *why));
    return !why;
}

void ask_before_replacing(LevelEditor& editor, const fs::path& path, const std::function<void()>& write,
                          const Tab* saved) {
    if (!may_replace(editor, path, saved)) return;
    std::error_code error;
    if (!fs::exists(path, error)) return write();
    editor.shell.ask(
        {"Replace the file?",
         fmt::format("{} already exists{}. The History panel can undo this until you quit.", path.string(),
                     is_in_pack(editor, path) ? ", and is a level of the open pack" : ""),
         {{"Replace", write}, {"Cancel", {}}}});
}

void turn_file_step(LevelEditor& editor, std::size_t index) {
    const FileHistory::Entry& entry = editor.file_history().entries().at(index);
    const std::vector<fs::path> changed = entry.step.files_changed_since();
    if (changed.empty()) return turn_without_asking(editor, index);
    // After a No, the keys must go on to the level's own edits.
    editor.file_history().pass_over(index);
    const std::string verb = entry.is_undone ? "Redo" : "Undo";
    editor.shell.ask(
        {.title = verb + " over later changes?",
         .text =
             fmt::format("{} {} changed since \"{}\". Those changes would go too. The History panel can "
                         "bring them back until you quit.",
                         file_names_text(changed), changed.size() == 1 ? "has" : "have", entry.step.label),
         .choices = {{verb + " anyway", [&editor, index] { turn_without_asking(editor, index); }},
                     {"Cancel", {}}},
         .preferred = 1});
}

std::string file_names_text(std::span<const fs::path> files) {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> names;
    for (const fs::path& file : files.first(std::min(files.size(), most_named)))
        names.push_back(printable(file.filename().string()));
    const std::size_t more = files.size() - names.size();
    return fmt::format("{}{}", fmt::join(names, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

}  // namespace moonbeam::editor
