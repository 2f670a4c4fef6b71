#include "app/cli/console.hpp"
#include "app/desktop/desktop.hpp"
#include "core/io/level_file.hpp"

namespace moonbeam::cli {

Status run_editor(const Options& options) {
    // Read first, so that a mistyped name or command fails here and not in a window.
    for (const std::filesystem::path& path : options.paths) {
        if (const auto loaded = load_level(path); !loaded) {
            const Status status = report_error(loaded.error().message());
            if (!path.has_extension()) report_error("if you meant a command, \"moonbeam --help\" lists them");
            return status;
        }
    }
    const tl::expected<void, std::string> ran = desktop::run_editor_window(options.paths);
    if (ran) return Status::fine;
    report_error(ran.error());
    return report_error(
        "these commands work without a window: trace, check, fmt, render, simulate (see --help)");
}

}  // namespace moonbeam::cli
