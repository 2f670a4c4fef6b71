#include "core/io/exchange/exchange.hpp"

#include "core/io/exchange/formats.hpp"

namespace moonbeam {
namespace {

Level read_json_scene(const Data& root, Findings& findings) {
    MapReader reader(root, "a map or a scene", findings);
    if (reader.has("objs")) return read_ray_optics(root, findings);
    if (reader.has("layers")) return read_tiled_map(root, findings);
    reader.fail(
        {},
        reader.has("format")
            ? "this is a Moonbeam file already; open it instead"
            : R"(this is neither a Tiled map, which has "layers", nor a Ray Optics scene, which has "objs")");
    return {};
}

tl::expected<Imported, FileError> import_tmx(const std::string& bytes) {
    return parse_tmx(bytes).and_then([](const Data& root) -> tl::expected<Imported, FileError> {
        Findings findings;
        Level level = read_tiled_map(root, findings);
        if (findings.error) return tl::make_unexpected(*findings.error);
        return Imported{std::move(level), std::move(findings.warnings)};
    });
}

}  // namespace

tl::expected<Imported, FileError> import_level(std::string bytes, std::string_view source) {
    // Past any byte order mark, and the zeros of UTF-16.
    const std::size_t first = bytes.find_first_of("<{[/");
    std::vector<FileError> notes;
    tl::expected<Imported, FileError> imported =
        first != std::string::npos && bytes[first] == '<'
            ? import_tmx(bytes)
            : read_document(std::move(bytes), source, notes, read_json_scene).map([&](const Level& level) {
                  return Imported{level, notes};
              });
    if (imported) {
        if (const auto reread = parse_level(level_text(imported->level), {}); !reread)
            imported = tl::make_unexpected(FileError{reread.error().cause, 0, reread.error().object});
    }
    if (!imported) imported.error().file = source;
    for (std::size_t i = 0; imported && i < imported->notes.size(); ++i) imported->notes[i].file = source;
    return imported;
}

std::string tmj_text(const Level& level) {
    return json_page(tiled_map_of(level), {"layers", "properties"});
}

}  // namespace moonbeam
