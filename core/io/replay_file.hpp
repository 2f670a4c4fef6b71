#pragma once

#include <filesystem>

#include "core/game/replay.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

tl::expected<Replay, FileError> parse_replay(std::string bytes, std::string_view source);
tl::expected<Replay, FileError> load_replay(const std::filesystem::path& path);
std::string replay_text(const Replay& replay);

/// 16 hexadecimal digits.
std::string hash_text(std::uint64_t hash);

}  // namespace moonbeam
