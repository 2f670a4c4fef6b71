#pragma once

#include <vector>

#include "core/system/files.hpp"

namespace moonbeam::editor {

/// A folder of its own, into which a page has put the files that the user handed over. What has not been
/// moved on goes when this does.
class Doorstep {
public:
    using Files = std::vector<std::filesystem::path>;

    explicit Doorstep(std::filesystem::path path) : path_(std::move(path)) {}
    Doorstep(const Doorstep&) = delete;
    Doorstep& operator=(const Doorstep&) = delete;
    ~Doorstep();

    const std::filesystem::path& path() const { return path_; }
    /// The files' paths within it.
    Files names() const;
    /// Turns each zip file into a folder.
    tl::expected<void, FileError> unpack();
    /// The files of the same names that `folder` has already.
    Files namesakes_in(const std::filesystem::path& folder) const;
    /// Those of them that differ.
    Files rivals_in(const std::filesystem::path& folder) const;
    /// Gives their new places. With rivals, all go into a new folder within `folder`.
    tl::expected<Files, FileError> move_to(const std::filesystem::path& folder);

private:
    std::filesystem::path path_;
};

}  // namespace moonbeam::editor
