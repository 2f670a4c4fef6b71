#pragma once

#include "editor/editor.hpp"

// The designer's own plays, which go to the Plays panel like those of any tester.
namespace moonbeam::editor {

void start_playtest(Editor& editor);
/// From what the canvas shows: the timeline's tick, of a play that is being watched or of the solved state.
void start_playtest_from_here(Editor& editor);
void end_playtest(Editor& editor);

/// The whole game with the open pack, as the levels are in their tabs. It has the window until it ends.
void start_pack_run(Editor& editor);
void end_pack_run(Editor& editor);

}  // namespace moonbeam::editor
