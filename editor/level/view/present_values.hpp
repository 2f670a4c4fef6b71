#pragma once

#include "editor/level/tools/canvas.hpp"

namespace moonbeam::editor {

struct PresentValue {
    std::string_view label;
    std::string text;

    bool operator==(const PresentValue&) const = default;
};

/// What the timeline has made of an object, where that can differ from what the level stores.
std::vector<PresentValue> present_values(const Canvas& canvas, std::size_t index);

}  // namespace moonbeam::editor
