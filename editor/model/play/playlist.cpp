#include "editor/model/play/playlist.hpp"

#include "core/io/document_file.hpp"
#include "levels/shipped.hpp"

namespace moonbeam::editor {
namespace {

Level level_in(LoadedLevel&& loaded) {
    return std::move(loaded.level);
}

}  // namespace

tl::expected<Playlist, FileError> load_playlist(const std::filesystem::path& path) {
    if (kind_of_file(path) != FileKind::pack) {
        return load_playable(path).map([](const LoadedLevel& loaded) {
            return Playlist{loaded.level.name, {loaded.level}};
        });
    }
    return load_pack(path).map([&](const LoadedPack& loaded) {
        Playlist list{loaded.pack.name.empty() ? path.stem().string() : loaded.pack.name, {}};
        for (const std::string& entry : loaded.pack.levels)
            list.levels.push_back(load_playable(path_in_pack(path, entry)).map(level_in));
        return list;
    });
}

std::vector<Playlist> campaign() {
    std::vector<Playlist> lists;
    const std::span<const ShippedFile> files = shipped_files();
    for (const ShippedFile& file : files) {
        if (!file.path.ends_with("/pack.json")) continue;
        const Pack pack = parse_pack(std::string(file.text), file.path).value().pack;
        lists.push_back({pack.name, {}});
        for (const std::string& entry : pack.levels) {
            const std::string path =
                (std::filesystem::path(file.path).parent_path() / entry).generic_string();
            const auto level = std::ranges::find(files, path, &ShippedFile::path);
            lists.back().levels.push_back(
                parse_level(std::string(level != files.end() ? level->text : ""), path).map(level_in));
        }
    }
    return lists;
}

}  // namespace moonbeam::editor
