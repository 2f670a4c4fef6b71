#pragma once

#include "core/draw/sketch.hpp"
#include "editor/level/derived/advisor.hpp"

namespace moonbeam::editor {

/// Each piece's leeway, and the shortcuts as ghosts, with the chosen one's pieces.
void draw_advice(Sketch& sketch, const Advice& advice, std::size_t chosen_card);

}  // namespace moonbeam::editor
