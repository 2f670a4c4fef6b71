#include "core/io/document_file.hpp"

#include <fmt/core.h>

#include "core/io/file_type.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::array<std::string_view, 5> file_kind_names{"level", "pack", "replay", "progress", "playtest"};

std::string format_name(FileKind kind) {
    return fmt::format("moonbeam-{}", file_kind_names[static_cast<std::size_t>(kind)]);
}

std::string wrong_format_cause(std::string_view format, FileKind wanted) {
    const std::string_view name = file_kind_names[static_cast<std::size_t>(wanted)];
    for (std::size_t i = 0; i < file_kind_names.size(); ++i) {
        if (format == format_name(static_cast<FileKind>(i)))
            return fmt::format("this is a Moonbeam {} file, not a Moonbeam {}", file_kind_names[i], name);
    }
    return fmt::format(R"(this is not a Moonbeam {}: "format" must be "{}")", name, format_name(wanted));
}

}  // namespace

FileKind kind_of_file(const std::filesystem::path& path) {
    switch (type_of_file(path)) {
        case FileType::pack: return FileKind::pack;
        case FileType::replay: return FileKind::replay;
        case FileType::progress: return FileKind::progress;
        case FileType::playtest: return FileKind::playtest;
        default: return FileKind::level;
    }
}

void read_format(MapReader& reader, FileKind kind) {
    std::string format;
    reader.read("format", format);
    if (format != format_name(kind)) reader.fail("format", wrong_format_cause(format, kind));
    std::int64_t version = format_version;
    reader.require("version");
    reader.read("version", version, {1, max_coordinate});
    if (version > format_version) {
        reader.fail("version", fmt::format("version {} needs a newer Moonbeam; this one reads version {}",
                                           version, format_version));
    }
}

Data::Map format_entries(FileKind kind) {
    return {{"format", to_data(format_name(kind))}, {"version", to_data(format_version)}};
}

}  // namespace moonbeam
