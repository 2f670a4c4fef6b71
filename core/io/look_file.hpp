#pragma once

#include <filesystem>

#include "core/io/map_reader.hpp"
#include "core/level/level.hpp"

// Themes, layers and the paths of pictures as files hold them.
namespace moonbeam {

// A value that does not fit stays an unknown key, since the first release allowed anything there.
ThemeChoice read_theme(MapReader& reader);
std::vector<Layer> read_layers(MapReader& reader);

// These add nothing for what has its default.
void put_theme(Data::Map& map, const ThemeChoice& theme);
void put_layers(Data::Map& map, std::span<const Layer> layers);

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
