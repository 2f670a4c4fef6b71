#pragma once

#include "core/io/capture/capture_reader.hpp"
#include "core/system/files.hpp"

namespace moonbeam {

/// A capture on disk or on standard input, which the game may still be writing.
class CaptureFile {
public:
    explicit CaptureFile(std::filesystem::path path) : path_(std::move(path)), reader_(path_.string()) {}

    /// The next few megabytes' frames. It can be called again after the end, for what has come since.
    CaptureBatch read_on();
    /// As of the last `read_on`. An error is an end too.
    bool at_end() const { return at_end_ || reader_.notes().error; }
    /// From 0 to 1.
    double share_read() const;
    /// Whether the file no longer starts with what has been read, as after a new run of the game.
    bool was_rewritten() const;

    const CaptureReader& reader() const { return reader_; }

private:
    CaptureBatch take_wide_text(std::string bytes);

    std::filesystem::path path_;
    CaptureReader reader_;
    std::optional<FileStream> stream_;
    std::uint64_t offset_ = 0;
    std::uint64_t size_ = 0;  ///< As it was last seen; 0 for a pipe.
    std::string last_bytes_;
    bool at_end_ = false;
    bool wide_ = false;
};

}  // namespace moonbeam
