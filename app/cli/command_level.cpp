#include "app/cli/command_level.hpp"

#include <fmt/core.h>

#include "app/cli/console.hpp"
#include "core/io/level_file.hpp"
#include "core/io/picture_folder.hpp"
#include "core/level/scenery.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {

Status report_refusal(const Options& options, const Refusal& refusal) {
    return report_error(fmt::format("{}: the stored solution is not legal at tick {}: {}",
                                    options.level.string(), refusal.tick, refusal.message()),
                        Status::no);
}

tl::expected<Level, Status> read_level_file(const std::filesystem::path& path) {
    tl::expected<LoadedLevel, FileError> loaded = load_level(path);
    if (!loaded) return tl::make_unexpected(report_error(loaded.error()));
    report_warnings(loaded->warnings);
    return std::move(loaded->level);
}

tl::expected<Game, Status> game_at_tick(const Options& options, const Level& level, Tick tick) {
    std::vector<Move> moves = moves_to_play(options, level);
    Game game(level);
    const auto played = game.replay(moves, tick).and_then([&] {
        std::erase_if(moves, [&](const Move& move) { return move.tick != tick; });
        return game.make(moves);
    });
    if (!played) return tl::make_unexpected(report_refusal(options, played.error()));
    return game;
}

tl::expected<Game, Status> read_game_at_tick(const Options& options) {
    return read_level_file(options.level).and_then([&](const Level& level) {
        return game_at_tick(options, level, options.tick.value_or(0));
    });
}

std::vector<Move> moves_to_play(const Options& options, const Level& level) {
    if (!options.solved) return {};
    if (level.solution.empty()) report_warning(options.level.string() + ": the level has no stored solution");
    return level.solution;
}

Status write_level(const Level& level, const std::filesystem::path& path) {
    if (path.empty()) {
        print_document(level_text(level));
        return Status::fine;
    }
    const auto saved = save_level(level, path);
    return saved ? Status::fine : report_error(saved.error());
}

void tell(const Options& options, std::string_view line) {
    if (is_standard_output(options.output)) return print_aside(line);
    print_line(line);
}

bool changes_folder(const Options& options) {
    std::error_code error;
    if (options.output.empty() || is_standard_output(options.output) ||
        std::filesystem::is_other(options.output, error))
        return false;
    const auto folder_of = [&](const std::filesystem::path& file) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(file, error), error).parent_path();
    };
    return folder_of(options.level) != folder_of(options.output);
}

Level moved_to_output(Level level, const Options& options) {
    if (!changes_folder(options)) return level;
    const PictureFolder from(options.level);
    const PictureFolder to(options.output);
    change_pictures(level, [&](std::string& path) {
        if (std::filesystem::path(path).is_absolute()) return;
        from.make_absolute(path);
        to.make_relative(path);
    });
    return level;
}

}  // namespace moonbeam::cli
