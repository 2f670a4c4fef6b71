#include "app/cli/file_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>

#include "app/cli/console.hpp"
#include "core/io/file_type.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/picture_folder.hpp"
#include "core/level/count_of.hpp"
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
    return {.cause = fmt::format("not written, because it is {}; give the output another name", what),
            .file = output.string()};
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

// Standard input is left alone, since a capture may be streaming through it.
bool is_zip_input(const fs::path& path) {
    constexpr std::size_t mark_size = 4;
    return type_of_bytes(start_of_file(path, mark_size)) == FileType::zip;
}

tl::expected<fs::path, FileError> make_private_folder() {
    std::error_code error;
    std::random_device random;
    const fs::path folder = fs::canonical(fs::temp_directory_path(error), error) /
                            fmt::format("moonbeam-{:08x}{:08x}", random(), random());
    if (!error && fs::create_directory(folder, error)) {
        fs::permissions(folder, fs::perms::owner_all, error);
        return folder;
    }
    return tl::make_unexpected(
        FileError{"cannot make a temporary folder to unpack into: " + error.message()});
}

tl::expected<fs::path, FileError> main_file_of(const UnpackedZip& zip) {
    for (const auto& [type, noun] :
         {std::pair{FileType::pack, "pack"}, {FileType::level, "level"}, {FileType::capture, "capture"}}) {
        std::vector<fs::path> files = zip.files;
        std::erase_if(files, [wanted = type](const fs::path& file) { return type_of_file(file) != wanted; });
        if (files.size() == 1) return files.front();
        if (!files.empty())
            return file_failure(zip.folder,
                                fmt::format(R"(it holds {}, such as "{}" and "{}"; unpack it, and name one)",
                                            count_of(files.size(), noun),
                                            files[0].lexically_relative(zip.folder).generic_string(),
                                            files[1].lexically_relative(zip.folder).generic_string()));
    }
    return file_failure(zip.folder, "it holds no pack, level or capture");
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

ZipInputs::~ZipInputs() {
    std::error_code error;
    for (const fs::path& folder : folders_) fs::remove_all(folder, error);
}

tl::expected<UnpackedZip, FileError> ZipInputs::unpack_one(const fs::path& archive) {
    tl::expected<UnpackedZip, FileError> zip = make_private_folder().and_then(
        [&](const fs::path& folder) { return unpack_zip(archive, folders_.emplace_back(folder)); });
    if (zip) show_folder_as(zip->folder.string(), archive.string());
    return zip;
}

tl::expected<void, FileError> ZipInputs::unpack(Options& options) {
    for (fs::path& path : options.paths) {
        if (!is_zip_input(path)) continue;
        const tl::expected<UnpackedZip, FileError> zip = unpack_one(path);
        if (!zip) return tl::make_unexpected(zip.error());
        path = zip->folder;
    }
    if (!is_zip_input(options.level)) return {};
    options.archive = options.level;
    return unpack_one(options.archive).and_then(main_file_of).map([&](const fs::path& file) {
        options.level = file;
    });
}

}  // namespace moonbeam::cli
