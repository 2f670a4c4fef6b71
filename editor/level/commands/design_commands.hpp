#pragma once

#include "editor/editor.hpp"

// The three dialogs in which the designer picks one of the gallery's levels.
namespace moonbeam::editor {

void offer_repairs(Editor& editor);
void offer_puzzles(Editor& editor);
/// Puzzles like the level in view, with what is locked in it.
void offer_variations(Editor& editor);

/// Searches again from other seeds.
void offer_others(Editor& editor);
/// The ingredients follow the style and the difficulty until the designer has chosen their own.
void change_recipe(Editor& editor, Recipe recipe);

/// Puts the chosen level in the place of the one in view, as one edit.
void apply_offer(Editor& editor);
void open_offer(Editor& editor);
void close_gallery(Editor& editor);

}  // namespace moonbeam::editor
