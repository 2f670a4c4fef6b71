#include <fmt/core.h>
#include <fmt/format.h>

#include <charconv>

#include "core/io/exchange/tiled/cells.hpp"
#include "core/io/exchange/tiled/level_builder.hpp"
#include "core/io/exchange/tiled/library.hpp"
#include "core/io/exchange/tiled/map.hpp"
#include "core/io/exchange/tiled/object.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// A layer's own opacity, times that of its tint.
double read_layer_opacity(LooseReader& layer) {
    constexpr std::string_view with_opacity = "#AARRGGBB";
    constexpr unsigned opaque = 0xFF;
    constexpr int hexadecimal = 16;
    const std::string tint = layer.text("tintcolor");
    unsigned alpha = opaque;
    if (tint.size() == with_opacity.size()) std::from_chars(&tint[1], &tint[3], alpha, hexadecimal);
    const double opacity = layer.read_or("opacity", 1.0, {0, 1});
    return alpha == opaque ? opacity : tidy(opacity * alpha / opaque);
}

// Lists what a level has no way to show.
void note_skipped_looks(LooseReader& layer, ImportLog& log) {
    const auto skip_if = [&](bool is_set, std::string_view what) {
        if (is_set)
            log.note(layer.line(),
                     fmt::format("skipped the {} of the layer {}", what, in_quotes(layer.text("name"))));
    };
    constexpr Tint none{0xFFFFFF};
    skip_if(layer.read_or("tintcolor", none) != none, "tint");
    skip_if(!layer.text("transparentcolor").empty(), "transparent colour");
    skip_if(layer.read_or("parallaxx", 1.0) != 1 || layer.read_or("parallaxy", 1.0) != 1, "parallax");
    skip_if(layer.read_or("mode", std::string("normal")) != "normal", "blend mode");
}

bool is_wall_kind(const Kind* kind) {
    return kind != nullptr && std::holds_alternative<Wall>(*kind);
}

// Whether a tile in a layer of walls is just a solid cell, which can merge with its neighbours.
bool fills_its_cell(const Tile& tile, Vec2 cell_size) {
    if (const Kind* kind = kind_named(tile.class_name); kind != nullptr && !is_wall_kind(kind)) return false;
    if (tile.collision.empty()) return true;
    const TiledShape whole{TiledShape::Form::rectangle, {}, 0, tile.size};
    return tile.collision.size() == 1 && same_outline(tile.collision.front(), whole) &&
           same_pose(tile.collision.front(), whole) && tile.offset == Vec2{} &&
           (tile.size == cell_size ||
            (tile.fits_grid && (!tile.keeps_proportions || cross(tile.size, cell_size) == 0)));
}

// A tile of a layer as an object that is drawn in the same place. It stands on its cell's bottom left corner.
TiledObject cell_as_object(const Tile& tile, Gid gid, Vec2 cell, Vec2 cell_size) {
    TiledObject object;
    object.gid = gid;
    object.tile = &tile;
    const Vec2 size = tile.fits_grid ? cell_size : tile.size;
    const Vec2 corner{cell.x * cell_size.x, (cell.y + 1) * cell_size.y - size.y};
    object.shape.size = size;
    object.shape.origin = corner + Vec2{tile.anchor.x * size.x, tile.anchor.y * size.y};
    return object;
}

Vec2 read_cell_size(LooseReader& map) {
    constexpr Range sides{1, max_coordinate};
    return {map.read_or("tilewidth", tiled_tile, sides), map.read_or("tileheight", tiled_tile, sides)};
}

class TiledReader {
public:
    TiledReader(const Data& root, const std::filesystem::path& folder, const ImportOptions& options,
                ImportLog& log)
        : map_(root),
          options_(options),
          log_(log),
          cell_size_(read_cell_size(map_)),
          library_(map_.take_list("tilesets"), folder, cell_size_, log),
          cells_(log),
          objects_(log) {}

    Level read() {
        const std::string orientation = map_.text("orientation");
        if (!orientation.empty() && orientation != "orthogonal")
            log_.refuse(map_.line(),
                        "only an orthogonal map can be imported, and this one is " + in_quotes(orientation));
        Level level;
        const TiledProperties properties = read_tiled_properties(map_);
        const AppliedProperties applied = apply_properties(properties, level, map_.line(), log_);
        const auto base = std::ranges::find(properties, base_layer_property, &TiledProperty::name);
        if (base != properties.end() && !read_loosely(base->name, base->value, base_layer_, gid_range))
            base_layer_ = 0;
        read_layers(map_, {});
        check_walls_option();
        if (log_.refusal()) return {};
        const Vec2 shift = choose_size(level, applied.exact);
        if (!map_.text("backgroundcolor").empty())
            log_.note(map_.line(), "skipped the map's background colour");
        if (map_.fault()) log_.note(map_.line(), "skipped a value of the map: " + *map_.fault());
        objects_.give_layers(level, /*keeps_all=*/base_layer_ != 0);
        objects_.finish(level, applied.references, shift);
        return level;
    }

private:
    void read_layers(LooseReader& parent, const LayerTraits& above) {
        for (const Data& data : parent.take_list("layers")) {
            if (!log_.refusal()) read_layer(data, above);
        }
    }

    void read_layer(const Data& data, const LayerTraits& above) {
        LooseReader layer(data);
        const std::string type = layer.text("type");
        const std::string name = layer.text("name");
        LayerTraits traits = above;
        traits.offset = above.offset + Vec2{layer.read_or("offsetx", 0.0), layer.read_or("offsety", 0.0)};
        const bool is_base =
            base_layer_ != 0 && layer.read_or<std::int64_t>("id", 0, gid_range) == base_layer_;
        traits.own = {is_base && name == "objects" ? "" : name,
                      !layer.read_or("visible", true) || above.own.hidden,
                      layer.read_or("locked", false) || above.own.locked,
                      read_layer_opacity(layer) * above.own.opacity};
        const bool took_properties = apply_properties(read_tiled_properties(layer), traits.own);
        for (const std::string& hint : {name, layer.text("class")}) {
            if (const Kind* kind = kind_named(hint)) traits.kind = kind;
        }
        if (type == "tilelayer") {
            tile_layers_.push_back(name);
            if (!name.empty() && name == options_.walls) traits.kind = kind_named(Wall::name);
            if (!is_wall_kind(traits.kind)) return log_.skip_tile_layer(data.line, name);
            objects_.begin_layer(traits.own);
            read_walls(data, traits);
        } else if (type == "imagelayer") {
            read_picture(layer, traits);
        } else if (type == "group" || type == "objectgroup") {
            read_layers(layer, traits);
            if (type != "group" || !layer.take_list("objects").empty()) objects_.begin_layer(traits.own);
            for (const Data& object : layer.take_list("objects")) {
                stop_if_asked();
                if (log_.refusal()) return;
                if (std::optional<TiledObject> read = library_.object(object))
                    objects_.add(std::move(*read), traits);
            }
        } else {
            return log_.note(data.line, "skipped the layer " + in_quotes(name));
        }
        note_skipped_looks(layer, log_);
        if (!took_properties) log_.note(data.line, "skipped the properties of the layer " + in_quotes(name));
        if (layer.fault())
            log_.note(data.line,
                      fmt::format("skipped a value of the layer {}: {}", in_quotes(name), *layer.fault()));
    }

    void read_picture(LooseReader& layer, const LayerTraits& traits) {
        Vec2 size{layer.read_or("imagewidth", 0.0, any_size), layer.read_or("imageheight", 0.0, any_size)};
        std::string path = layer.text("image");
        const std::string skipped = "skipped the image layer " + in_quotes(traits.own.name);
        if (path.empty()) return log_.note(layer.line(), skipped + ", which has no picture");
        // Before version 1.11, Tiled's JSON leaves the size out.
        if (size.x == 0 || size.y == 0) size = library_.picture_size(path, layer.line()).value_or(Vec2{});
        if (size.x == 0 || size.y == 0)
            return log_.note(
                layer.line(),
                fmt::format("{}, because neither the map nor the file {} gives its picture's size", skipped,
                            in_quotes(path)));
        // Before version 0.15, these stood for the offset.
        const Vec2 corner = traits.offset + Vec2{layer.read_or("x", 0.0), layer.read_or("y", 0.0)};
        objects_.begin_layer(traits.own);
        objects_.add_picture(std::move(path), {corner, corner + size},
                             {layer.read_or("repeatx", false), layer.read_or("repeaty", false)},
                             layer.line());
    }

    void read_walls(const Data& layer, const LayerTraits& traits) {
        std::vector<CellRun> runs;
        std::unordered_map<const Tile*, bool> is_solid;
        bool shows_pictures = false;
        for (const CellBlock& block : cells_.read(layer)) {
            for (std::int32_t i = 0; i < std::ssize(block.cells) && !log_.refusal(); ++i) {
                stop_if_asked();
                const Gid gid = block.cells[static_cast<std::size_t>(i)];
                if (gid.number() == 0) continue;
                const Tile& tile = library_.tile(gid);
                const auto [solid, is_new] = is_solid.try_emplace(&tile);
                if (is_new) solid->second = fills_its_cell(tile, cell_size_);
                shows_pictures = shows_pictures || (solid->second && tile.has_picture);
                const std::int32_t column = block.left + i % block.width;
                const std::int32_t row = block.top + i / block.width;
                if (!solid->second) {
                    const Vec2 cell{static_cast<double>(column), static_cast<double>(row)};
                    TiledObject object = cell_as_object(tile, gid, cell, cell_size_);
                    object.line = layer.line;
                    objects_.add(std::move(object), traits);
                } else if (!runs.empty() && runs.back().row == row && runs.back().end == column) {
                    ++runs.back().end;
                } else {
                    runs.push_back({row, column, column + 1});
                }
            }
        }
        if (shows_pictures)
            log_.note(layer.line,
                      "skipped the pictures of the tiles in the layer " + in_quotes(traits.own.name));
        merge_cells(std::move(runs), [&](std::vector<Vec2> corners) {
            for (Vec2& corner : corners) corner = {corner.x * cell_size_.x, corner.y * cell_size_.y};
            objects_.add_wall(std::move(corners), traits, layer.line);
            return !log_.refusal();
        });
    }

    void check_walls_option() {
        constexpr std::size_t most_listed = 50;
        if (options_.walls.empty() || std::ranges::count(tile_layers_, options_.walls) > 0) return;
        std::vector<std::string> names;
        for (std::size_t i = 0; i < std::min(tile_layers_.size(), most_listed); ++i)
            names.push_back(in_quotes(tile_layers_[i]));
        if (tile_layers_.size() > most_listed) names.emplace_back("and more");
        const std::string known = names.empty()
                                      ? "the map has none"
                                      : fmt::format("the map's tile layers are {}", fmt::join(names, ", "));
        log_.refuse(0, fmt::format("there is no tile layer {}; {}", in_quotes(options_.walls), known));
    }

    // Nothing if the map states none that a level can have.
    std::optional<Vec2> stated_size(const Data::Map& remembered) {
        const Vec2 size{map_.read_or("width", 0.0) * cell_size_.x,
                        map_.read_or("height", 0.0) * cell_size_.y};
        if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_coordinate) return std::nullopt;
        // An export rounds the size up to whole tiles.
        const Data holder{remembered};
        const Vec2 exact = LooseReader(holder).read_or("size", size, level_size_range);
        const Vec2 rounded =
            Vec2{std::ceil(exact.x / tiled_tile), std::ceil(exact.y / tiled_tile)} * tiled_tile;
        return rounded == size ? exact : size;
    }

    // Returns how far everything has to move, since a level starts at (0, 0) and an infinite map need not.
    Vec2 choose_size(Level& level, const Data::Map& remembered) {
        const std::optional<Vec2> stated = stated_size(remembered);
        if (stated) level.size = *stated;
        if (stated && !map_.read_or("infinite", false)) return {};
        const Bounds used = objects_.bounds();
        if (used.empty() || (stated && level.bounds().contains(used))) return {};
        // By whole cells, with a margin of one, so that the grid stays true.
        const Vec2 first{std::floor(used.min.x / cell_size_.x) - 1,
                         std::floor(used.min.y / cell_size_.y) - 1};
        const Vec2 last{std::ceil(used.max.x / cell_size_.x) + 1, std::ceil(used.max.y / cell_size_.y) + 1};
        level.size = {std::min((last.x - first.x) * cell_size_.x, max_coordinate),
                      std::min((last.y - first.y) * cell_size_.y, max_coordinate)};
        const Vec2 shift = Vec2{} - Vec2{first.x * cell_size_.x, first.y * cell_size_.y};
        log_.note(0, moved_note(shift, level.size));
        return shift;
    }

    LooseReader map_;
    const ImportOptions& options_;
    ImportLog& log_;
    Vec2 cell_size_;
    TiledLibrary library_;
    CellReader cells_;
    TiledLevelBuilder objects_;
    std::vector<std::string> tile_layers_;
    std::int64_t base_layer_ = 0;  ///< 0 unless the map is an export of a level with layers.
};

}  // namespace

Level read_tiled_map(const Data& root, const std::filesystem::path& folder, const ImportOptions& options,
                     ImportLog& log) {
    return TiledReader(root, folder, options, log).read();
}

}  // namespace moonbeam
