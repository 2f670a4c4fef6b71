#pragma once

#include "editor/document/edits/indices.hpp"

// Keeping the stored solution alive through an edit, and saying why where that cannot be done.
namespace moonbeam::editor {

/// A sentence on the first move of the stored solution that its piece's rights rule out. It plays nothing.
std::optional<std::string> rights_fault_in_solution(const Level& level);
/// A sentence on why the stored solution does not win. Nothing if it wins, or if that cannot be told.
std::optional<std::string> fault_in_solution(const Level& level);
/// A sentence or more on why a level does not win as it stands. Empty if no one object is to blame.
std::string why_not_won(const Level& level);

/// The objects whose rights differ between two levels that list the same objects.
Indices with_other_rights(const Level& before, const Level& after);
/// `after`, with a solution that suits the new rights. A piece that now starts in the tray is put down where
/// it stood. If that does not win, the nearest legal poses are tried, and then doing without those pieces.
Level with_solution_kept(const Level& before, const Level& after);

}  // namespace moonbeam::editor
