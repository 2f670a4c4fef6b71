#include "app/cli/console.hpp"
#include "editor/model/storage/export.hpp"

namespace moonbeam::cli {

Status run_export(const Options& options) {
    const tl::expected<editor::Playlist, FileError> list = editor::load_playlist(options.level);
    if (!list) return report_error(list.error().message());
    Status status = Status::fine;
    for (const auto& level : list->levels) {
        if (!level) status = report_error("left out " + level.error().message(), Status::no);
    }
    const auto written = editor::export_playlist(*list, options.output, !options.no_solutions);
    return written ? status : report_error(written.error().message());
}

}  // namespace moonbeam::cli
