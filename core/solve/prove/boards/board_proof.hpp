#pragma once

#include <memory>

#include "core/solve/prove/proof.hpp"

namespace moonbeam {

/// The same as `proof_on_board`, but it maps the light before it looks at any case, however small the board
/// is.
std::unique_ptr<Proof> proof_on_mapped_board(const Puzzle& puzzle, const WantedWins& wanted);

}  // namespace moonbeam
