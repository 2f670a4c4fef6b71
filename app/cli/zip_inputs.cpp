#include "app/cli/zip_inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "app/cli/console.hpp"
#include "core/io/file_type.hpp"
#include "core/level/count_of.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {
namespace {

namespace fs = std::filesystem;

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
    const auto refusal = [&](std::string cause) {
        return tl::make_unexpected(FileError{std::move(cause), 0, {}, zip.folder.string()});
    };
    for (const auto& [type, noun] :
         {std::pair{FileType::pack, "pack"}, {FileType::level, "level"}, {FileType::capture, "capture"}}) {
        std::vector<fs::path> files = zip.files;
        std::erase_if(files, [wanted = type](const fs::path& file) { return type_of_file(file) != wanted; });
        if (files.size() == 1) return files.front();
        if (!files.empty())
            return refusal(fmt::format(R"(it holds {}, such as "{}" and "{}"; unpack it, and name one)",
                                       count_of(files.size(), noun),
                                       files[0].lexically_relative(zip.folder).generic_string(),
                                       files[1].lexically_relative(zip.folder).generic_string()));
    }
    return refusal("it holds no pack, level or capture");
}

}  // namespace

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
