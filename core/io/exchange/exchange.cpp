#include "core/io/exchange/exchange.hpp"

#include <fmt/core.h>

#include "core/io/exchange/loose_reader.hpp"
#include "core/io/exchange/ray_optics/scene.hpp"
#include "core/io/exchange/tiled/map.hpp"
#include "core/io/file_type.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Why a file of this type is not even read. Nothing for a type that may be a map or a scene.
std::optional<std::string> objection_to(FileType type) {
    if (type == FileType::unknown || is_importable(type)) return std::nullopt;
    const char* advice = "only a Tiled map or a Ray Optics scene can be imported";
    if (!is_foreign(type)) advice = "open it instead";
    if (type == FileType::tiled_tileset || type == FileType::tiled_template ||
        type == FileType::tiled_project || type == FileType::tiled_world)
        advice = "import a map that goes with it";
    return fmt::format("this is {}; {}", describe(type), advice);
}

Level read_map_or_scene(const Data& root, std::string_view source, const ImportOptions& options,
                        ImportLog& log) {
    LooseReader file(root);
    if (file.take("objs") != nullptr) {
        if (!options.walls.empty()) log.refuse(0, "this is a Ray Optics scene, which has no tile layers");
        return read_ray_optics(root, log);
    }
    if (file.take("layers") != nullptr || file.text("type") == "map")
        return read_tiled_map(root, std::filesystem::path(source).parent_path(), options, log);
    log.refuse(
        0, R"(this is neither a Tiled map, which has "layers", nor a Ray Optics scene, which has "objs")");
    return {};
}

tl::expected<Imported, FileError> import_unnamed(std::string bytes, std::string_view source,
                                                 const ImportOptions& options) {
    if (const auto objection = objection_to(type_of_bytes(bytes)))
        return tl::make_unexpected(FileError{*objection});
    constexpr double share_for_parsing = 0.3;
    constexpr double share_for_rereading = 0.4;
    ImportLog log;
    const auto level = parse_xml_or_json(std::move(bytes)).map([&](const Data& root) {
        report_progress(share_for_parsing);
        return read_map_or_scene(root, source, options, log);
    });
    if (!level) return tl::make_unexpected(level.error());
    if (log.refusal()) return tl::make_unexpected(*log.refusal());
    report_progress(1 - share_for_rereading);
    // The limits on a whole level file, such as its number of values, are known only to its reader.
    const auto reread = parse_level(level_text(*level), {});
    if (!reread) return tl::make_unexpected(FileError{reread.error().cause, 0, reread.error().object});
    Imported imported{reread->level, log.notes(), log.skipped_tile_layers()};
    if (level->objects.empty()) imported.notes.push_back({"nothing in this file became an object"});
    return imported;
}

}  // namespace

tl::expected<Imported, FileError> import_level_with(std::string bytes, std::string_view source,
                                                    const ImportOptions& options) {
    tl::expected<Imported, FileError> imported = import_unnamed(std::move(bytes), source, options);
    if (imported) {
        for (FileError& note : imported->notes) note.file = source;
    } else {
        imported.error().file = source;
    }
    return imported;
}

}  // namespace moonbeam
