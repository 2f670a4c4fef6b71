#pragma once

#include "core/geometry/segment.hpp"

namespace moonbeam::editor {

/// Whether a ball whose centre goes along `path` drops through the mouth of a bucket.
inline bool enters_from_above(const Segment& mouth, const Segment& path) {
    return path.a.y < mouth.a.y && intersect(path, mouth).point.has_value();
}

}  // namespace moonbeam::editor
