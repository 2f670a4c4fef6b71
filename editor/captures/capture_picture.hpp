#pragma once

#include "core/draw/display_list.hpp"
#include "editor/captures/capture_viewer.hpp"

namespace moonbeam::editor {

/// The colour of the capture that is compared.
inline constexpr Rgba compared_color = rgb(0xFFCF70);

/// `hovered` is named.
void draw_capture(DisplayList& list, const CaptureViewer& viewer, const Camera& camera,
                  std::optional<ShapeNumber> hovered = {});

}  // namespace moonbeam::editor
