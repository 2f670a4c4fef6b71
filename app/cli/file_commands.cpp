#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "core/io/document_file.hpp"
#include "core/io/exchange/exchange.hpp"
#include "core/io/file_type.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/picture_folder.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {
namespace {

Pack pack_for_output(Pack pack, const Options& options) {
    if (!changes_folder(options)) return pack;
    std::error_code error;
    const std::filesystem::path from = std::filesystem::absolute(options.level, error);
    const std::filesystem::path to =
        std::filesystem::weakly_canonical(std::filesystem::absolute(options.output, error), error);
    for (std::string& entry : pack.levels) {
        if (std::filesystem::path(entry).is_relative()) entry = entry_in_pack(to, path_in_pack(from, entry));
    }
    Level holder;
    holder.prefabs = std::move(pack.prefabs);
    pack.prefabs = moved_to_output(holder, options).prefabs;
    return pack;
}

Status format_pack(const Options& options) {
    const auto written =
        load_pack(options.level).and_then([&](const LoadedPack& loaded) -> tl::expected<void, FileError> {
            report_warnings(loaded.warnings);
            const std::string text = pack_text(pack_for_output(loaded.pack, options));
            if (!options.output.empty()) return write_file(options.output, text);
            print_document(text);
            return {};
        });
    return written ? Status::fine : report_error(written.error());
}

}  // namespace

Status run_fmt(const Options& options) {
    if (type_of_file(options.level) == FileType::pack) return format_pack(options);
    const tl::expected<Level, Status> level = read_level_file(options.level);
    if (!level) return level.error();
    return write_level(moved_to_output(*level, options), options.output);
}

Status run_import(const Options& options) {
    const auto imported = read_file(options.level).and_then([&](std::string&& bytes) {
        return import_level_with(std::move(bytes), options.level.string(), {options.walls});
    });
    if (!imported) return report_error(imported.error());
    report_warnings(imported->notes);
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
