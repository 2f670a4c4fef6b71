#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "core/io/document_file.hpp"
#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {

namespace {

Status format_pack(const Options& options) {
    const auto written =
        load_pack(options.level).and_then([&](const LoadedPack& loaded) -> tl::expected<void, FileError> {
            for (const FileError& warning : loaded.warnings) report_warning(warning.message());
            if (!options.output.empty()) return write_file(options.output, pack_text(loaded.pack));
            print_out(pack_text(loaded.pack));
            return {};
        });
    return written ? Status::fine : report_error(written.error().message());
}

}  // namespace

Status run_fmt(const Options& options) {
    if (kind_of_file(options.level) == FileKind::pack) return format_pack(options);
    const tl::expected<Level, Status> level = read_level_file(options.level);
    if (!level) return level.error();
    return write_level(*level, options.output);
}

}  // namespace moonbeam::cli
