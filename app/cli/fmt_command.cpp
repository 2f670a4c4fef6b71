#include "app/cli/console.hpp"
#include "core/io/level_file.hpp"

namespace moonbeam::cli {

Status run_fmt(const Options& options) {
    const tl::expected<Level, Status> level = read_level_file(options.level);
    if (!level) return level.error();
    if (options.output.empty()) {
        print_out(level_text(*level));
        return Status::fine;
    }
    const auto saved = save_level(*level, options.output);
    return saved ? Status::fine : report_error(saved.error().message());
}

}  // namespace moonbeam::cli
