#pragma once

#include <optional>

#include "core/collision/polygon.hpp"
#include "core/paste/paste_tree.hpp"

// Numbers, points and lists of points in a paste's tree.
namespace moonbeam::pasted {

using Terms = std::vector<const Term*>;

/// All but those whose key is ignored.
Terms items_of(const Term& group);

double number_of(const Term& term);

/// "(1, 2)", "Vector3(1, 2, 0)" or "{x: 1, y: 2}".
bool is_point(const Term& term);
/// Leaves out a z.
Vec2 point_of(const Term& term);

/// How many numbers in a row the separators hold together: 2 for "0,0 4,0" and for "0 0, 4 0". 0 if the rows
/// differ in length.
std::size_t row_length(const Terms& numbers);

/// Nothing unless `terms` are all numbers, all points, or one list of either.
std::optional<Polygon> points_of(const Terms& terms);

/// Whether the closed outline `inner` seems to be a hole in `outer`.
bool is_hole_in(const Polygon& inner, const Polygon& outer);
[[noreturn]] void reject_hole(std::string_view place);

}  // namespace moonbeam::pasted
