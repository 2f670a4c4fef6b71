#pragma once

#include "core/level/level.hpp"

// The angles and positions that a piece's rights leave open. `authored` is the piece as its designer left it.
namespace moonbeam {

/// How far a range reaches clockwise from its first angle, up to 360.
double sweep_of(Vec2 range);

/// The rail in level coordinates.
Outline rail_of(const Object& authored);

/// Every angle that the piece may have, its own first. Nothing if it turns freely or has more than `most`.
std::optional<std::vector<double>> legal_angles(const Object& authored, std::size_t most);
/// Where a key takes the piece: to its next stop, or if it has none, `degrees` further. Clockwise is
/// positive.
double nudged_angle(const Object& authored, double present, double degrees);

double nearest_legal_angle(const Object& authored, double wanted);
Vec2 nearest_legal_position(const Object& authored, Vec2 wanted);
/// The same for a caller that keeps `rail_of(authored)`.
Vec2 nearest_legal_position(const Object& authored, const Outline& rail, Vec2 wanted);

/// Why the rights rule out this angle or position, in words that follow the piece's id.
std::optional<std::string> angle_fault(const Object& authored, double angle);
std::optional<std::string> position_fault(const Object& authored, Vec2 position);
/// Makes a move of this piece end where the same drag would. True if the rights ruled it out as it was.
bool snap_to_rights(const Object& authored, Move& move);

bool same_angle(double a, double b);

}  // namespace moonbeam
