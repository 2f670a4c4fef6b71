#include "core/io/document_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::array document_types{FileType::level, FileType::pack, FileType::replay, FileType::progress,
                                    FileType::playtest};

std::string wrong_format_cause(std::string_view format, FileType wanted) {
    const auto noun = [](std::string_view name) { return name.substr(name.find('-') + 1); };
    const std::string_view needed = format_of(wanted);
    if (std::ranges::find(document_types, format, format_of) != document_types.end())
        return fmt::format("this is a Moonbeam {} file, not a Moonbeam {}", noun(format), noun(needed));
    return fmt::format(R"(this is not a Moonbeam {}: "format" must be "{}")", noun(needed), needed);
}

}  // namespace

void read_format(MapReader& reader, FileType type) {
    std::string format;
    reader.read("format", format);
    if (format != format_of(type)) reader.fail("format", wrong_format_cause(format, type));
    std::int64_t version = format_version;
    reader.read_required("version", version, {1, max_coordinate});
    if (version > format_version) {
        reader.fail("version", fmt::format("version {} needs a newer Moonbeam; this one reads version {}",
                                           version, format_version));
    }
}

Data::Map format_entries(FileType type) {
    return {{"format", to_data(format_of(type))}, {"version", to_data(format_version)}};
}

}  // namespace moonbeam
