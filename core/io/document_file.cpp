#include "core/io/document_file.hpp"

#include <fmt/core.h>

#include "core/io/files.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::array<std::string_view, 4> file_kind_names{"level", "pack", "replay", "progress"};

std::string format_name(FileKind kind) {
    return fmt::format("moonbeam-{}", file_kind_names[static_cast<std::size_t>(kind)]);
}

}  // namespace

FileKind kind_of_file(const std::filesystem::path& path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
        return FileKind::level;  // A pipe can be read only once.
    const std::string text = read_file(path).and_then(decode_text).value_or("");
    for (const FileKind kind : {FileKind::pack, FileKind::replay, FileKind::progress}) {
        // Looking for the name first spares a large level from being parsed twice.
        if (text.find(format_name(kind)) == std::string::npos) continue;
        const auto json = parse_json(text);
        const auto* map = json ? json->root.as<Data::Map>() : nullptr;
        const Data* format = map != nullptr ? find_entry(*map, "format") : nullptr;
        if (format != nullptr && *format == to_data(format_name(kind))) return kind;
    }
    return FileKind::level;
}

void read_format(MapReader& reader, FileKind kind) {
    std::string format;
    reader.read("format", format);
    if (format != format_name(kind)) {
        reader.fail("format",
                    fmt::format(R"(this is not a Moonbeam {}: "format" must be "{}")",
                                file_kind_names[static_cast<std::size_t>(kind)], format_name(kind)));
    }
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
