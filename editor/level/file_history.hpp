#pragma once

#include <map>

#include "editor/level/tab.hpp"
#include "editor/shell/file_door.hpp"

namespace moonbeam::editor {

/// The steps that have gone through the door, for as long as the editor runs. Each can be undone on its own.
class FileHistory {
public:
    using Tabs = std::span<Tab* const>;

    struct Entry {
        FileStep step;
        bool is_undone = false;
        /// The edits of open levels that belong to it: by the tab's number, the revision of that edit.
        std::map<std::uint64_t, std::uint64_t> edits;
    };

    explicit FileHistory(FileDoor door) : door_(std::move(door)) {}

    /// Takes in what has gone through the door.
    void follow(Tabs tabs);
    /// The same, and gives the newest of that to add to. Null if no file has changed.
    Entry* follow_own_step(Tabs tabs);

    /// The oldest first.
    const std::vector<Entry>& entries() const { return entries_; }
    std::optional<std::size_t> last_done() const;
    /// The entry whose turn it is when Undo or Redo is pressed in this tab, before any edit of the tab's own.
    std::optional<std::size_t> next_to_undo(const Tab& tab) const;
    std::optional<std::size_t> next_to_redo(const Tab& tab) const;
    /// Undo and Redo pass over it from now on.
    void pass_over(std::size_t index);

    /// Undoes or redoes it.
    FileStep::Result turn(std::size_t index, Tabs tabs);

private:
    /// When an entry was last done or undone: where each open level's history stood then.
    struct Turn {
        std::size_t entry = 0;
        std::map<std::uint64_t, Document::Place> places;
    };

    void note_turn(std::size_t index, Tabs tabs);

    FileDoor door_;
    std::vector<Entry> entries_;
    std::vector<Turn> turns_;  ///< The latest last.
};

}  // namespace moonbeam::editor
