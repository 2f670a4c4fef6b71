#include "core/io/picture_folder.hpp"

#include <fmt/core.h>

#include "core/level/scenery.hpp"

namespace moonbeam {
namespace {

template <class Holder>
Holder with_paths_changed(Holder holder, const std::filesystem::path& file,
                          void (PictureFolder::*change)(std::string&) const) {
    const PictureFolder folder(file);
    change_pictures(holder, [&](std::string& path) { (folder.*change)(path); });
    return holder;
}

}  // namespace

PictureFolder::PictureFolder(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(
        std::filesystem::absolute(file.empty() ? "level" : file, error), error);
    folder_ = (real.parent_path() / "").generic_string();
}

void PictureFolder::make_absolute(std::string& path) const {
    if (!std::filesystem::path(path).is_absolute()) path.insert(0, folder_);
}

void PictureFolder::make_relative(std::string& path) const {
    // "levels/../art" would stop working once that folder is renamed.
    const auto makes_a_detour = [&] {
        return path.find("/../", path.find_first_not_of("./", folder_.size())) != std::string::npos;
    };
    if (path.starts_with(folder_) && !makes_a_detour()) {
        path.erase(0, folder_.size());
    } else if (const std::filesystem::path whole(path); whole.is_absolute()) {
        std::error_code error;
        const std::filesystem::path folder = std::filesystem::weakly_canonical(whole.parent_path(), error);
        if (!error) path = (folder / whole.filename()).lexically_proximate(folder_).generic_string();
    }
}

Level as_read_from(Level level, const std::filesystem::path& file) {
    return with_paths_changed(std::move(level), file, &PictureFolder::make_absolute);
}

std::vector<Prefab> as_read_from(std::vector<Prefab> prefabs, const std::filesystem::path& file) {
    return with_paths_changed(std::move(prefabs), file, &PictureFolder::make_absolute);
}

Level as_written_to(Level level, const std::filesystem::path& file) {
    return with_paths_changed(std::move(level), file, &PictureFolder::make_relative);
}

std::vector<Prefab> as_written_to(std::vector<Prefab> prefabs, const std::filesystem::path& file) {
    return with_paths_changed(std::move(prefabs), file, &PictureFolder::make_relative);
}

}  // namespace moonbeam
