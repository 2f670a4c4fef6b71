#include "editor/level/derived/picture_shelf.hpp"

namespace moonbeam::editor {

void PictureShelf::look_at(std::vector<PicturePaths> paths, Grace grace) {
    if (paths == paths_ && (paths.empty() || job_.running())) return;
    has_new_paths_ = paths != paths_;
    paths_ = std::move(paths);
    job_.start([paths = paths_, known = pictures_](auto& link) {
        link.publish(read_pictures_of_levels(paths, known));
    });
    take_result(grace);
}

void PictureShelf::take_result(Grace grace) {
    if (!job_.poll(grace) || job_.running()) return;
    Pictures read = job_.result().value_or(pictures_);
    if (job_.failure()) {
        for (const PicturePaths& level : paths_) {
            for (const std::string& path : level)
                read.try_emplace(path, PictureFile{.fault = *job_.failure()});
        }
    }
    job_.forget();
    if (read == pictures_) return;
    pictures_ = std::move(read);
    ++revision_;
}

}  // namespace moonbeam::editor
