#pragma once

#include "core/check/problem.hpp"
#include "core/io/pack_file.hpp"
#include "core/light/trace.hpp"

namespace moonbeam::editor {

/// The pack in the pack panel. Each change is written to its file at once, so it is never unsaved.
class OpenPack {
public:
    using Result = tl::expected<void, FileError>;

    /// One level as it is on disk.
    struct Entry {
        std::filesystem::path path;
        std::optional<Level> level;
        Trace trace;
        std::optional<Severity> severity;
        std::string status;
        std::string details;
        std::filesystem::file_time_type read_at;
    };

    static tl::expected<OpenPack, FileError> open(const std::filesystem::path& path);
    static tl::expected<OpenPack, FileError> create(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    const Pack& pack() const { return pack_; }
    const std::vector<Entry>& entries() const { return entries_; }

    /// Reads again whatever has changed on disk. True if anything had.
    bool refresh();

    Result rename(const std::string& name);
    Result add(const std::filesystem::path& level);
    /// Copies the level's file, under a new name and a new id.
    Result duplicate(std::size_t index);
    /// The level's file stays.
    Result remove(std::size_t index);
    Result move(std::size_t from, std::size_t to);

private:
    /// Refuses if the file is no longer what the panel shows, so that no outside change is overwritten.
    Result rewrite(const std::function<void(Pack&)>& change);

    std::filesystem::path path_;
    Pack pack_;
    std::vector<Entry> entries_;
};

}  // namespace moonbeam::editor
