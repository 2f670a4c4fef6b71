#include "core/io/pack_file.hpp"

#include <fmt/core.h>

#include "core/io/document_file.hpp"
#include "core/io/files.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

Pack read_pack(const Data& root, Findings& findings) {
    Pack pack;
    MapReader reader(root, "a pack", findings);
    read_format(reader, FileKind::pack);
    reader.read("name", pack.name);
    reader.require("levels");
    reader.read("levels", pack.levels);
    if (pack.levels.size() > max_pack_levels)
        reader.fail("levels", fmt::format("more than the limit of {} levels", max_pack_levels));
    if (const Data* properties = reader.take("properties")) pack.properties = *properties;
    pack.unknown_keys = reader.unknown_keys();
    return pack;
}

}  // namespace

tl::expected<LoadedPack, FileError> parse_pack(std::string bytes, std::string_view source) {
    std::vector<FileError> warnings;
    return read_document(std::move(bytes), source, warnings, read_pack).map([&](Pack&& pack) {
        return LoadedPack{std::move(pack), warnings};
    });
}

tl::expected<LoadedPack, FileError> load_pack(const std::filesystem::path& path) {
    return read_file(path).and_then(
        [&](std::string&& bytes) { return parse_pack(std::move(bytes), path.string()); });
}

std::string pack_text(const Pack& pack) {
    Data::Map map = format_entries(FileKind::pack);
    if (!pack.name.empty()) put(map, "name", pack.name);
    put(map, "levels", pack.levels);
    if (!pack.properties.is_null()) put(map, "properties", pack.properties);
    map.insert(map.end(), pack.unknown_keys.begin(), pack.unknown_keys.end());
    return json_page(map, {"levels"});
}

std::filesystem::path path_in_pack(const std::filesystem::path& pack_file, const std::string& entry) {
    std::error_code error;
    std::string portable = entry;
    std::ranges::replace(portable, '\\', '/');  // As typed on Windows.
    const bool literal = std::filesystem::exists(pack_file.parent_path() / entry, error);
    return (pack_file.parent_path() / (literal ? entry : portable)).lexically_normal();
}

tl::expected<LoadedLevel, FileError> load_playable(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_other(path, error))
        return tl::make_unexpected(FileError{"this is not an ordinary file", 0, {}, path.string()});
    tl::expected<LoadedLevel, FileError> loaded = load_level(path);
    if (loaded && loaded->level.id.empty()) loaded->level.id = valid_utf8(path.filename().string());
    return loaded;
}

}  // namespace moonbeam
