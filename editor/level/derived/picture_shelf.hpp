#pragma once

#include "core/pictures/picture_files.hpp"
#include "core/system/job.hpp"

namespace moonbeam::editor {

/// The pictures of all that is open. They are read in the background, and again when their files change.
class PictureShelf {
public:
    const Pictures& pictures() const { return pictures_; }
    /// Goes up whenever they change.
    std::uint64_t revision() const { return revision_; }
    bool is_reading_new_ones() const { return job_.running() && has_new_paths_; }

    /// Looks at the files of these levels again. The most needed come first, since the others may be halved.
    void look_at(std::vector<PicturePaths> paths, Grace grace);
    void take_result(Grace grace = {});

private:
    Pictures pictures_;
    std::uint64_t revision_ = 0;
    std::vector<PicturePaths> paths_;
    bool has_new_paths_ = false;
    Job<Pictures> job_;
};

}  // namespace moonbeam::editor
