#pragma once

#include "core/capture/contact_audit.hpp"

namespace moonbeam {

/// A tunnel, if one of the two has passed right through the other on the straight way from the frame before.
/// Clipping a corner or skimming a surface is none. Shapes that overlapped before count only if the game
/// `listed_before` a contact for them, since otherwise that was a missed one.
std::optional<AuditFinding> find_tunnel(const JudgedPair& pair, bool listed_before);

}  // namespace moonbeam
