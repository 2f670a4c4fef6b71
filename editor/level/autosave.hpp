#pragma once

#include <ctime>
#include <map>

#include "core/level/level.hpp"
#include "core/system/folder_lock.hpp"
#include "editor/level/tab.hpp"
#include "editor/shell/file_door.hpp"

namespace moonbeam::editor {

/// Unsaved work, and the file that it was made from.
struct Draft {
    Level level;
    std::filesystem::path origin;  ///< Empty for an untitled level.
    std::size_t origin_hash = 0;
    std::optional<std::time_t> written_at;  ///< Known once it is read again.
};

tl::expected<void, FileError> write_draft(const Draft& draft, const std::filesystem::path& file);

/// Keeps drafts in a folder of this editor's own, which it holds locked. The system drops the lock when a
/// process ends in any way, so a folder that can be locked belongs to an editor that is gone.
class Recovery {
public:
    struct Abandoned {
        std::vector<Draft> drafts;  ///< The newest first.
        std::vector<FileError> unreadable;
    };

    explicit Recovery(std::filesystem::path root) : root_(std::move(root)) {}
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;
    /// Drafts that are still there stay for the next editor.
    ~Recovery();

    /// Where this tab's draft goes. It makes and locks the folder if need be.
    std::filesystem::path file_for(std::uint64_t tab);
    void forget(std::uint64_t tab);

    /// Locks what other editors have left, so that only this one offers it.
    Abandoned claim_abandoned();
    /// Deletes the drafts that `claim_abandoned` returned. Unreadable ones are set aside instead. `step` is
    /// null once they are recovered, when there is nothing to undo.
    void discard_abandoned(FileStep* step);
    void release_abandoned() { claimed_.clear(); }

private:
    std::filesystem::path root_;
    std::filesystem::path folder_;
    FolderLock lock_;
    std::map<std::filesystem::path, FolderLock> claimed_;
};

/// Keeps a draft of each unsaved tab, writing one at a time in the background.
class Autosave {
public:
    using Tabs = std::span<Tab* const>;
    /// Why a draft could not be written.
    using Failure = std::optional<std::string>;

    explicit Autosave(std::filesystem::path folder) : recovery_(std::move(folder)) {}

    Failure update(Tabs tabs, double now, Grace grace);
    /// Returns once every draft is on the disk.
    Failure keep_all_now(Tabs tabs);
    void forget(std::uint64_t tab);

    Recovery& recovery() { return recovery_; }

private:
    struct Kept {
        std::uint64_t revision = 0;  ///< As `draft_revision` counts. 0 until a draft is on the disk.
        double not_before = 0;
    };

    Failure take_result(double now, Grace grace);

    Recovery recovery_;
    std::map<std::uint64_t, Kept> kept_;
    Job<tl::expected<void, FileError>> writing_;
    std::uint64_t writing_tab_ = 0;
    std::uint64_t writing_revision_ = 0;
};

}  // namespace moonbeam::editor
