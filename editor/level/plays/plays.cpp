#include "editor/level/plays/plays.hpp"

#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/play/records/playlist.hpp"
#include "core/play/records/sitting_file.hpp"
#include "core/publish/report_files.hpp"
#include "core/report/gather.hpp"
#include "core/report/report_words.hpp"
#include "editor/level/derived/advisor.hpp"
#include "editor/level/files/browser_files.hpp"
#include "editor/level/files/file_changes.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/level/plays/play_review.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

PresentLevel present_level_from(const Level& level, const fs::path& file, const std::string& last_resort) {
    const std::string id = !level.id.empty() ? level.id
                           : !file.empty()   ? valid_utf8(file.filename().string())
                                             : last_resort;
    return {id,
            !level.name.empty() ? level.name
            : !file.empty()     ? valid_utf8(file.stem().string())
                                : "Untitled",
            level};
}

PresentLevel present_level_in(const OpenPack& pack, std::size_t index) {
    const PackEntry& entry = pack.entries()[index];
    PresentLevel level = present_level_from(*entry.level, entry.path, {});
    level.entry = plain_entry(pack.pack().levels[index]);
    return level;
}

// The pack's levels in their order, as they are in their tabs, and then the other tabs that have been played.
std::vector<PresentLevel> present_levels(const LevelEditor& editor) {
    std::vector<PresentLevel> levels;
    for (std::size_t i = 0; editor.pack && i < editor.pack->entries().size(); ++i) {
        if (editor.pack->entries()[i].level) levels.push_back(present_level_in(*editor.pack, i));
    }
    std::vector<const Tab*> tabs;
    for (Tab* tab : editor.tabs()) {
        if (!tab->shows_recording()) tabs.push_back(tab);
    }
    // Of two tabs with one id, the one in view counts.
    std::ranges::stable_partition(tabs, [&](const Tab* tab) { return tab != editor.tab(); });
    for (const Tab* tab : tabs) {
        PresentLevel level = present_level_of(editor, *tab);
        const auto known = std::ranges::find_if(levels, [&](const PresentLevel& each) {
            return each.id == level.id && (level.entry.empty() || each.entry == level.entry);
        });
        if (known != levels.end()) {
            level.entry = known->entry;
            *known = std::move(level);
        } else if (editor.plays().pile().has_plays_of(level.id)) {
            levels.push_back(std::move(level));
        }
    }
    return levels;
}

// Looking through many plays leaves one tab behind, not one for each.
Tab& tab_for_recording(LevelEditor& editor, const Level& level, Recording recording) {
    const std::vector<Tab*> tabs = editor.tabs();
    const auto old = std::ranges::find_if(
        tabs, [](const Tab* tab) { return tab->shows_recording() && tab->document().steps().empty(); });
    if (old != tabs.end()) editor.remove_tab(**old);
    Tab& tab = editor.add_tab(level);
    tab.recording = std::move(recording);
    editor.brush.tool = Tool::select;
    return tab;
}

std::string lines_about(const std::vector<FileError>& errors) {
    constexpr std::size_t most_named = 8;
    std::string text;
    for (const FileError& error : std::span(errors).first(std::min(errors.size(), most_named)))
        text += (text.empty() ? "" : "\n") + error.message();
    if (errors.size() > most_named)
        text += fmt::format("\nThe Plays panel lists {} more.", errors.size() - most_named);
    return text;
}

void take_plays(LevelEditor& editor, const Gathered& gathered, bool is_one_file) {
    const std::vector<SharedPlay> plays = gathered.pile.plays();
    if (plays.empty())
        return editor.shell.report("No play was opened", gathered.skipped.empty()
                                                             ? "There is no play in what was chosen."
                                                             : lines_about(gathered.skipped));
    editor.plays().add(gathered.pile);
    std::ranges::copy(gathered.skipped, std::back_inserter(editor.plays().skipped));
    editor.bottom_panel = BottomPanel::plays;
    if (is_one_file && plays.front()->source == KeptPlay::Source::replay) {
        watch_play(editor, plays.front(), "Replay");
    } else {
        constexpr double height_for_the_chart = 260;
        editor.shell.settings.bottom_height =
            std::max(editor.shell.settings.bottom_height, height_for_the_chart);
        const Edition& first = *plays.front()->play.edition;
        if (editor.tab() == nullptr)
            tab_for_recording(editor, first.level, {first.id, first.title + ", as played"});
        editor.tab()->edited().select({});
        editor.shell.notify("Opened " + count_of(plays.size(), "play"));
    }
    if (!gathered.warnings.empty()) editor.shell.warn(gathered.warnings.front().message());
    if (!gathered.skipped.empty())
        editor.shell.report("Skipped " + count_of(gathered.skipped.size(), "file"),
                            lines_about(gathered.skipped));
}

void hand_cheats_to_solver(LevelEditor& editor) {
    constexpr std::size_t most_handed = 16;
    const LevelReport* level = report_in_view(editor);
    if (level == nullptr || editor.tab()->shows_recording() || editor.plays().is_busy()) return;
    for (const RouteGroup& route :
         std::span(level->routes).first(std::min(level->routes.size(), most_handed))) {
        if (route.ruling.meant == Meant::no && route.still_winning > 0)
            editor.advisor().suspect(editor.tab()->edited(), route.ruling.placing);
    }
}

}  // namespace

void open_plays(LevelEditor& editor, const std::vector<fs::path>& paths) {
    std::error_code error;
    const bool is_one_file = paths.size() == 1 && !fs::is_directory(paths.front(), error);
    editor.shell.run_task(
        "Opening the plays", [paths] { return gather_plays(paths); },
        [&editor, is_one_file](const Gathered& gathered) { take_plays(editor, gathered, is_one_file); });
}

void browse_for_plays(LevelEditor& editor) {
    editor.shell.ask_for_file({FileRequest::Purpose::open_file_or_folder,
                               "Open playtest files or replays",
                               editor.shell.likely_folder(),
                               {},
                               [&editor](const fs::path& path) { open_plays(editor, {path}); },
                               {std::string(sitting_file_ending), ".json", ".txt"}});
}

void browse_to_save_report(LevelEditor& editor) {
    const auto save = [&editor](const fs::path& path) {
        editor.shell.run_task(
            "Writing the report",
            editor.shell.door.writing(
                "Save the report", path,
                [pile = editor.plays().counted(), levels = present_levels(editor),
                 earlier = editor.plays().report(), path, paint = editor.shell.host.paint_png] {
                    return write_report(make_report(pile, levels, earlier), path, paint);
                }),
            [&editor, path](const tl::expected<void, FileError>& written) {
                if (!written)
                    return editor.shell.report("The report was not written", written.error().message());
                deliver_file(editor.shell, "Wrote", path);
            });
    };
    editor.shell.ask_for_file({FileRequest::Purpose::save,
                               "Save the report as a page (.html) or a table (.csv)",
                               editor.shell.likely_folder(),
                               "playtest-report.html",
                               [&editor, save](const fs::path& path) {
                                   ask_before_replacing(editor, path, [save, path] { save(path); });
                               },
                               {".html", ".csv"}});
}

bool follow_plays(LevelEditor& editor) {
    if (editor.bottom_panel != BottomPanel::plays || editor.plays().empty()) return false;
    const bool has_news =
        editor.plays().update(present_levels(editor), editor.shell.grace, editor.advisor().warnings);
    hand_cheats_to_solver(editor);
    return has_news;
}

PresentLevel present_level_of(const LevelEditor& editor, const Tab& tab) {
    PresentLevel present = present_level_from(tab.document().committed(), tab.file.path,
                                              fmt::format("untitled-{}", tab.number()));
    for (std::size_t i = 0; editor.pack && i < editor.pack->entries().size(); ++i) {
        if (editor.pack->entries()[i].path == tab.file.path)
            present.entry = plain_entry(editor.pack->pack().levels[i]);
    }
    if (tab.shows_recording()) present.id = tab.recording->level_id;
    if (const KeptPlay* watched = tab.watched_play()) present.title = watched->play.edition->title;
    return present;
}

const LevelReport* report_in_view(const LevelEditor& editor) {
    if (editor.bottom_panel != BottomPanel::plays || editor.tab() == nullptr) return nullptr;
    const Tab& tab = *editor.tab();
    const Report& report = editor.plays().report();
    if (!tab.shows_recording()) return report.find(present_level_of(editor, tab));
    const LevelReport* watched = tab.recording->play ? report.find(tab.recording->play) : nullptr;
    return watched != nullptr ? watched : report.find(tab.recording->level_id);
}

void show_reported_level(LevelEditor& editor, const std::string& id) {
    editor.plays().chosen_route = 0;
    const Report& report = editor.plays().report();
    const LevelReport* level = report.find(id);
    if (level == nullptr) return;
    for (Tab* tab : editor.tabs()) {
        if (tab->shows_recording() || report.find(present_level_of(editor, *tab)) != level) continue;
        editor.shell.show(*tab);
        return tab->edited().select({});
    }
    for (std::size_t i = 0; editor.pack && i < editor.pack->entries().size(); ++i) {
        const PackEntry& entry = editor.pack->entries()[i];
        if (entry.level && report.find(present_level_in(*editor.pack, i)) == level)
            return open_level(editor, entry.path);
    }
    tab_for_recording(editor, level->shown.level, {id, level->shown.title + ", as played"});
}

void watch_play(LevelEditor& editor, const SharedPlay& kept, const std::string& tester) {
    const Edition& edition = *kept->play.edition;
    const double speed =
        editor.tab() != nullptr && editor.tab()->shows_recording() ? editor.tab()->canvas.playhead.speed : 1;
    const std::string title = fmt::format("{}: {}, {}", edition.title, tester, outcome_text(*kept));
    Tab& tab = tab_for_recording(editor, edition.level, {edition.id, title, kept});
    tab.canvas.watch_replay(kept->replay());
    tab.canvas.playhead.speed = speed;
}

}  // namespace moonbeam::editor
