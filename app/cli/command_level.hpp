#pragma once

#include "app/cli/commands.hpp"
#include "core/game/game.hpp"

// Reading, playing and writing the level that a command is given. Each reports its own failure.
namespace moonbeam::cli {

Status report_refusal(const Options& options, const Refusal& refusal);

/// Reports the file's warnings or its error on standard error.
tl::expected<Level, Status> read_level_file(const std::filesystem::path& path);

/// The game at `tick`, with the stored solution's moves up to then if `--solved` is given.
tl::expected<Game, Status> game_at_tick(const Options& options, const Level& level, Tick tick);
/// The same for the level's file, at `--tick` or else at tick 0.
tl::expected<Game, Status> read_game_at_tick(const Options& options);

/// The stored solution if `--solved` is given, with a warning if there is none.
std::vector<Move> moves_to_play(const Options& options, const Level& level);

/// Without a path, to standard output.
Status write_level(const Level& level, const std::filesystem::path& path);

/// A line about the output, on standard error if the output itself takes standard output.
void tell(const Options& options, std::string_view line);

/// Whether the output is a file in another folder than the input, where the same paths would lead elsewhere.
bool changes_folder(const Options& options);
/// A level whose pictures are named from the input's folder, with them named from the output's.
Level moved_to_output(Level level, const Options& options);

}  // namespace moonbeam::cli
