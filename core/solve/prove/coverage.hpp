#pragma once

#include "core/level/level.hpp"

// What each kind, shape and field means for a proof. Nothing is trusted that has not been declared:
// coverage.cpp does not compile until a new one has its entry there.
namespace moonbeam {

enum class Coverage : std::uint8_t {
    look,      ///< It never changes how a play ends.
    modelled,  ///< Every prover allows for it, and the tests of their bounds draw it.
    traced,    ///< Only going through every arrangement with the game's own tracer covers it.
    beyond,    ///< No proof covers a level that uses it.
};

/// Something in a level that is not modelled.
struct ProofGap {
    std::optional<ObjectIndex> object;  ///< None if it is the level's own.
    Coverage cover = Coverage::beyond;
    std::string_view what;  ///< Follows the object's id: "changes the colour of light".
};

/// The first of those that are least covered. Scenery has none.
std::optional<ProofGap> gap_in_proofs(const Level& level);

/// Whether they have the same kind, shape, rights and motion, apart from what is declared to be a look.
bool are_built_alike(const Object& a, const Object& b);

}  // namespace moonbeam
