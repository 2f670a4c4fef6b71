#pragma once

#include "core/bodies/bodies.hpp"

namespace moonbeam {

/// Does what `Bodies::place_in` does, tick after tick. Copying thousands of objects would take longer than
/// the step, so it writes into those of an earlier tick wherever nobody else has kept them.
class BodyObjects {
public:
    /// `level` has the bodies as they were arranged.
    void place_in(Level& level, const Bodies& bodies);
    /// Call this when the bodies have been arranged anew.
    void forget() { *this = {}; }

private:
    std::vector<std::shared_ptr<Object>> last_;
    std::vector<std::shared_ptr<Object>> before_last_;
};

}  // namespace moonbeam
