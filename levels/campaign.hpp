#pragma once

#include "core/play/playlist.hpp"

namespace moonbeam {

/// The packs that ship with the program.
std::vector<Playlist> campaign();

}  // namespace moonbeam
