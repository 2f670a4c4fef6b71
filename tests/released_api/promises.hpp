#pragma once

#include <string_view>

#include "core/level/level.hpp"

// A program as a user of release 0.1.0 could have written it. It must build and pass, unchanged, with every
// later release. It fills structs by position and visits the closed lists exhaustively, as users may.
namespace user {

void expect(bool holds, std::string_view what, int line);
#define EXPECT(...) user::expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

/// The mirror "m" sends the light from (100, 100) down to "home" once it is turned to 225 degrees.
moonbeam::Level corner_puzzle();

void use_geometry();
void use_collision();
void use_levels();
void use_light();
void use_bodies();
void use_game();
void use_solver();
void use_checks();
void use_files();

}  // namespace user
