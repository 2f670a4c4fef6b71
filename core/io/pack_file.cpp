#include "core/io/pack_file.hpp"

#include <fmt/core.h>

#include "core/io/document_file.hpp"
#include "core/io/object_list_file.hpp"
#include "core/io/to_data.hpp"
#include "core/system/file_names.hpp"
#include "core/system/files.hpp"

namespace moonbeam {
namespace {

Pack read_pack(const ParsedJson& json, Findings& findings) {
    const Data& root = json.root;
    Pack pack;
    MapReader reader(root, "a pack", findings);
    read_format(reader, FileType::pack);
    // Version 0.1.0 allowed anything under "id". What is no use as an id stays an unknown key.
    if (const auto* id = member_as<std::string>(root, "id"); id != nullptr && !id->empty())
        reader.read("id", pack.id);
    reader.read("name", pack.name);
    reader.read_required("levels", pack.levels);
    if (pack.levels.size() > max_pack_levels)
        reader.fail("levels", fmt::format("more than the limit of {} levels", max_pack_levels));
    pack.theme = read_theme(reader);
    pack.prefabs = read_prefabs(reader, /*needed=*/false, findings);
    if (const Data* properties = reader.take("properties")) pack.properties = *properties;
    pack.unknown_keys = reader.unknown_keys();
    pack.comments = json.comments;
    hand_out_comments(pack.comments, "prefabs", pack.prefabs);
    return pack;
}

std::filesystem::path real_folder_of(const std::filesystem::path& file) {
    std::error_code error;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, error).parent_path(), error);
}

// "link/.." is the folder above the link's target, so dropping the two from a path can lead elsewhere.
std::filesystem::path without_dots(const std::filesystem::path& file) {
    std::filesystem::path plain = file.lexically_normal();
    if (plain == file || real_folder_of(plain) == real_folder_of(file)) return plain;
    return real_folder_of(file) / file.filename();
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
    Data::Map map = format_entries(FileType::pack);
    if (!pack.id.empty()) put(map, "id", pack.id);
    if (!pack.name.empty()) put(map, "name", pack.name);
    put(map, "levels", pack.levels);
    put_theme(map, pack.theme);
    if (!pack.prefabs.empty()) put(map, "prefabs", prefabs_data(pack.prefabs));
    if (!pack.properties.is_null()) put(map, "properties", pack.properties);
    put_unknown_keys(map, pack.unknown_keys);
    PageComments comments = pack.comments;
    collect_comments(comments, "prefabs", pack.prefabs);
    return json_page(map, {"levels", pack.prefabs.empty() ? "levels" : "prefabs"}, {}, comments);
}

std::filesystem::path path_in_pack(const std::filesystem::path& pack_file, const std::string& entry) {
    std::error_code error;
    std::string portable = entry;
    std::ranges::replace(portable, '\\', '/');  // As typed on Windows.
    std::vector<std::filesystem::path> folders{pack_file.parent_path()};
    if (std::filesystem::is_symlink(pack_file, error))
        folders.push_back(std::filesystem::weakly_canonical(pack_file, error).parent_path());
    for (const std::filesystem::path& folder : folders) {
        for (const std::filesystem::path& file : {folder / entry, folder / portable}) {
            if (std::filesystem::exists(file, error)) return without_dots(file);
            // Version 0.1.0 wrote entries that count ".." from the link and not from its target.
            if (std::filesystem::exists(file.lexically_normal(), error)) return file.lexically_normal();
        }
    }
    return without_dots(near_file(pack_file.parent_path() / portable));
}

std::string entry_in_pack(const std::filesystem::path& pack_file, const std::filesystem::path& level) {
    const std::filesystem::path plain = level.lexically_proximate(pack_file.parent_path());
    const std::filesystem::path folder = real_folder_of(pack_file);
    std::error_code error;
    if (std::filesystem::equivalent(folder / plain, level, error)) return plain.generic_string();
    return (real_folder_of(level) / level.filename()).lexically_proximate(folder).generic_string();
}

tl::expected<LoadedLevel, FileError> load_playable(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_other(path, error)) return file_failure(path, "this is not an ordinary file");
    tl::expected<LoadedLevel, FileError> loaded = load_level(path);
    if (loaded && loaded->level.id.empty()) loaded->level.id = valid_utf8(path.filename().string());
    return loaded;
}

}  // namespace moonbeam
