#pragma once

#include <filesystem>
#include <span>

#include "core/check/problem.hpp"
#include "core/game/still.hpp"

namespace moonbeam::editor {

/// What the checks say of a level, in as few words as fit on a card.
struct CheckSummary {
    std::optional<Severity> severity;  ///< Nothing if the stored solution wins and nothing is wrong.
    std::string status;
    std::string details;
};

/// `problems` has the worst first.
CheckSummary summary_of_checks(const Level& level, std::span<const Problem> problems);

/// One level of a pack as it is on disk. It is read and then checked in the background.
struct PackEntry {
    enum class Stage : std::uint8_t { unread, unchecked, done };

    std::filesystem::path path;
    std::filesystem::file_time_type read_at;
    /// Tells the entries apart, and stays the same while others come and go.
    std::size_t key = 0;
    Stage stage = Stage::unread;
    std::optional<Level> level;
    Still thumbnail;
    std::optional<Severity> severity;
    std::string status = "reading…";
    std::string details;
};

/// Takes the entry to its next stage.
void advance(PackEntry& entry);

}  // namespace moonbeam::editor
