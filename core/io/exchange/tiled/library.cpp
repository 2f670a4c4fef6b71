#include "core/io/exchange/tiled/library.hpp"

#include <fmt/core.h>
#include <stb/stb_image.h>

#include "core/io/exchange/tiled/map.hpp"
#include "core/io/file_type.hpp"
#include "core/system/files.hpp"

namespace moonbeam {
namespace {

constexpr Range picture_sizes{0, max_coordinate};

Vec2 anchor_named(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return Tile{}.anchor;
    Vec2 anchor{0.5, 0.5};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

// Leaves `size` alone unless the keys give one with an area.
void read_picture_size(LooseReader& reader, std::string_view width, std::string_view height, Vec2& size) {
    const Vec2 read{reader.read_or(width, 0.0, picture_sizes), reader.read_or(height, 0.0, picture_sizes)};
    if (read.x >= 1 && read.y >= 1) size = read;
}

std::vector<TiledShape> read_collision(LooseReader& tile) {
    std::vector<TiledShape> shapes;
    const Data* group = tile.take("objectgroup");
    if (group == nullptr) return shapes;
    for (const Data& data : LooseReader(*group).take_list("objects")) {
        LooseReader reader(data);
        TiledObject object;
        read_tiled_object(reader, object);
        if (reader.fault()) {
            tile.fail(*reader.fault());
        } else if (!object.shape.points.empty() || object.shape.size != Vec2{}) {
            shapes.push_back(std::move(object.shape));
        }
    }
    return shapes;
}

Tile read_tile(LooseReader& reader, Tile tile) {
    // In a collection of images each tile has a size of its own, and may be only a part of its image.
    read_picture_size(reader, "imagewidth", "imageheight", tile.size);
    read_picture_size(reader, "width", "height", tile.size);
    tile.has_picture = tile.has_picture || !reader.text("image").empty();
    tile.class_name = read_tiled_class(reader);
    tile.properties = read_tiled_properties(reader);
    tile.collision = read_collision(reader);
    tile.inherited_bytes = tile.class_name.size() + bytes_of(tile.properties);
    for (const TiledShape& shape : tile.collision) tile.inherited_bytes += bytes_of(shape);
    return tile;
}

// A map saved on Windows by another tool than Tiled may have backslashes.
std::filesystem::path linked_path(const std::filesystem::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return folder / name;
}

}  // namespace

TiledLibrary::TiledLibrary(const Data::List& tilesets, std::filesystem::path folder, Vec2 cell_size,
                           ImportLog& log)
    : folder_(std::move(folder)), log_(log), unknown_{{cell_size}} {
    for (const Data& entry : tilesets) {
        LooseReader reader(entry);
        const auto first_gid = reader.require<std::int64_t>("firstgid", gid_range);
        if (reader.fault()) {
            log_.note(entry.line, "skipped a tileset: " + *reader.fault());
        } else {
            by_first_gid_[first_gid] = {&entry};
        }
    }
}

const Tile& TiledLibrary::tile_in(const Tileset& tileset, std::int64_t id) {
    const auto found = tileset.tiles.find(id);
    return found != tileset.tiles.end() ? found->second : tileset.plain;
}

const Tile& TiledLibrary::tile(Gid gid) {
    const auto after = by_first_gid_.upper_bound(gid.number());
    if (after == by_first_gid_.begin()) return unknown_.plain;
    auto& [first_gid, listed] = *std::prev(after);
    if (listed.read == nullptr) listed.read = &tileset_of(*listed.entry, folder_, listed.entry->line);
    return tile_in(*listed.read, gid.number() - first_gid);
}

std::optional<Vec2> TiledLibrary::picture_size(const std::string& name, std::uint32_t line) {
    const std::filesystem::path path = linked_path(folder_, name);
    const auto [place, is_new] = picture_sizes_.try_emplace(path.lexically_normal());
    if (!is_new) return place->second;
    if (++files_read_ > max_linked_files) {
        log_.refuse(line, fmt::format("it needs more than the limit of {} other files", max_linked_files));
        return std::nullopt;
    }
    // A photo's size comes after its notes and its thumbnail.
    constexpr std::size_t longest_header = std::size_t{1} << 20U;
    const std::string header = start_of_file(path, longest_header);
    int width = 0;
    int height = 0;
    if (!header.empty() &&
        stbi_info_from_memory(reinterpret_cast<const unsigned char*>(header.data()),
                              static_cast<int>(header.size()), &width, &height, nullptr) != 0)
        place->second = Vec2{static_cast<double>(width), static_cast<double>(height)};
    return place->second;
}

std::optional<Data> TiledLibrary::read_linked(const std::filesystem::path& path, std::string_view type,
                                              std::uint32_t line) {
    const auto give_up = [&](std::string_view cause) {
        log_.note(line, fmt::format("cannot use the {} \"{}\": {}", type, path.string(), cause));
        return std::nullopt;
    };
    if (++files_read_ > max_linked_files)
        log_.refuse(
            line, fmt::format("it needs more than the limit of {} tilesets and templates", max_linked_files));
    // This also fails for a pipe or a device, which might never end.
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error == std::errc::not_supported) return give_up("it is not a plain file");
    if (error) return give_up(error.message());
    bytes_read_ += size;
    if (bytes_read_ > max_linked_bytes)
        log_.refuse(line, fmt::format("with \"{}\", its tilesets and templates pass the limit of {} MiB",
                                      path.string(), max_linked_bytes >> 20U));
    if (log_.refusal()) return std::nullopt;
    auto root = read_file(path).and_then(parse_xml_or_json);
    if (!root) return give_up(root.error().detail());
    if (LooseReader(*root).read_or("type", std::string(type)) != type)
        return give_up("it holds something else");
    return std::move(*root);
}

TiledLibrary::Tileset TiledLibrary::read_tileset(const Data& data, std::uint32_t line) {
    LooseReader reader(data);
    Tileset tileset = unknown_;
    read_picture_size(reader, "tilewidth", "tileheight", tileset.plain.size);
    tileset.plain.anchor = anchor_named(reader.text("objectalignment"));
    tileset.plain.fits_grid = reader.text("tilerendersize") == "grid";
    tileset.plain.keeps_proportions = reader.text("fillmode") == "preserve-aspect-fit";
    tileset.plain.has_picture = !reader.text("image").empty();
    reader.read("tileoffset", tileset.plain.offset);
    for (const Data& entry : reader.take_list("tiles")) {
        LooseReader tile(entry);
        const auto id = tile.require<std::int64_t>("id", gid_range);
        if (!tile.fault()) tileset.tiles[id] = read_tile(tile, tileset.plain);
        if (tile.fault()) reader.fail(*tile.fault());
    }
    if (reader.fault())
        log_.note(line, fmt::format("skipped a part of the tileset {}: {}", in_quotes(reader.text("name")),
                                    *reader.fault()));
    return tileset;
}

const TiledLibrary::Tileset& TiledLibrary::tileset_of(const Data& entry, const std::filesystem::path& folder,
                                                      std::uint32_t line) {
    const std::string source = LooseReader(entry).text("source");
    if (source.empty()) return embedded_.emplace_back(read_tileset(entry, line));
    const std::filesystem::path path = linked_path(folder, source);
    const auto [place, is_new] = linked_.try_emplace(path.lexically_normal(), unknown_);
    if (is_new) {
        if (const std::optional<Data> root = read_linked(path, "tileset", line))
            place->second = read_tileset(*root, line);
    }
    return place->second;
}

std::optional<TiledLibrary::Template> TiledLibrary::read_template(const std::filesystem::path& path,
                                                                  std::uint32_t line) {
    const std::optional<Data> root = read_linked(path, "template", line);
    if (!root) return std::nullopt;
    LooseReader file(*root);
    const Data* data = file.take("object");
    LooseReader reader(data != nullptr ? *data : *root);
    if (data == nullptr) reader.fail("it has no object");
    TiledObject object;
    read_tiled_object(reader, object);
    if (reader.fault()) {
        log_.note(line, fmt::format("cannot use the template \"{}\": {}", path.string(), *reader.fault()));
        return std::nullopt;
    }
    // A template numbers its tile by a tileset of its own.
    const Data* entry = file.take("tileset");
    if (object.gid.number() != 0) object.tile = &unknown_.plain;
    if (object.gid.number() != 0 && entry != nullptr) {
        const auto first_gid = LooseReader(*entry).read_or<std::int64_t>("firstgid", 1, gid_range);
        object.tile = &tile_in(tileset_of(*entry, path.parent_path(), line), object.gid.number() - first_gid);
    }
    const std::size_t bytes = bytes_of(object.properties) + bytes_of(object.shape) + object.name.size() +
                              object.class_name.size() + object.text.value_or("").size();
    return Template{std::move(object), bytes};
}

std::optional<TiledObject> TiledLibrary::object(const Data& data) {
    LooseReader reader(data);
    TiledObject object;
    if (const std::string name = reader.text("template"); !name.empty()) {
        const std::filesystem::path path = linked_path(folder_, name);
        const auto [place, is_new] = templates_.try_emplace(path.lexically_normal());
        if (is_new) place->second = read_template(path, data.line);
        if (place->second) {
            log_.count_inherited_bytes(place->second->inherited_bytes, data.line);
            object = place->second->object;
        } else {
            reader.fail("it needs the template " + in_quotes(name));
        }
    }
    read_tiled_object(reader, object);
    if (reader.fault()) {
        log_.note(data.line, "skipped an object: " + *reader.fault(), object.name);
        return std::nullopt;
    }
    if (reader.take("gid") != nullptr) object.tile = object.gid.number() != 0 ? &tile(object.gid) : nullptr;
    return object;
}

}  // namespace moonbeam
