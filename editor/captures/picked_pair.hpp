#pragma once

#include "editor/captures/capture_viewer.hpp"
#include "editor/lab/own_shapes.hpp"

// What can be taken out of a capture about the shapes that are picked in it.
namespace moonbeam::editor {

/// What the game lists for the picked pair in this frame, the deepest first.
std::vector<CollisionAnswer> game_answers(const CaptureViewer& viewer);

/// The pair, and at a seam the neighbour too. Each has its skin as more radius. For a tunnel, and for a pair
/// that is apart, they move from the frame before to this one.
std::vector<ShapeToStudy> shapes_to_study(const CaptureViewer& viewer);
OwnShapes lab_scene_of(const CaptureViewer& viewer);
/// A doctest case of our answer. At a finding, a comment says what the game answered and what is wrong with
/// that.
std::string pair_test_case(const CaptureViewer& viewer);

/// The text of a capture with only the picked shapes, on this frame and the one before.
std::string excerpt_text(const CaptureViewer& viewer);

}  // namespace moonbeam::editor
