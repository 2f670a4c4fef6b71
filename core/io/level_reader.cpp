#include <fmt/format.h>

#include "core/io/document_file.hpp"
#include "core/io/file_type.hpp"
#include "core/io/level_file.hpp"
#include "core/io/object_list_file.hpp"
#include "core/io/text.hpp"
#include "core/system/files.hpp"

namespace moonbeam {
namespace {

// A value that does not fit stays an unknown key, since the first release allowed anything there.
std::vector<Layer> read_layers(MapReader& reader) {
    std::vector<Layer> layers;
    reader.read_if_it_fits("layers", [&](const Data& data, Findings& findings) {
        const auto* list = data.as<Data::List>();
        if (list == nullptr || list->size() > max_layers) {
            findings.error = {fmt::format("\"layers\" needs a list of at most {}", max_layers), data.line};
            return;
        }
        for (const Data& entry : *list) {
            MapReader fields(entry, "a layer", findings);
            Layer layer;
            fields.require("name");
            fields.read_fields(layer, Layer::fields());
            layer.unknown_keys = fields.unknown_keys();
            if (std::ranges::count(layers, layer.name, &Layer::name) > 0)
                fields.fail("name", fmt::format("two layers are called \"{}\"", shortened(layer.name, 40)));
            layers.push_back(std::move(layer));
        }
        if (findings.error) layers.clear();
    });
    return layers;
}

std::string_view key_of_shape(const Shape& shape) {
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
    reader.read_required("type", type);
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
        const std::string_view key = keys.emplace_back(key_of_shape(candidate));
        if (!reader.has(key)) continue;
        if (shape.index() != 0)
            reader.fail(key, fmt::format(R"(two shapes are given: "{}" and "{}")", key_of_shape(shape), key));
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

template <class Record>
void read_record(MapReader& parent, std::string_view key, Record& record, Findings& findings,
                 const std::string& object) {
    const Data* data = parent.take(key);
    if (data == nullptr) return;
    MapReader reader(*data, fmt::format("\"{}\"", key), findings, object);
    reader.read_fields(record, Record::fields());
    record.unknown_keys = reader.unknown_keys();
}

Level read_level_around(ObjectListReader& objects, const Data& root, PageComments comments,
                        Findings& findings) {
    Level level;
    MapReader reader(root, "a level", findings);
    read_format(reader, FileType::level);
    reader.read("id", level.id);
    reader.read("name", level.name);
    reader.read_required("size", level.size, level_size_range);
    reader.read("gravity", level.gravity);
    reader.read_fields(level, LevelHeader::plain_fields());
    level.theme = read_theme(reader);
    level.layers = read_layers(reader);
    for (const Data& object : reader.take_list("objects")) objects.add(object);
    level.prefabs = read_prefabs(reader, objects.has_copies(), findings, objects);
    level.objects = objects.finish(level.prefabs, findings, &comments);
    level.solution = read_moves(reader, "solution", max_solution_moves, findings);
    if (const Data* properties = reader.take("properties")) level.properties = *properties;
    level.unknown_keys = reader.unknown_keys();
    hand_out_comments(comments, "prefabs", level.prefabs);
    hand_out_comments(comments, "solution", level.solution);
    level.comments = std::move(comments);
    return level;
}

FileError foreign_file_error(FileType type, std::string_view source) {
    std::string cause = fmt::format("this is {}, not a Moonbeam level", describe(type));
    if (is_importable(type)) cause += R"(; "moonbeam import" makes a level of it)";
    if (type == FileType::playtest) cause += R"(; "moonbeam report" reads it)";
    if (type == FileType::capture) cause += R"(; "moonbeam audit" reads it)";
    return {std::move(cause), 0, {}, std::string(source)};
}

}  // namespace

ThemeChoice read_theme(MapReader& reader) {
    ThemeChoice theme;
    reader.read_if_it_fits("theme", [&](const Data& data, Findings& findings) {
        const bool is_name = data.as<std::string>() != nullptr;
        const Data record = is_name ? Data{Data::Map{{"theme", data}}, data.line} : data;
        MapReader fields(record, "\"theme\"", findings);
        ThemeChoice read;
        if (is_name) fields.read("theme", read.base);
        fields.read_fields(read, ThemeChoice::fields());
        read.unknown_keys = fields.unknown_keys();
        if (!findings.error) theme = read;
    });
    return theme;
}

Object read_object(const Data& data, Findings& findings) {
    Object object;
    MapReader reader(data, "an object", findings);
    reader.read("id", object.id);
    reader.blame(object.id);
    object.kind = read_kind(reader);
    if (has_shape(object.kind)) object.shape = read_shape(reader);
    reader.read_fields(object, Object::pose_fields());
    reader.read_fields(object, Object::editor_fields());
    reader.read_fields(object, Object::later_fields());
    reader.read_fields(object.look, Look::fields());
    read_record(reader, "player", object.player, findings, object.id);
    read_record(reader, "motion", object.motion, findings, object.id);
    if (const Data* properties = reader.take("properties")) object.properties = *properties;
    object.unknown_keys = reader.unknown_keys();
    return object;
}

std::vector<Move> read_moves(MapReader& reader, std::string_view key, std::size_t most, Findings& findings) {
    const Data::List& list = reader.take_list(key);
    if (list.size() > most) reader.fail(key, fmt::format("more than the limit of {} moves", most));
    std::vector<Move> moves;
    for (auto data = list.begin(); data != list.end() && !findings.error; ++data) {
        MapReader entry(*data, "a move", findings);
        entry.require("object");
        entry.read_fields(moves.emplace_back(), Move::fields());
        moves.back().unknown_keys = entry.unknown_keys();
    }
    return moves;
}

Level read_level(const Data& root, Findings& findings) {
    ObjectListReader objects;
    return read_level_around(objects, root, {}, findings);
}

tl::expected<LoadedLevel, FileError> parse_level(std::string bytes, std::string_view source) {
    if (const FileType type = type_of_bytes(bytes); is_foreign(type))
        return tl::make_unexpected(foreign_file_error(type, source));
    std::vector<FileError> warnings;
    ObjectListReader objects;
    return read_document(
               std::move(bytes), source, warnings,
               [&](const ParsedJson& json, Findings& findings) {
                   return read_level_around(objects, json.root, json.comments, findings);
               },
               [&](const Data& object) { objects.add(object); })
        .map([&](Level&& level) {
            return LoadedLevel{std::move(level), warnings};
        });
}

tl::expected<LoadedLevel, FileError> load_level(const std::filesystem::path& path) {
    return read_file(path).and_then(
        [&](std::string&& bytes) { return parse_level(std::move(bytes), path.string()); });
}

}  // namespace moonbeam
