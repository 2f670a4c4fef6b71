#pragma once

#include "core/solve/prove/methods.hpp"

namespace moonbeam::chains {

/// As `proof_by_chains`, but also for puzzles that are so small that boxes are as quick.
ProofMethod proof_of_any_size;

}  // namespace moonbeam::chains
