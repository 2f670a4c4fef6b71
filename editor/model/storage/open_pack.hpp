#pragma once

#include "core/check/problem.hpp"
#include "core/game/still.hpp"
#include "core/io/pack_file.hpp"

namespace moonbeam::editor {

/// The pack in the pack panel. Each change is written to its file at once, so it is never unsaved.
class OpenPack {
public:
    using Result = tl::expected<void, FileError>;

    /// One level as it is on disk.
    struct Entry {
        std::filesystem::path path;
        std::optional<Level> level;
        Still thumbnail;
        std::optional<Severity> severity;
        std::string status;
        std::string details;
        std::filesystem::file_time_type read_at;
        /// Tells the entries apart, and stays the same while others come and go.
        std::size_t key = 0;
    };

    static tl::expected<OpenPack, FileError> open(const std::filesystem::path& path);
    static tl::expected<OpenPack, FileError> create(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    const Pack& pack() const { return pack_; }
    const std::vector<Entry>& entries() const { return entries_; }

    std::optional<std::size_t> index_of(std::size_t key) const;

    /// Reads again whatever has changed on disk. True if anything had.
    bool refresh();

    Result rename(const std::string& name);
    Result add(const std::filesystem::path& level);

    // These take indices into `entries()`, and find those levels again if the file has changed since.
    /// Copies the level's file, under a new name and a new id.
    Result duplicate(std::size_t index);
    /// The level's file stays.
    Result remove(std::size_t index);
    Result move(std::size_t from, std::size_t to);

private:
    /// Changes the pack as it is on disk now, so that no outside change is overwritten.
    Result rewrite(const std::function<Result(Pack&)>& change);
    /// Where the entry at `index` is in `pack`.
    tl::expected<std::size_t, FileError> find_again(std::size_t index, const Pack& pack) const;
    FileError refusal(std::string cause) const { return {std::move(cause), 0, {}, path_.string()}; }

    std::filesystem::path path_;
    Pack pack_;
    std::vector<Entry> entries_;
};

}  // namespace moonbeam::editor
