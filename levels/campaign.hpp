#pragma once

#include "core/play/records/playlist.hpp"

namespace moonbeam {

/// The packs that ship with the program.
std::vector<Playlist> campaign();

}  // namespace moonbeam
