#pragma once

#include "core/solve/prove/chains/chain.hpp"

namespace moonbeam::chains {

/// Chains with one more link, which together hold all of `chain` that can light its next goal. It must not be
/// complete.
std::vector<Chain> lengthened(const Chain& chain, const Survey& survey);

/// The fewest links that may take it to its next goal, going only by the headings of the sights and the
/// angles that it leaves to the pieces. Nothing if none can. It adds to `work`.
std::optional<std::size_t> hops_left(const Chain& chain, const Survey& survey, std::size_t& work);

/// Whether its light keeps coming round to the sight of its last link.
bool circles(const Chain& chain);
/// One chain that holds all of `chain`, however often its light goes on to circle.
Chain with_echo(Chain chain);

}  // namespace moonbeam::chains
