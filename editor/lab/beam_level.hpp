#pragma once

#include "core/light/tracer.hpp"
#include "editor/lab/lab_scene.hpp"

namespace moonbeam::editor {

/// A level whose light stands at the first point of `beam` and aims at the second.
Level level_with_beam(const Figure& beam);
void add_surface(Level& level, std::string id, const Kind& kind, const Segment& segment);
/// A doctest case for the first hit in `level`.
std::string first_hit_case(const Level& level);

}  // namespace moonbeam::editor
