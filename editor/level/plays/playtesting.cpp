#include "editor/level/plays/playtesting.hpp"

#include "core/game/solved.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/play/records/sitting_file.hpp"
#include "editor/level/level_editor.hpp"
#include "editor/level/pack/open_pack.hpp"
#include "editor/level/plays/play_review.hpp"
#include "editor/level/plays/plays.hpp"

namespace moonbeam::editor {
namespace {

constexpr std::string_view designers_name = "Designer";

template <class Make>
void start_session(LevelEditor& editor, Make make) {
    editor.brush.tool = Tool::select;
    run_task_on_level(
        editor.shell, *editor.tab(), "Starting the playtest",
        [make](const Level& level) { return std::make_shared<const PlaySession>(make(level)); },
        [](Tab& played, const std::shared_ptr<const PlaySession>& session) {
            played.canvas.playhead.running = false;
            played.playtest = std::make_unique<Playtest>(session);
        });
}

// A playtest goes on after its win, and a play does not.
Play play_from(PlaySession session, PlayEnd end, std::shared_ptr<const Edition> edition) {
    session.release();
    session.settle();
    const Game& game = session.game();
    Play play{random_id(), std::move(edition), session.moves(),
              game.won_at() ? *game.won_at() + 1 : game.tick()};
    std::erase_if(play.moves, [&](const Move& move) { return move.tick >= play.ticks; });
    play.end = game.won_at() ? PlayEnd::won : game.out_of_time() ? PlayEnd::out_of_time : end;
    play.hints = session.hint_ticks();
    return play;
}

void keep_own_plays(LevelEditor& editor, Sitting sitting, KeptPlay::Source source) {
    // However often the designer plays, it is one person.
    sitting.id = source == KeptPlay::Source::head_start ? "designer with a head start" : "designer";
    sitting.tester = designers_name;
    PlayPile pile;
    for (KeptPlay& kept : kept_plays(std::move(sitting), {})) {
        kept.source = source;
        kept.place += editor.plays().pile().size();
        pile.add(std::move(kept));
    }
    editor.plays().add(pile);
}

}  // namespace

void start_playtest(LevelEditor& editor) {
    start_session(editor, [](const Level& level) { return PlaySession(level); });
}

void start_playtest_from_here(LevelEditor& editor) {
    const Tab& tab = *editor.tab();
    std::vector<Move> moves = tab.edited().show_solved ? tab.level().solution : std::vector<Move>{};
    if (!tab.edited().show_solved && tab.canvas.replay() != nullptr) moves = tab.canvas.replay()->moves;
    // At the win, there would be nothing left to play.
    const Tick tick = tab.canvas.shows_win() ? last_step_tick(tab.level()) : tab.canvas.playhead.tick;
    start_session(editor, [moves, tick](const Level& level) { return PlaySession(level, moves, tick); });
}

void end_playtest(LevelEditor& editor) {
    Tab& tab = *editor.tab();
    const std::unique_ptr<Playtest> playtest = std::move(tab.playtest);
    const PlaySession& last = playtest->session();
    const PresentLevel level = present_level_of(editor, tab);
    std::shared_ptr<const Edition> edition;
    Sitting sitting{random_id()};
    for (const PlaySession* attempt = &last; attempt != nullptr; attempt = attempt->before_reset()) {
        if (!attempt->has_moved()) continue;
        if (!edition) edition = edition_of(level.level, level.id, level.title);
        sitting.plays.push_back(
            play_from(*attempt, attempt == &last ? PlayEnd::left : PlayEnd::reset, edition));
        sitting.plays.back().folder = level.folder();
    }
    if (sitting.plays.empty()) return;
    std::ranges::reverse(sitting.plays);
    sitting.plays.front().waited = playtest->idle_ticks();
    keep_own_plays(editor, std::move(sitting),
                   last.has_head_start() ? KeptPlay::Source::head_start : KeptPlay::Source::editor);
}

void start_pack_run(LevelEditor& editor) {
    std::map<std::filesystem::path, Level> in_tabs;
    for (Tab* tab : editor.tabs()) in_tabs[tab->file.path] = tab->document().committed();
    const auto load = [path = editor.pack->path(), theme = editor.pack->pack().theme, in_tabs] {
        return load_playlist(path).map([&](Playlist&& list) {
            for (std::size_t i = 0; i < list.levels.size(); ++i) {
                const auto open = in_tabs.find(list.listings[i].file);
                if (open == in_tabs.end() || !list.levels[i]) continue;
                list.levels[i] = open->second;
                if (!open->second.name.empty()) list.listings[i].title = open->second.name;
                list.levels[i]->theme = within(open->second.theme, theme);
            }
            read_pictures(list);
            return std::move(list);
        });
    };
    editor.shell.run_task(
        "Starting the game", load, [&editor](const tl::expected<Playlist, FileError>& list) {
            if (!list) return editor.shell.report("The pack cannot be played", list.error().message());
            editor.shell.game = std::make_unique<GamePage>(*list);
        });
}

void end_pack_run(LevelEditor& editor) {
    GamePage* run = running_game(editor.shell);
    const std::unique_ptr<Page> ending = std::move(editor.shell.game);
    run->screens.leave_level();
    auto recorded = parse_sittings(run->screens.recorder().whole_text(), {});
    if (!recorded) return;
    Sitting& sitting = recorded->sittings.front();
    std::erase_if(sitting.plays, [](const Play& play) { return play.moves.empty() && play.notes.empty(); });
    if (sitting.plays.empty()) return;
    keep_own_plays(editor, std::move(sitting), KeptPlay::Source::editor);
    editor.bottom_panel = BottomPanel::plays;
}

}  // namespace moonbeam::editor
