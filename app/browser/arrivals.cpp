#include "app/browser/arrivals.hpp"

#include <fmt/core.h>

#include "app/browser/archive.hpp"
#include "core/io/text.hpp"
#include "core/system/user_folders.hpp"

namespace moonbeam::web {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> listed_under(const fs::path& folder) {
    std::vector<FileError> unreadable;
    return files_under(folder, unreadable);
}

bool would_replace_another(const fs::path& from, const fs::path& to) {
    std::error_code error;
    if (!fs::exists(to, error)) return error == std::errc::not_a_directory;
    if (fs::file_size(from, error) != fs::file_size(to, error)) return true;
    const tl::expected<std::string, FileError> bytes = read_file(from);
    return !bytes || read_file(to) != *bytes;
}

tl::expected<std::vector<fs::path>, FileError> move_in(const fs::path& doorstep) {
    std::error_code error;
    for (const fs::path& file : listed_under(doorstep)) {
        // A zip file further down is one of a folder's own, such as a backup.
        if (file.parent_path() != doorstep || lower_case(file.extension().string()) != ".zip") continue;
        if (const auto unpacked = unpack_zip(file, doorstep / file.stem()); !unpacked)
            return tl::make_unexpected(unpacked.error());
        fs::remove(file, error);
    }
    std::vector<fs::path> files = listed_under(doorstep);
    fs::path folder = home_folder();
    const auto place_of = [&](const fs::path& file) { return folder / file.lexically_relative(doorstep); };
    const auto clashes = [&](const fs::path& file) { return would_replace_another(file, place_of(file)); };
    for (int number = 2; std::ranges::any_of(files, clashes); ++number)
        folder = home_folder() / fmt::format("version {}", number);
    for (fs::path& file : files) {
        const fs::path place = place_of(file);
        fs::create_directories(place.parent_path(), error);
        if (!fs::exists(place, error)) fs::rename(file, place, error);
        if (error) return tl::make_unexpected(FileError{error.message(), 0, {}, place.string()});
        file = place;
    }
    return files;
}

}  // namespace

tl::expected<std::vector<fs::path>, FileError> take_in_files(const fs::path& doorstep) {
    auto files = move_in(doorstep);
    std::error_code error;
    fs::remove_all(doorstep, error);
    return files;
}

}  // namespace moonbeam::web
