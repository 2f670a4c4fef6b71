#include "app/cli/console.hpp"
#include "app/desktop/desktop.hpp"
#include "core/io/file_type.hpp"
#include "core/io/replay_file.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/report/gather.hpp"
#include "core/system/files.hpp"
#include "core/system/process.hpp"
#include "levels/campaign.hpp"

namespace moonbeam::cli {
namespace {

// The user may have double-clicked the program, or dropped a file on it.
Status refuse_to_open_window(const std::string& why) {
    show_error_without_console(why);
    return report_error(why);
}

Status window_status(const tl::expected<void, std::string>& ran) {
    if (ran) return Status::fine;
    refuse_to_open_window(ran.error());
    return report_error(
        "these commands work without a window: trace, check, fmt, render, simulate, collide, solve, audit "
        "(see "
        "--help)");
}

tl::expected<void, FileError> try_reading(const std::filesystem::path& path, bool is_alone) {
    const auto ignore = [](const auto&) {};
    const FileType type = type_of_file(path);
    if (is_importable(type)) return {};        // The editor imports it, and shows what that leaves out.
    if (type == FileType::capture) return {};  // The editor names a bad line, and shows what comes before it.
    if (type == FileType::zip) return {};      // The editor unpacks it.
    if (type == FileType::pack) return load_pack(path).map(ignore);
    if (type == FileType::replay && is_alone) return load_replay(path).map(ignore);
    if (holds_plays(path)) return {};  // The editor names those that it skips.
    return load_level(path).map(ignore);
}

}  // namespace

Status run_editor(const Options& options) {
    // Read first, so that a mistyped name or command fails here and not in a window.
    for (const std::filesystem::path& path : options.paths) {
        if (is_standard_input(path))
            return report_error("the editor opens files, not standard input; save it to a file first");
        if (const auto read = try_reading(path, options.paths.size() == 1); !read) {
            const Status status = refuse_to_open_window(read.error().message());
            if (!path.has_extension()) report_error("if you meant a command, \"moonbeam --help\" lists them");
            return status;
        }
    }
    return window_status(desktop::run_editor_window(options.paths));
}

Status run_play(const Options& options) {
    if (options.level.empty()) return window_status(desktop::run_game_window(campaign()));
    tl::expected<Playlist, FileError> list = load_playlist(options.level, options.archive);
    if (!list) return refuse_to_open_window(list.error().message());
    for (const auto& level : list->levels) {
        if (!level) report_error(level.error());
    }
    read_pictures(*list);
    return window_status(desktop::run_game_window({*list}));
}

Status run_lab(const Options& options) {
    return window_status(desktop::run_editor_window({}, options.scene - 1));
}

}  // namespace moonbeam::cli
