#pragma once

#include <vector>

#include "core/system/files.hpp"

namespace moonbeam::web {

/// Files that the user has handed over, and that the page has put into a folder of their own. What has not
/// been kept goes when this does.
class Arrival {
public:
    using Files = std::vector<std::filesystem::path>;

    explicit Arrival(std::filesystem::path doorstep) : doorstep_(std::move(doorstep)) {}
    Arrival(const Arrival&) = delete;
    Arrival& operator=(const Arrival&) = delete;
    ~Arrival();

    /// Turns each zip file into a folder.
    tl::expected<void, FileError> unpack();
    /// Those of the same names that the browser has already.
    Files namesakes() const;
    /// Those of them that differ.
    Files rivals() const;
    /// Moves them among the browser's files, and gives their places. With rivals, all go into a new folder.
    tl::expected<Files, FileError> keep();

private:
    Files files() const;
    Files rivals_in(const std::filesystem::path& folder) const;

    std::filesystem::path doorstep_;
};

}  // namespace moonbeam::web
