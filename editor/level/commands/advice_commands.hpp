#pragma once

#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {

/// Chooses one of the solver's cards, and plays its win on the timeline.
void watch_route(LevelEditor& editor, std::size_t card);
/// Stores the win of that card as the solution.
void mean_route(LevelEditor& editor, std::size_t card);
/// Gives three stars for the fewest pieces that are proved to win.
void set_stars_to_fewest(LevelEditor& editor);
void store_found_solution(LevelEditor& editor);

}  // namespace moonbeam::editor
