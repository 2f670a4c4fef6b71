#include "app/cli/console.hpp"
#include "app/cli/embedded_pictures.hpp"
#include "core/publish/export.hpp"

namespace moonbeam::cli {
namespace {

// A Tiled map is for further work, so it may well hold an unfinished level.
Status run_map_export(const Options& options, const Playlist& list) {
    for (const auto& level : list.levels) {
        if (!level) report_error(level.error().message());
    }
    const auto written = export_map(list, options.output, !options.no_solutions);
    return written ? Status::fine : report_error(written.error().message());
}

Status run_page_export(const Options& options, const Playlist& list) {
    if (refuses_outside_pictures(options, list)) return Status::bad_input;
    const tl::expected<PagePictures, FileError> pictures = page_pictures(list);
    if (!pictures) return report_error(pictures.error().message());
    Status status = Status::fine;
    for (const std::string& error : errors_in(list)) status = report_error(error, Status::no);
    for (const FileError& warning : pictures->warnings) report_warning(warning.message());
    const auto written = export_page(list, *pictures, options.output, !options.no_solutions);
    if (!written) return report_error(written.error().message());
    for (const PagePictures::Held& picture : pictures->held) tell_of_embedded(options, picture.listed);
    if (status == Status::no) report_warning(options.output.string() + " was written all the same");
    return status;
}

}  // namespace

Status run_export(const Options& options) {
    const tl::expected<Playlist, FileError> list = load_playlist(options.level, options.archive);
    if (!list) return report_error(list.error().message());
    return is_web_page(options.output) ? run_page_export(options, *list) : run_map_export(options, *list);
}

}  // namespace moonbeam::cli
