#pragma once

#include "core/light/cast.hpp"
#include "core/light/scene.hpp"

// Surfaces that meet in line act as one (rule 4). Here is what that takes.
namespace moonbeam {

/// Whether two surfaces run the same way at `point`, which is on or beside both.
bool in_line(const Surface& first, const Surface& second, Vec2 point);

/// Whether two surfaces that touch at `point` stop a beam there. They do if they are not in line, and also if
/// it comes so nearly along them that it could slide through to their other side.
bool form_a_corner(const Surface& first, const Surface& second, Vec2 point, Vec2 direction);

/// A beam ignores the wall that it starts on, but not a corner at that wall's end. Gives such a corner if
/// `ray` starts on `wall` and touches one.
std::optional<Approach> corner_ahead(const Scene& scene, const Ray& ray, const Surface& wall);

/// Whether `ray` meets `surface` at `hit` only because it has not yet got clear of the wall that it starts
/// on, which `surface` carries on. It would meet the wall's far side, and a reflection would send it through.
bool is_still_leaving(const Scene& scene, const Ray& ray, const Surface& surface, const Approach& hit);

}  // namespace moonbeam
