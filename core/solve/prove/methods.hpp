#pragma once

#include <memory>

#include "core/solve/prove/proof.hpp"

// The ways of proving. Each has a folder of its own.
namespace moonbeam {

/// Starts a proof, or gives null if the puzzle is not one for this method.
using ProofMethod = std::unique_ptr<Proof>(const Puzzle& puzzle, const WantedWins& wanted);

/// For pieces that have only so many poses. It follows the light, and tries each place in it with a piece and
/// without.
ProofMethod proof_on_board;
/// For pieces that go anywhere. It knows each by where the light first meets it, and follows the ways to the
/// houses through the cells of a floor plan.
ProofMethod proof_by_anchors;
/// Covers all arrangements with boxes. A box whose light cannot win is dropped; any other has its middle
/// played, and is halved.
ProofMethod proof_by_boxes;
/// For many turning pieces. It takes each order in which light could meet them, and asks whether any poses
/// make the light do that.
ProofMethod proof_by_chains;

/// A `Prover` starts these in turn, until it has one that needs no help.
inline constexpr std::array proof_methods{proof_on_board, proof_by_anchors, proof_by_boxes, proof_by_chains};

/// Takes out the patterns that the walls alone rule out. It comes before the others, and is no `Proof`, since
/// it looks at no arrangement and can find no win.
void drop_what_is_out_of_reach(const Puzzle& puzzle, WantedWins& wanted);

/// Plays every case with the game's own tracer, in search of any win. That is slow, but takes no setting up
/// and covers options that the others do not, so `solve` runs it from the start.
std::unique_ptr<Proof> enumeration_of(const Puzzle& puzzle);

}  // namespace moonbeam
