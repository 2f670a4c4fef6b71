#pragma once

#include "core/capture/audit_world.hpp"
#include "core/capture/finding.hpp"

namespace moonbeam {

/// What is wrong with the game's answer for a ray. Where engines differ, either answer is right: for a graze,
/// a sensor, the back of a one-way shape and a shape that the ray starts in.
std::optional<AuditFinding> judge_ray(const AuditWorld& world, const GameRay& ray);

}  // namespace moonbeam
