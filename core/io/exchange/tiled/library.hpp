#pragma once

#include <deque>
#include <filesystem>

#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/tiled/object.hpp"

namespace moonbeam {

inline constexpr std::size_t max_linked_files = 10'000;
inline constexpr std::size_t max_linked_bytes = std::size_t{64} << 20U;

/// The tilesets, templates and pictures that a map draws on. A file is read when it is first needed, and only
/// once.
class TiledLibrary {
public:
    /// `tilesets` is the map's list, and must outlive this.
    TiledLibrary(const Data::List& tilesets, std::filesystem::path folder, Vec2 cell_size, ImportLog& log);

    /// A tile that cannot be found is a plain one of the size of a cell.
    const Tile& tile(Gid gid);

    /// An object of the map, with all that it has from its template. Nothing if it had to be skipped.
    std::optional<TiledObject> object(const Data& data);

    /// In pixels, from the picture's own file. Nothing if that cannot be read.
    std::optional<Vec2> picture_size(const std::string& name, std::uint32_t line);

private:
    struct Tileset {
        Tile plain;  ///< Any tile that the tileset says nothing about.
        std::map<std::int64_t, Tile> tiles;
    };
    struct ListedTileset {
        const Data* entry = nullptr;
        const Tileset* read = nullptr;
    };
    struct Template {
        TiledObject object;
        std::size_t inherited_bytes = 0;
    };

    static const Tile& tile_in(const Tileset& tileset, std::int64_t id);
    std::optional<Data> read_linked(const std::filesystem::path& path, std::string_view type,
                                    std::uint32_t line);
    Tileset read_tileset(const Data& data, std::uint32_t line);
    const Tileset& tileset_of(const Data& entry, const std::filesystem::path& folder, std::uint32_t line);
    std::optional<Template> read_template(const std::filesystem::path& path, std::uint32_t line);

    std::filesystem::path folder_;
    ImportLog& log_;
    Tileset unknown_;
    std::map<std::int64_t, ListedTileset> by_first_gid_;
    std::deque<Tileset> embedded_;
    std::map<std::filesystem::path, Tileset> linked_;
    std::map<std::filesystem::path, std::optional<Template>> templates_;
    std::map<std::filesystem::path, std::optional<Vec2>> picture_sizes_;
    std::size_t files_read_ = 0;
    std::uintmax_t bytes_read_ = 0;
};

}  // namespace moonbeam
