#include "app/cli/output_guard.hpp"

#include <fmt/core.h>

#include "core/io/file_type.hpp"
#include "core/io/pack_file.hpp"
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

}  // namespace

std::optional<FileError> overwrites_input(const fs::path& input, const fs::path& output) {
    if (!is_same_file(input, output)) return std::nullopt;
    return overwrite_refusal(output, "the same file as the input " + input.string());
}

std::optional<FileError> overwrites_part_of_input(const fs::path& input, const fs::path& output) {
    std::error_code error;
    if (!fs::is_regular_file(file_behind(output), error)) return std::nullopt;
    const FileType input_type = type_of_file(input);
    if (is_importable(input_type)) {
        const FileType type = type_of_file(file_behind(output));
        if (type == FileType::tiled_tileset || type == FileType::tiled_template)
            return overwrite_refusal(output, std::string(describe(type)));
    }
    if (input_type != FileType::pack) return std::nullopt;
    const tl::expected<LoadedPack, FileError> loaded = load_pack(input);
    if (!loaded) return std::nullopt;  // The command will say why, and write nothing.
    for (const std::string& entry : loaded->pack.levels) {
        if (is_same_file(path_in_pack(input, entry), output))
            return overwrite_refusal(output, "a level of the pack " + input.string());
    }
    return std::nullopt;
}

}  // namespace moonbeam::cli
