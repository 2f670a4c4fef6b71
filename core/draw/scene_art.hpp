#pragma once

#include "core/draw/sketch.hpp"
#include "core/level/level.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

struct SceneStyle {
    /// By house, as in `Trace::houses`. Without them, a lit house is drawn full.
    std::span<const double> charges;
    double grid = 0;  ///< Spacing in level units; 0 for none.
    /// Leaves out hidden objects, and shows tray pieces faintly where they are stored.
    bool editing = false;
    /// Of more legs than this, an even sample is drawn.
    std::size_t most_legs = 25'000;
    /// By sensor, as `Game::switch_charges` gives them.
    std::span<const double> switch_charges;
    /// Dims and dashes scenery, and outlines the solid things that wear a picture.
    bool marks_scenery = false;
    bool hides_notes = false;  ///< For a game that shows their words beside the board.
    bool hides_tray = false;   ///< Even while editing.
};

/// The sky, the objects, the beams and their hit points, in the level's theme.
void draw_scene(Sketch& unthemed, const Level& level, const Trace& trace, const SceneStyle& style = {});

/// The pieces and beams of `other` where they differ from `shown`, faintly.
void draw_ghosts(Sketch& sketch, const Level& shown, const Level& other, const Trace& other_trace);

}  // namespace moonbeam
