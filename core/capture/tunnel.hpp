#pragma once

#include "core/capture/contact_audit.hpp"

namespace moonbeam {

/// A tunnel, if one of the two has passed right through the other on the straight way from the frame before.
/// Clipping a corner or skimming a surface is none.
std::optional<AuditFinding> find_tunnel(const JudgedPair& pair);

}  // namespace moonbeam
