#pragma once

#include "editor/level/derived/gallery.hpp"
#include "editor/level/tab.hpp"

// The three dialogs in which the designer picks one of the gallery's levels.
namespace moonbeam::editor {

/// As it waits among the modals. What it shows is in the `Gallery`.
struct GalleryDialog {};

void offer_repairs(LevelEditor& editor);
void offer_puzzles(LevelEditor& editor);
/// Puzzles like the level in view, with what is locked in it.
void offer_variations(LevelEditor& editor);

/// Searches again from other seeds.
void offer_others(LevelEditor& editor);
/// The ingredients follow the style and the difficulty until the designer has chosen their own.
void change_recipe(LevelEditor& editor, Recipe recipe);

/// Puts the chosen level in the place of the one in view, as one edit.
void apply_offer(LevelEditor& editor);
void open_offer(LevelEditor& editor);
void close_gallery(LevelEditor& editor);

/// Chooses one of the solver's cards, and plays its win on the timeline.
void watch_route(LevelEditor& editor, std::size_t card);
/// Plays moves that the solver has found, until a moment after `last_tick`.
void watch_moves(LevelEditor& editor, std::vector<Move> moves, Tick last_tick);
/// Stores the win of that card as the solution.
void mean_route(LevelEditor& editor, std::size_t card);
/// Puts that one of the counted solutions on the canvas, or none.
void show_solution(LevelEditor& editor, std::optional<std::size_t> number);
void watch_shown_solution(LevelEditor& editor);
void store_shown_solution(LevelEditor& editor);
/// Gives three stars for the fewest pieces that are proved to win.
void set_stars_to_fewest(LevelEditor& editor);
void store_found_solution(LevelEditor& editor);

}  // namespace moonbeam::editor
