#pragma once

#include <imgui.h>

#include "core/draw/display_list.hpp"

namespace moonbeam::ui {

/// Replays `list` with its top left at `area.min`, clipped to `area`.
void paint(ImDrawList& target, const DisplayList& list, const Bounds& area);

}  // namespace moonbeam::ui
