#pragma once

// The library `moonbeam::core`: levels, light, the game, the solver, captures and their files.
#include <moonbeam/collision.hpp>

#include "core/capture/auditor.hpp"
#include "core/capture/capture.hpp"
#include "core/check/check.hpp"
#include "core/draw/scene_art.hpp"
#include "core/game/game.hpp"
#include "core/game/replay.hpp"
#include "core/io/capture/capture_file.hpp"
#include "core/io/capture/capture_writer.hpp"
#include "core/io/exchange/exchange.hpp"
#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/level/pose.hpp"
#include "core/light/tracer.hpp"
#include "core/solve/analysis.hpp"
#include "core/solve/solver.hpp"
