#pragma once

#include "core/level/level.hpp"

// What a level says that every win must do. The game does not enforce it; the solver looks for wins that
// break it.
namespace moonbeam {

/// Whether a route can have the object in it and also do without it.
inline bool can_be_passed(const Object& object) {
    return object.facts().steers_light() || object.is<Light>() || object.is<Switch>();
}

inline bool has_intent(const Level& level) {
    return level.least_pieces > 0 || std::ranges::any_of(level.objects, [](const Object& object) {
               return (object.must_be_moved && object.is_piece()) ||
                      (object.must_be_passed && can_be_passed(object));
           });
}

}  // namespace moonbeam
