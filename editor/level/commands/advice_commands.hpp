#pragma once

#include "editor/editor.hpp"

namespace moonbeam::editor {

/// Chooses one of the solver's cards, and plays its win on the timeline.
void watch_route(Editor& editor, std::size_t card);
/// Stores the win of that card as the solution.
void mean_route(Editor& editor, std::size_t card);
/// Gives three stars for the fewest pieces that are proved to win.
void set_stars_to_fewest(Editor& editor);
void store_found_solution(Editor& editor);

}  // namespace moonbeam::editor
