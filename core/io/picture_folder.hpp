#pragma once

#include <filesystem>

#include "core/level/level.hpp"

// The paths of pictures as files hold them.
namespace moonbeam {

/// A file names its pictures from its own folder. While a level is in use their paths are absolute, so that
/// its objects can go to another level or be saved elsewhere.
class PictureFolder {
public:
    explicit PictureFolder(const std::filesystem::path& file);

    void make_absolute(std::string& path) const;
    /// The exact reverse, where the picture is the same file's.
    void make_relative(std::string& path) const;

private:
    std::string folder_;  ///< It ends in "/".
};

/// The level as it is used, given that it was read from `file`.
Level as_read_from(Level level, const std::filesystem::path& file);
std::vector<Prefab> as_read_from(std::vector<Prefab> prefabs, const std::filesystem::path& file);
/// The level as `file` must hold it.
Level as_written_to(Level level, const std::filesystem::path& file);
std::vector<Prefab> as_written_to(std::vector<Prefab> prefabs, const std::filesystem::path& file);

}  // namespace moonbeam
