#include <fmt/core.h>
#include <fmt/format.h>

#include <utility>

#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "core/check/overlaps.hpp"
#include "core/check/problem.hpp"
#include "core/io/json.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam::cli {
namespace {

std::vector<std::string> lit_house_ids(const Level& level, const Trace& trace) {
    std::vector<std::string> ids;
    for (const Reception& house : trace.houses) {
        if (house.lit) ids.push_back(level.objects[house.object].id);
    }
    return ids;
}

Data segment_data(const Level& level, const Beam& beam, const Leg& leg) {
    Data::Map map;
    put(map, "light", level.objects[beam.light].id);
    put(map, "from", leg.from);
    put(map, "to", leg.to);
    put(map, "object", leg.object ? to_data(level.objects[*leg.object].id) : Data{});
    put(map, "event", name_of(leg.event));
    put(map, "color", leg.color);
    put(map, "normal", leg.normal);
    put(map, "angle_in", leg.heading_in());
    put(map, "angle_out", leg.heading_out());
    return {std::move(map)};
}

// Written as it goes: a million segments need not be held twice.
void print_trace_json(const Level& level, const Trace& trace) {
    print_out("{\n  \"segments\": [");
    std::string_view separator = "\n    ";
    for (const Beam& beam : trace.beams) {
        for (const Leg& leg : trace.legs_of(beam)) {
            print_out(std::exchange(separator, ",\n    "));
            print_out(json_text(segment_data(level, beam, leg)));
        }
    }
    print_out("\n  ],\n  \"lit\": " + json_text(to_data(lit_house_ids(level, trace))) + "\n}\n");
}

void print_trace_table(const Level& level, const Trace& trace) {
    const auto place = [](Vec2 point) {
        return fmt::format("({:.6g}, {:.6g})", tidy(point.x), tidy(point.y));
    };
    for (const Beam& beam : trace.beams) {
        const std::span<const Leg> legs = trace.legs_of(beam);
        print_line(fmt::format("{}: {} {} from {}", level.objects[beam.light].id, name_of(legs[0].color),
                               beam.parent ? "branch" : "beam", place(legs[0].from)));
        for (const Leg& leg : legs) {
            print_line(fmt::format("  {:>7.2f}° to {:<22} {}{}", leg.heading_in(), place(leg.to),
                                   name_of(leg.event),
                                   leg.object ? " at " + level.objects[*leg.object].id : ""));
        }
    }
    const std::vector<std::string> lit = lit_house_ids(level, trace);
    print_line(fmt::format("{} of {} lit{}{}", lit.size(), count_of(trace.houses.size(), "house"),
                           lit.empty() ? "" : ": ", fmt::join(lit, ", ")));
}

void print_overlaps_json(const Level& level, const Overlaps& overlaps) {
    const Data contacts = json_list(overlaps.pairs, [&](const Overlaps::Pair& pair) {
        return json_object({{"a", level.objects[pair.first].id},
                            {"b", level.objects[pair.second].id},
                            {"depth", pair.separation.depth},
                            {"normal", pair.separation.normal}});
    });
    const Data invalid = json_list(overlaps.invalid, [&](const Overlaps::Invalid& shape) {
        return json_object({{"object", level.objects[shape.object].id},
                            {"message", describe(shape.fault.cause)},
                            {"at", shape.fault.where}});
    });
    print_out(json_page({{"contacts", contacts}, {"invalid", invalid}}, {"contacts", "invalid"}));
}

}  // namespace

Status run_trace(const Options& options) {
    const tl::expected<Game, Status> game = read_game_at_tick(options);
    if (!game) return game.error();
    const Trace trace = trace_light(game->scene(), {.bounces_per_light = options.max_bounces});
    if (options.json) {
        print_trace_json(game->level(), trace);
    } else {
        print_trace_table(game->level(), trace);
    }
    return Status::fine;
}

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
