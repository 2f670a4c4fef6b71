#include "core/io/document_file.hpp"
#include "core/io/level_file.hpp"
#include "core/io/object_list_file.hpp"
#include "core/io/to_data.hpp"
#include "core/system/files.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

template <class Record>
Data::Map record_entries(const Record& record, std::size_t always) {
    Data::Map map;
    put_fields(map, record, Record::fields(), always);
    put_unknown_keys(map, record.unknown_keys);
    return map;
}

// The first field of each is always written.
template <class Record>
Data records_data(std::span<const Record> records) {
    return json_list(records, [](const Record& record) { return Data{record_entries(record, 1)}; });
}

Data::Map entries_around(const LevelHeader& level, Data::List objects) {
    Data::Map map = format_entries(FileType::level);
    if (!level.id.empty()) put(map, "id", level.id);
    if (!level.name.empty()) put(map, "name", level.name);
    put(map, "size", level.size);
    if (level.gravity != Vec2{}) put(map, "gravity", level.gravity);
    put_fields(map, level, LevelHeader::plain_fields());
    put_theme(map, level.theme);
    if (!level.layers.empty()) put(map, "layers", records_data<Layer>(level.layers));
    if (!level.prefabs.empty()) put(map, "prefabs", prefabs_data(level.prefabs));
    map.push_back({"objects", {std::move(objects)}});
    if (!level.solution.empty()) put(map, "solution", moves_data(level.solution));
    if (!level.properties.is_null()) put(map, "properties", level.properties);
    put_unknown_keys(map, level.unknown_keys);
    return map;
}

}  // namespace

// An edit can give meaning to a key that was unknown, as when a wall with a stray "hold" becomes a house.
void put_unknown_keys(Data::Map& map, const Data::Map& unknown) {
    const Data::Map::difference_type known = std::ssize(map);
    const auto is_known = [&](const std::string& key) {
        return std::ranges::count(map.begin(), map.begin() + known, key, &DataEntry::key) > 0;
    };
    for (DataEntry entry : unknown) {
        if (is_known(entry.key)) entry.key = key_set_aside(entry.key, unknown);
        map.push_back(std::move(entry));
    }
}

std::string key_set_aside(std::string key, const Data::Map& others) {
    while (find_entry(others, key) != nullptr) key.insert(0, "unused_");
    return key;
}

void put_theme(Data::Map& map, const ThemeChoice& theme) {
    if (theme == ThemeChoice{}) return;
    if (theme == ThemeChoice{theme.base}) return put(map, "theme", theme.base);
    map.push_back({"theme", {record_entries(theme, 0)}});
}

Data object_data(const Object& object) {
    stop_if_asked();
    Data::Map map;
    put(map, "id", object.id);
    put(map, "type", name_of(object.kind));
    put_fields(map, object, Object::pose_fields());
    std::visit([&](const auto& shape) { put_fields(map, shape, shape.fields(), 1); }, object.shape);
    std::visit([&](const auto& kind) { put_fields(map, kind, kind.fields()); }, object.kind);
    if (object.player != PlayerRights{}) map.push_back({"player", {record_entries(object.player, 0)}});
    if (object.motion != Motion{}) map.push_back({"motion", {record_entries(object.motion, 0)}});
    put_fields(map, object, Object::later_fields());
    put_fields(map, object.look, Look::fields());
    put_fields(map, object, Object::editor_fields());
    if (!object.properties.is_null()) put(map, "properties", object.properties);
    put_unknown_keys(map, object.unknown_keys);
    return {std::move(map)};
}

Data moves_data(std::span<const Move> moves) {
    return records_data(moves);
}

Data::Map level_entries(const Level& level) {
    return entries_around(level, ObjectListWriter(level.objects, level.prefabs).all());
}

std::string level_text(const Level& level) {
    ObjectListWriter objects(level.objects, level.prefabs);
    // An unknown key of the same name is written on one line, as it always was.
    const std::string_view prefabs = level.prefabs.empty() ? "solution" : "prefabs";
    PageComments comments = level.comments;
    comments.items_of("objects") = objects.comments();
    collect_comments(comments, "prefabs", level.prefabs);
    collect_comments(comments, "solution", level.solution);
    return json_page(entries_around(level, {}), {"solution", prefabs},
                     {"objects", objects.size(), [&](std::size_t i) { return objects.entry(i); }}, comments);
}

tl::expected<std::string, FileError> save_level(const Level& level, const std::filesystem::path& path) {
    const auto refuse = [&](const std::string& cause, const std::string& object) {
        return tl::make_unexpected(
            FileError{"not saved, because it could not be opened again: " + cause, 0, object, path.string()});
    };
    std::string text = level_text(level);
    if (text.size() > max_file_bytes) return refuse("it is larger than the limit for files", {});
    if (const auto reread = parse_level(text, {}); !reread)
        return refuse(reread.error().cause, reread.error().object);
    if (const auto written = write_file(path, text); !written) return tl::make_unexpected(written.error());
    return text;
}

}  // namespace moonbeam
