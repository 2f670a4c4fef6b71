#pragma once

#include <cstdint>
#include <filesystem>

// The files that a save writes before it renames them. Only core/system includes this.
namespace moonbeam::native {

std::filesystem::path temporary_name(std::int64_t process, unsigned number);

/// Removes those that a kill or a power cut left in `folder`.
void remove_abandoned_temporaries(const std::filesystem::path& folder);

/// Each system's own part of that. It leaves a file that a running save holds.
void remove_unless_held(const std::filesystem::path& file);

}  // namespace moonbeam::native
