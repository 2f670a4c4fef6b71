#include <fmt/core.h>

#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "core/check/overlaps.hpp"
#include "core/check/problem.hpp"
#include "core/io/json.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam::cli {
namespace {

void print_overlaps_json(const Level& level, const Overlaps& overlaps) {
    Data::List contacts;
    Data::List invalid;
    for (const Overlaps::Pair& pair : overlaps.pairs) {
        Data::Map map;
        put(map, "a", level.objects[pair.first].id);
        put(map, "b", level.objects[pair.second].id);
        put(map, "depth", pair.separation.depth);
        put(map, "normal", pair.separation.normal);
        contacts.push_back({std::move(map)});
    }
    for (const Overlaps::Invalid& shape : overlaps.invalid) {
        Data::Map map;
        put(map, "object", level.objects[shape.object].id);
        put(map, "message", describe(shape.fault.cause));
        put(map, "at", shape.fault.where);
        invalid.push_back({std::move(map)});
    }
    print_out(json_page({{"contacts", {std::move(contacts)}}, {"invalid", {std::move(invalid)}}},
                        {"contacts", "invalid"}));
}

}  // namespace

Status run_collide(const Options& options) {
    const tl::expected<Game, Status> game = read_game_at_tick(options);
    if (!game) return game.error();
    const Level& level = game->level();
    const std::optional<Overlaps> overlaps = find_overlaps(level);
    if (!overlaps)
        return report_error(fmt::format("{}: more than the limit of {} pairs of shapes lie close together",
                                        options.level.string(), max_overlap_looks));
    for (const Overlaps::Invalid& shape : overlaps->invalid)
        report_error(fmt::format("{}: object \"{}\": the polygon {} at {}, so it gets no verdict",
                                 options.level.string(), level.objects[shape.object].id,
                                 describe(shape.fault.cause), place_text(shape.fault.where)));
    if (options.json) {
        print_overlaps_json(level, *overlaps);
    } else {
        for (const Overlaps::Pair& pair : overlaps->pairs) {
            const Vec2 move = tidy(pair.separation.normal * pair.separation.depth);
            print_line(fmt::format("{} and {} overlap by {:.6g}: move the second by ({:.6g}, {:.6g})",
                                   level.objects[pair.first].id, level.objects[pair.second].id,
                                   pair.separation.depth, move.x, move.y));
        }
        print_line(count_of(overlaps->pairs.size(), "contact"));
    }
    return overlaps->invalid.empty() ? Status::fine : Status::no;
}

}  // namespace moonbeam::cli
