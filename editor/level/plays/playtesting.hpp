#pragma once

#include "core/play/screens/game_screens.hpp"
#include "editor/level/tab.hpp"
#include "editor/shell/shell.hpp"

// The designer's own plays, which go to the Plays panel like those of any tester.
namespace moonbeam::editor {

void start_playtest(LevelEditor& editor);
/// From what the canvas shows: the timeline's tick, of a play that is being watched or of the solved state.
void start_playtest_from_here(LevelEditor& editor);
void end_playtest(LevelEditor& editor);

/// The whole game with the open pack, as the levels are in their tabs. It has the window until it ends.
void start_pack_run(LevelEditor& editor);
void end_pack_run(LevelEditor& editor);

/// The game itself inside the editor. It has every level open, and stores nothing.
class GamePage final : public Page {
public:
    /// `host` has the ways to pass the playtest file on, for a player who is not the designer.
    explicit GamePage(Playlist pack, GameHost host = {})
        : Page(PageKind::game),
          screens({std::move(pack)}, std::make_unique<ProgressStore>(), std::make_unique<SittingStore>(),
                  in_editor(std::move(host))) {}

    std::string title() const override { return screens.title(); }
    bool advance(double seconds) override { return screens.advance(seconds); }

    GameScreens screens;
    bool is_over = false;

private:
    GameHost in_editor(GameHost host) {
        host.place = GameHost::Place::editor;
        host.quit = [this] { is_over = true; };
        return host;
    }
};

/// Null unless a game has the window.
inline GamePage* running_game(const Shell& shell) {
    return static_cast<GamePage*>(shell.game.get());
}

}  // namespace moonbeam::editor
