#include "app/cli/output_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/io/file_type.hpp"
#include "core/io/look_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/level/scenery.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code error;
    return fs::is_regular_file(file_behind(a), error) &&
           fs::equivalent(file_behind(a), file_behind(b), error);
}

FileError overwrite_refusal(const fs::path& output, const std::string& what) {
    return {fmt::format("not written, because it is {}; give the output another name", what),
            0,
            {},
            output.string()};
}

std::optional<FileError> overwrites_picture(const Level& level, const fs::path& file,
                                            const fs::path& output) {
    for (const PictureUse& use : pictures_in(as_read_from(level, file))) {
        if (is_same_file(picture_file_of(use.path), output))
            return overwrite_refusal(output, "a picture of " + file.string());
    }
    return std::nullopt;
}

// Where a file cannot be read, the command will say why.
std::optional<FileError> overwrites_part_of_pack(const fs::path& pack, const fs::path& output) {
    const tl::expected<LoadedPack, FileError> loaded = load_pack(pack);
    if (!loaded) return std::nullopt;
    for (const std::string& entry : loaded->pack.levels) {
        const fs::path file = path_in_pack(pack, entry);
        if (is_same_file(file, output))
            return overwrite_refusal(output, "a level of the pack " + pack.string());
        const tl::expected<LoadedLevel, FileError> level = load_playable(file);
        if (!level) continue;
        if (auto loss = overwrites_picture(level->level, file, output)) return loss;
    }
    Level shared;
    shared.prefabs = loaded->pack.prefabs;
    return overwrites_picture(shared, pack, output);
}

}  // namespace

std::optional<FileError> overwrites_input(const fs::path& input, const fs::path& output) {
    if (!is_same_file(input, output)) return std::nullopt;
    return overwrite_refusal(output, "the same file as the input " + input.string());
}

std::optional<FileError> overwrites_part_of_input(const fs::path& input, const fs::path& output) {
    std::error_code error;
    if (!fs::is_regular_file(file_behind(output), error)) return std::nullopt;
    const FileType input_type = type_of_file(input);
    if (input_type == FileType::pack) return overwrites_part_of_pack(input, output);
    if (input_type == FileType::level && !is_same_file(input, output)) {
        const tl::expected<LoadedLevel, FileError> loaded = load_level(input);
        return loaded ? overwrites_picture(loaded->level, input, output) : std::nullopt;
    }
    if (!is_importable(input_type)) return std::nullopt;
    using enum FileType;
    constexpr std::array parts_of_maps{tiled_tileset, tiled_template, png, jpeg, gif, webp, svg};
    const FileType type = type_of_file(file_behind(output));
    if (std::ranges::count(parts_of_maps, type) == 0) return std::nullopt;
    return overwrite_refusal(output, std::string(describe(type)));
}

}  // namespace moonbeam::cli
