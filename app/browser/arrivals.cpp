#include "app/browser/arrivals.hpp"

#include <fmt/core.h>

#include "app/browser/archive.hpp"
#include "core/io/text.hpp"
#include "core/system/user_folders.hpp"

namespace moonbeam::web {
namespace {

namespace fs = std::filesystem;

bool would_replace_another(const fs::path& from, const fs::path& to) {
    std::error_code error;
    if (!fs::exists(to, error)) return error == std::errc::not_a_directory;
    if (fs::file_size(from, error) != fs::file_size(to, error)) return true;
    const tl::expected<std::string, FileError> bytes = read_file(from);
    return !bytes || read_file(to) != *bytes;
}

}  // namespace

Arrival::~Arrival() {
    std::error_code error;
    fs::remove_all(doorstep_, error);
}

Arrival::Files Arrival::files() const {
    std::vector<FileError> unreadable;
    return files_under(doorstep_, unreadable);
}

tl::expected<void, FileError> Arrival::unpack() {
    for (const fs::path& file : files()) {
        // A zip file further down is one of a folder's own, such as a backup.
        if (file.parent_path() != doorstep_ || lower_case(file.extension().string()) != ".zip") continue;
        std::error_code error;
        if (auto unpacked = unpack_zip(file, doorstep_ / file.stem()); !unpacked) return unpacked;
        fs::remove(file, error);
    }
    return {};
}

Arrival::Files Arrival::namesakes() const {
    Files found;
    std::error_code error;
    for (const fs::path& file : files()) {
        const fs::path place = home_folder() / file.lexically_relative(doorstep_);
        if (fs::exists(place, error)) found.push_back(place);
    }
    return found;
}

Arrival::Files Arrival::rivals_in(const fs::path& folder) const {
    Files found;
    for (const fs::path& file : files()) {
        const fs::path place = folder / file.lexically_relative(doorstep_);
        if (would_replace_another(file, place)) found.push_back(place);
    }
    return found;
}

Arrival::Files Arrival::rivals() const {
    return rivals_in(home_folder());
}

tl::expected<Arrival::Files, FileError> Arrival::keep() {
    fs::path folder = home_folder();
    for (int number = 2; !rivals_in(folder).empty(); ++number)
        folder = home_folder() / fmt::format("copy {}", number);
    Files places;
    for (const fs::path& file : files()) {
        const fs::path& place = places.emplace_back(folder / file.lexically_relative(doorstep_));
        std::error_code error;
        fs::create_directories(place.parent_path(), error);
        if (!fs::exists(place, error)) fs::rename(file, place, error);
        if (error) return tl::make_unexpected(FileError{error.message(), 0, {}, place.string()});
    }
    return places;
}

}  // namespace moonbeam::web
