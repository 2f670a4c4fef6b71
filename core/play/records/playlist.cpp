#include "core/play/records/playlist.hpp"

#include "core/io/file_type.hpp"
#include "core/io/for_players.hpp"
#include "core/io/picture_folder.hpp"
#include "core/io/text.hpp"

namespace moonbeam {
namespace {

Level level_in(LoadedLevel&& loaded) {
    return std::move(loaded.level);
}

// Stands in for a game's id, since edits do not change it. Empty for what has no lasting place, like a pipe.
std::string place_of_game(const std::filesystem::path& file) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) return {};
    return digest_of(std::filesystem::canonical(file, error).string());
}

std::string name_or_stem(const std::string& name, const std::filesystem::path& file) {
    if (name.find_first_not_of(" \t\r\n") != std::string::npos) return name;
    return file.empty() ? "Untitled" : valid_utf8(file.stem().string());
}

bool is_random_id(std::string_view id) {
    constexpr std::size_t digits_from_editor = 16;
    return id.size() >= digits_from_editor &&
           id.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
}

// The least that tells a level from those of other games, so that it outlasts as many edits as it can.
std::string likeness_of(const Level& level, std::string_view own_id, const Pack& pack) {
    if (is_random_id(own_id)) return digest_of(own_id);
    if (!own_id.empty() && !level.name.empty()) return digest_of(level.name);
    return digest_of(pack.name + "\n" + level_text(without_comments(level)));
}

// `entry` is the level's path within its pack.
Listing listing_of(const Level& level, const std::filesystem::path& entry, const Pack& pack,
                   const std::string& place) {
    const std::string file_name = valid_utf8(entry.filename().string());
    const bool has_id = has_own_id(level, entry);
    const std::string likeness = likeness_of(level, has_id ? level.id : "", pack);
    const std::string folder = has_id ? "" : folder_mark(entry);
    const std::string game_by_place = (place.empty() ? likeness : place) + folder;
    return {name_or_stem(level.name, entry),
            {has_id ? level.id : file_name, pack.id.empty() ? game_by_place : pack.id + folder, likeness,
             game_by_place}};
}

Playlist playlist_at(const std::string& place, const Level& level, const std::filesystem::path& file) {
    Listing listing = listing_of(level, file.filename(), {}, place);
    listing.file = file;
    return {listing.title, {as_read_from(level, file)}, {listing}, {}, file};
}

}  // namespace

std::filesystem::path plain_entry(std::string entry) {
    std::ranges::replace(entry, '\\', '/');
    return std::filesystem::path(entry).lexically_normal();
}

bool has_own_id(const LevelHeader& level, const std::filesystem::path& file) {
    return !level.id.empty() && level.id != valid_utf8(file.filename().string());
}

tl::expected<Playlist, FileError> load_playlist(const std::filesystem::path& path,
                                                const std::filesystem::path& archive) {
    const std::string place = place_of_game(archive.empty() ? path : archive);
    if (type_of_file(path) != FileType::pack) {
        return load_playable(path).map(
            [&](const LoadedLevel& loaded) { return playlist_at(place, loaded.level, path); });
    }
    return load_pack(path).map([&](const LoadedPack& loaded) {
        const Pack& pack = loaded.pack;
        Playlist list{pack.name.empty() ? valid_utf8(path.stem().string()) : pack.name, {}};
        for (const std::string& entry : pack.levels) {
            const std::filesystem::path file = path_in_pack(path, entry);
            auto& level = list.levels.emplace_back(load_playable(file).map(level_in));
            list.listings.push_back(level ? listing_of(*level, plain_entry(entry), pack, place) : Listing());
            list.listings.back().file = file;
            list.listings.back().entry = plain_entry(entry);
            if (!level) continue;
            level = as_read_from(*level, file);
            level->theme = within(level->theme, pack.theme);
        }
        list.file = path;
        return list;
    });
}

Playlist playlist_of(const Level& level, const std::filesystem::path& file) {
    return playlist_at(file.empty() ? digest_of(level.id) : place_of_game(file), level, file);
}

std::string game_name_of(std::span<const Playlist> packs) {
    return packs.size() == 1 ? packs.front().name : "Moonbeam";
}

}  // namespace moonbeam
