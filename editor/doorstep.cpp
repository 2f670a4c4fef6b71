#include "editor/doorstep.hpp"

#include <fmt/core.h>

#include "core/io/exchange/zip_file.hpp"
#include "core/io/text.hpp"
#include "editor/shell/folder_listing.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

bool would_replace_another(const fs::path& from, const fs::path& to) {
    std::error_code error;
    if (!fs::exists(to, error)) return false;
    if (fs::file_size(from, error) != fs::file_size(to, error)) return true;
    const tl::expected<std::string, FileError> bytes = read_file(from);
    return !bytes || read_file(to) != *bytes;
}

// `name`, or the first of the folders on the way to it that is a file in `folder`.
fs::path first_file_on_the_way(fs::path folder, const fs::path& name) {
    std::error_code error;
    for (const fs::path& part : name) {
        folder /= part;
        if (fs::is_regular_file(folder, error)) break;
    }
    return folder;
}

}  // namespace

Doorstep::~Doorstep() {
    std::error_code error;
    fs::remove_all(path_, error);
}

Doorstep::Files Doorstep::names() const {
    return names_without_litter(path_);
}

tl::expected<void, FileError> Doorstep::unpack() {
    for (const fs::path& name : names()) {
        // A zip file further down is one of a folder's own, such as a backup.
        if (name.has_parent_path() || lower_case(name.extension().string()) != ".zip") continue;
        if (auto unpacked = unpack_zip(path_ / name, path_); !unpacked) {
            unpacked.error().file = name.string();
            return tl::make_unexpected(unpacked.error());
        }
        std::error_code error;
        fs::remove(path_ / name, error);
    }
    return {};
}

Doorstep::Files Doorstep::namesakes_in(const fs::path& folder) const {
    Files found;
    std::error_code error;
    for (const fs::path& name : names()) {
        if (fs::exists(folder / name, error)) found.push_back(folder / name);
    }
    return found;
}

Doorstep::Files Doorstep::rivals_in(const fs::path& folder) const {
    Files found;
    for (const fs::path& name : names()) {
        const fs::path place = first_file_on_the_way(folder, name);
        if (place != folder / name || would_replace_another(path_ / name, place)) found.push_back(place);
    }
    return found;
}

tl::expected<Doorstep::Files, FileError> Doorstep::move_to(const fs::path& folder) {
    fs::path home = folder;
    for (int number = 2; !rivals_in(home).empty(); ++number) home = folder / fmt::format("copy {}", number);
    Files places;
    for (const fs::path& name : names()) {
        const fs::path& place = places.emplace_back(home / name);
        std::error_code error;
        fs::create_directories(place.parent_path(), error);
        if (!fs::exists(place, error)) fs::rename(path_ / name, place, error);
        if (error) return tl::make_unexpected(FileError{error.message(), 0, {}, place.string()});
    }
    return places;
}

}  // namespace moonbeam::editor
