#pragma once

#include "core/io/pack_file.hpp"
#include "core/system/job.hpp"
#include "editor/level/pack/pack_entry.hpp"
#include "editor/shell/file_door.hpp"

namespace moonbeam::editor {

/// The pack in the pack panel. Each change is written to its file at once, so it is never unsaved, and
/// goes through the door, so it can be undone.
class OpenPack {
public:
    using Result = tl::expected<void, FileError>;

    static tl::expected<OpenPack, FileError> open(const std::filesystem::path& path, const FileDoor& door);
    static tl::expected<OpenPack, FileError> create(const std::filesystem::path& path, const FileDoor& door);

    const std::filesystem::path& path() const { return path_; }
    const Pack& pack() const { return pack_; }
    /// With the paths of their pictures as a level in use has them.
    std::span<const Prefab> prefabs() const { return prefabs_; }
    const std::vector<PackEntry>& entries() const { return entries_; }

    std::optional<std::size_t> index_of(std::size_t key) const;

    /// Notices what has changed on disk. True if anything had.
    bool refresh();
    /// Reads and checks the levels in the background. True if there is something new to show.
    bool update(Grace grace, std::vector<std::string>& warnings);
    bool is_busy() const { return reading_->running(); }

    Result rename(const std::string& name);
    Result set_theme(const ThemeChoice& theme);
    /// Takes on these versions of the pack's prefabs, and adds those that are new to it. What `also` does to
    /// other files is a part of the same step.
    Result share(std::string label, const std::vector<Prefab>& prefabs,
                 const std::function<Result(FileStep&)>& also);
    Result add(const std::filesystem::path& level);

    // These take indices into `entries()`, and find those levels again if the file has changed since.
    /// Copies the level's file, under a new name and a new id.
    Result duplicate(std::size_t index);
    /// The level's file stays.
    Result remove(std::size_t index);
    Result move(std::size_t from, std::size_t to);

private:
    bool take_batch(Grace grace, std::vector<std::string>& warnings);
    /// False if there is nothing left to do.
    bool start_batch();
    /// Changes the pack as it is on disk now, so that no outside change is overwritten.
    Result rewrite(std::string label, const std::function<Result(Pack&, FileStep&)>& change);
    /// Where the entry at `index` is in `pack`.
    tl::expected<std::size_t, FileError> find_again(std::size_t index, const Pack& pack) const;
    FileError refusal(std::string cause) const { return {std::move(cause), 0, {}, path_.string()}; }

    std::filesystem::path path_;
    FileDoor door_;
    Pack pack_;
    std::vector<Prefab> prefabs_;
    std::vector<PackEntry> entries_;
    std::unique_ptr<Job<std::vector<PackEntry>>> reading_ = std::make_unique<Job<std::vector<PackEntry>>>();
};

}  // namespace moonbeam::editor
