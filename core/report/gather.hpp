#pragma once

#include <filesystem>

#include "core/report/play_pile.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

struct Gathered {
    PlayPile pile;
    std::vector<FileError> skipped;   ///< Files of which nothing was taken.
    std::vector<FileError> warnings;  ///< About files that were taken.
};

/// Reads playtest files, replays and folders of them. Other kinds of file in a folder are passed over.
Gathered gather_plays(std::span<const std::filesystem::path> paths);

/// Whether `gather_plays` is the one to read it, or to say what is wrong with it.
bool holds_plays(const std::filesystem::path& path);

}  // namespace moonbeam
