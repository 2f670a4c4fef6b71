#pragma once

#include "core/io/level_file.hpp"

namespace moonbeam {

/// A level from another tool, and a line for everything that was skipped or approximated.
struct Imported {
    Level level;
    std::vector<FileError> notes;
};

/// Reads a Tiled map, as XML or JSON, or a scene of Ray Optics Simulation. The content tells which.
tl::expected<Imported, FileError> import_level(std::string bytes, std::string_view source);

/// One object layer, with classes and custom properties.
std::string tmj_text(const Level& level);
std::string tmx_text(const Level& level);

}  // namespace moonbeam
