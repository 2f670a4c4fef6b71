#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "core/io/document_file.hpp"
#include "core/io/exchange/exchange.hpp"
#include "core/io/look_file.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {

Status run_import(const Options& options) {
    const auto imported = read_file(options.level).and_then([&](std::string&& bytes) {
        return import_level_with(std::move(bytes), options.level.string(), {options.walls});
    });
    if (!imported) return report_error(imported.error().message());
    for (const FileError& note : imported->notes) report_warning(note.message());
    if (imported->level.objects.empty())
        return report_error(options.level.string() + ": the level would be empty, so it was not written",
                            Status::no);
    return write_level(as_written_to(as_read_from(imported->level, options.level), options.output),
                       options.output);
}

Status run_schema(const Options& /*options*/) {
    print_out(schema_text());
    return Status::fine;
}

}  // namespace moonbeam::cli
