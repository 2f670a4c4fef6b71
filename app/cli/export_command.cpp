#include "app/cli/console.hpp"
#include "core/publish/export.hpp"

namespace moonbeam::cli {

Status run_export(const Options& options) {
    tl::expected<Playlist, FileError> list = load_playlist(options.level);
    if (!list) return report_error(list.error().message());
    Status status = Status::fine;
    // A Tiled map is for further work, so it may well hold an unfinished level.
    if (is_web_page(options.output)) {
        for (const std::string& error : errors_in(*list)) status = report_error(error, Status::no);
        for (const std::string& warning : picture_warnings(*list)) report_warning(warning);
    } else {
        for (const auto& level : list->levels) {
            if (!level) report_error(level.error().message());
        }
    }
    const auto written = export_playlist(*list, options.output, !options.no_solutions);
    if (!written) return report_error(written.error().message());
    if (status == Status::no) report_warning(options.output.string() + " was written all the same");
    return status;
}

}  // namespace moonbeam::cli
