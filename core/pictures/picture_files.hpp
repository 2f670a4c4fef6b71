#pragma once

#include <tl/expected.hpp>

#include "core/check/problem.hpp"
#include "core/draw/picture.hpp"
#include "core/play/records/playlist.hpp"

// Reading a designer's pictures. One that cannot be used never stops anything: it has a fault instead.
namespace moonbeam {

inline constexpr std::size_t max_picture_bytes = std::size_t{16} << 20U;
/// Of all the pictures of a level. They take four bytes each.
inline constexpr std::size_t max_picture_pixels = std::size_t{128} << 20U;

/// The file that a path names, once links have been followed.
std::filesystem::path picture_file_of(std::string path);
/// Whether that is in the folder of `file` or below it.
bool lies_beside(const std::string& picture, const std::filesystem::path& file);

using PicturePaths = std::vector<std::string>;
PicturePaths picture_paths_in(const Level& level);

/// What is at the paths of one level now. A file that has not changed since `known` is not read again.
Pictures read_pictures(std::span<const std::string> paths, const Pictures& known = {});
Pictures read_pictures(const Level& level);
/// The first level's are whole. If the others have more than `most_pixels` together, the largest of them are
/// halved until all fit.
Pictures read_pictures_of_levels(std::span<const PicturePaths> levels, const Pictures& known = {},
                                 std::size_t most_pixels = max_picture_pixels);
/// Fills `list.pictures` with those that players see.
void read_pictures(Playlist& list);

/// A warning for each of the level's pictures that has a fault. It names the picture as `file` does.
std::vector<Problem> picture_problems(const Level& level, const Pictures& pictures,
                                      const std::filesystem::path& file);

}  // namespace moonbeam
