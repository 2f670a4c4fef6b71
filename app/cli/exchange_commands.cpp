#include "app/cli/console.hpp"
#include "core/io/exchange/exchange.hpp"
#include "core/io/exchange/schema.hpp"
#include "core/io/files.hpp"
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

Status run_import(const Options& options) {
    const auto imported = read_file(options.level).and_then([&](std::string&& bytes) {
        return import_level(std::move(bytes), options.level.string());
    });
    if (!imported) return report_error(imported.error().message());
    for (const FileError& note : imported->notes) report_warning(note.message());
    return write_level(imported->level, options.output);
}

Status run_schema(const Options& /*options*/) {
    print_out(schema_text());
    return Status::fine;
}

}  // namespace moonbeam::cli
