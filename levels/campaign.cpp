#include "levels/campaign.hpp"

#include "levels/shipped.hpp"

namespace moonbeam {

std::vector<Playlist> campaign() {
    std::vector<Playlist> lists;
    const std::span<const ShippedFile> shipped = shipped_files();
    for (const ShippedFile& file : shipped) {
        if (!file.path.ends_with("/pack.json")) continue;
        const Pack pack = parse_pack(std::string(file.text), file.path).value().pack;
        lists.push_back({pack.name, {}});
        for (const std::string& entry : pack.levels) {
            const std::string path =
                (std::filesystem::path(file.path).parent_path() / entry).generic_string();
            const auto level = std::ranges::find(shipped, path, &ShippedFile::path);
            lists.back().levels.push_back(
                parse_level(std::string(level != shipped.end() ? level->text : ""), path)
                    .map([](const LoadedLevel& loaded) { return loaded.level; }));
        }
    }
    return lists;
}

}  // namespace moonbeam
