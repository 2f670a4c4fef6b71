#pragma once

#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/loose_reader.hpp"

// How Tiled draws a layer.
namespace moonbeam {

/// Its own opacity, times that of its tint.
double read_layer_opacity(LooseReader& layer);
/// Lists what a level has no way to show.
void note_skipped_looks(LooseReader& layer, ImportLog& log);

/// The ways in which an image layer's picture goes on without end.
struct PictureRepeats {
    bool across = false;
    bool down = false;
};
/// Stretches a picture's box over the level, with the picture repeating in step with where it was.
void repeat_picture(Object& picture, PictureRepeats repeats, Vec2 level_size);

}  // namespace moonbeam
