#pragma once

#include "core/draw/display_list.hpp"
#include "editor/lab/own_shapes.hpp"
#include "editor/shapes/shape_words.hpp"

// What the own-shapes scene shows: its picture, and its words.
namespace moonbeam::editor {

void draw_own_shapes(DisplayList& list, const OwnShapes& scene, const Camera& camera);

/// The library's answer for the pair.
std::vector<Reading> own_readings(const OwnShapes& scene);
/// What is right or wrong with the developer's own answer. Empty while none is typed.
std::vector<Reading> answer_readings(const OwnShapes& scene);
/// What was read from a paste, a line for each of its first shapes.
std::string echo_of(const OwnShapes& scene, std::size_t paste);
/// The pair and its answer as a doctest case. Empty while there is none.
std::string own_test_case(const OwnShapes& scene);

}  // namespace moonbeam::editor
