#pragma once

#include "core/play/records/sitting.hpp"
#include "core/system/file_error.hpp"

// A playtest file has one JSON record a line. It only ever grows, so a game that is killed loses no more than
// its last line.
namespace moonbeam {

inline constexpr std::string_view sitting_file_ending = ".jsonl";

struct LoadedSittings {
    std::vector<Sitting> sittings;  ///< More than one only where files have been joined.
    std::vector<FileError> warnings;
};

tl::expected<LoadedSittings, FileError> parse_sittings(std::string bytes, std::string_view source);

/// The level as players get it, and without its pictures, whose paths would tell of the player's folders.
std::shared_ptr<const Edition> edition_of(const Level& level, std::string id, std::string title);

// Each of these gives one whole line.
std::string sitting_line(std::string_view sitting, std::string_view game);
std::string tester_line(std::string_view name);
std::string edition_line(const Edition& edition);
std::string start_line(std::string_view play, const Edition& edition,
                       const std::optional<std::string>& folder);
/// `news` has only the moves and the hints that the play's earlier lines lack.
std::string progress_line(const Play& news);
/// One that `is_moved` takes the place of the play's latest note.
std::string note_line(std::string_view play, const PinnedNote& note, bool is_moved = false);
std::string rating_line(std::string_view play, std::int64_t rating);

}  // namespace moonbeam
