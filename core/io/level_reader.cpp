#include <fmt/format.h>

#include "core/io/files.hpp"
#include "core/io/json.hpp"
#include "core/io/level_file.hpp"
#include "core/io/map_reader.hpp"
#include "core/io/text.hpp"

namespace moonbeam {
namespace {

std::string_view key_of(const Shape& shape) {
    return std::visit(
        []<class S>(const S&) -> std::string_view {
            if constexpr (std::is_same_v<S, PointShape>) {
                return {};
            } else {
                return std::get<0>(S::fields()).key;
            }
        },
        shape);
}

template <class Variant>
void read_alternative(MapReader& reader, Variant& variant) {
    std::visit([&](auto& alternative) { reader.read_fields(alternative, alternative.fields()); }, variant);
}

Kind read_kind(MapReader& reader) {
    std::string type;
    reader.require("type");
    reader.read("type", type);
    static const auto kinds = each_alternative(Kind{});
    for (Kind kind : kinds) {
        if (name_of(kind) != lower_case(type)) continue;
        read_alternative(reader, kind);
        return kind;
    }
    std::vector<std::string_view> names(kinds.size());
    std::ranges::transform(kinds, names.begin(), [](const Kind& kind) { return name_of(kind); });
    reader.fail("type", fmt::format("unknown type \"{}\"; the types are {}", shortened(type, 40),
                                    fmt::join(names, ", ")));
    return {};
}

Shape read_shape(MapReader& reader) {
    static const auto shapes = each_alternative(Shape{});
    Shape shape;
    std::vector<std::string_view> keys;
    for (const Shape& candidate : std::span(shapes).subspan(1)) {
        const std::string_view key = keys.emplace_back(key_of(candidate));
        if (!reader.has(key)) continue;
        if (shape.index() != 0)
            reader.fail(key, fmt::format(R"(two shapes are given: "{}" and "{}")", key_of(shape), key));
        shape = candidate;
    }
    if (shape.index() == 0)
        reader.fail({}, fmt::format("it has no shape; give one of: {}", fmt::join(keys, ", ")));
    read_alternative(reader, shape);
    if (const auto* path = std::get_if<PathShape>(&shape);
        path != nullptr && path->points.size() < path->fewest_points()) {
        reader.fail("points", fmt::format("\"points\" needs at least {} points", path->fewest_points()));
    }
    return shape;
}

Object read_object(const Data& data, Findings& findings) {
    Object object;
    MapReader reader(data, "an object", findings);
    reader.read("id", object.id);
    reader.blame(object.id);
    object.kind = read_kind(reader);
    if (!object.is<Light>()) object.shape = read_shape(reader);
    reader.read_fields(object, Object::pose_fields());
    reader.read_fields(object, Object::editor_fields());
    if (const Data* player = reader.take("player")) {
        MapReader rights(*player, "\"player\"", findings, object.id);
        rights.read_fields(object.player, PlayerRights::fields());
        object.player.unknown_keys = rights.unknown_keys();
    }
    if (const Data* properties = reader.take("properties")) object.properties = *properties;
    object.unknown_keys = reader.unknown_keys();
    return object;
}

ObjectList read_objects(const Data::List& list, Findings& findings) {
    std::vector<Object> objects;
    objects.reserve(list.size());
    IdMaker ids;
    for (const Data& data : list) {
        const Object& object = objects.emplace_back(read_object(data, findings));
        if (findings.error) return {};
        if (object.id.empty() || ids.claim(object.id)) continue;
        const auto first =
            static_cast<std::size_t>(std::ranges::find(objects, object.id, &Object::id) - objects.begin());
        findings.error = {
            fmt::format("this id is already used on line {}", list[first].line), data.line, object.id, {}};
    }
    ObjectList result;
    for (Object& object : objects) {
        if (object.id.empty()) object.id = ids.make(name_of(object.kind));
        result.add(std::move(object));
    }
    return result;
}

Move read_move(const Data& data, Findings& findings) {
    Move move;
    MapReader reader(data, "a move", findings);
    reader.require("object");
    reader.read_fields(move, Move::fields());
    move.unknown_keys = reader.unknown_keys();
    return move;
}

void read_format(MapReader& reader) {
    std::string format;
    reader.read("format", format);
    if (format != level_format) {
        reader.fail("format",
                    fmt::format(R"(this is not a Moonbeam level: "format" must be "{}")", level_format));
    }
    std::int64_t version = level_version;
    reader.require("version");
    reader.read("version", version, {1, max_coordinate});
    if (version > level_version) {
        reader.fail("version", fmt::format("version {} needs a newer Moonbeam; this one reads version {}",
                                           version, level_version));
    }
}

Level read_level(const Data& root, Findings& findings) {
    Level level;
    MapReader reader(root, "a level", findings);
    read_format(reader);
    reader.read("id", level.id);
    reader.read("name", level.name);
    reader.require("size");
    reader.read("size", level.size, level_size_range);
    reader.read("gravity", level.gravity);
    level.objects = read_objects(reader.take_list("objects"), findings);
    const Data::List& moves = reader.take_list("solution");
    if (moves.size() > max_solution_moves) {
        reader.fail("solution", fmt::format("more than the limit of {} moves", max_solution_moves));
        return level;
    }
    for (const Data& move : moves) level.solution.push_back(read_move(move, findings));
    if (const Data* properties = reader.take("properties")) level.properties = *properties;
    level.unknown_keys = reader.unknown_keys();
    return level;
}

}  // namespace

tl::expected<LoadedLevel, FileError> parse_level(std::string bytes, std::string_view source) {
    Findings findings;
    Level level;
    if (const tl::expected<ParsedJson, FileError> json = parse_json(std::move(bytes))) {
        if (json->first_comment_line != 0) {
            findings.warnings.push_back(
                {"the file has comments; saving it drops them", json->first_comment_line, {}, {}});
        }
        level = read_level(json->root, findings);
    } else {
        findings.error = json.error();
    }
    if (findings.error) {
        findings.error->file = source;
        return tl::make_unexpected(*findings.error);
    }
    for (FileError& warning : findings.warnings) warning.file = source;
    return LoadedLevel{std::move(level), std::move(findings.warnings)};
}

tl::expected<LoadedLevel, FileError> load_level(const std::filesystem::path& path) {
    tl::expected<std::string, FileError> bytes = read_file(path);
    if (!bytes) return tl::make_unexpected(bytes.error());
    return parse_level(std::move(*bytes), path.string());
}

}  // namespace moonbeam
