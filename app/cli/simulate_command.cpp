#include <fmt/core.h>

#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "core/bodies/contact_log.hpp"
#include "core/capture/bodies_recorder.hpp"
#include "core/io/capture/capture_writer.hpp"
#include "core/io/json.hpp"
#include "core/io/replay_file.hpp"
#include "core/io/to_data.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {
namespace {

/// Later ones are only counted.
constexpr std::size_t max_logged_contacts = 1'000'000;

struct LoggedTouch {
    Tick tick = 0;
    Touch touch;
};
struct ContactLog {
    std::vector<LoggedTouch> entries;
    std::size_t left_out = 0;
};

Data touch_data(const LoggedTouch& entry, const Level& level) {
    const Touch& touch = entry.touch;
    Data::Map map;
    put(map, "tick", entry.tick);
    put(map, "kind", touch.sort);
    put(map, "body", level.objects[touch.body].id);
    put(map, "other", touch.other ? to_data(level.objects[*touch.other].id) : Data{});
    put(map, "point", touch.point);
    put(map, "normal", touch.normal + Vec2{});
    put(map, "speed", touch.speed);
    put(map, "depth", touch.depth);
    return {std::move(map)};
}

void print_log_text(const ContactLog& log, const Level& level) {
    for (const LoggedTouch& entry : log.entries)
        print_line(fmt::format("tick {}: {}", entry.tick, touch_text(entry.touch, level)));
    if (log.left_out > 0) print_line(fmt::format("and {} more", count_of(log.left_out, "contact")));
}

// Runs a tick at a time, to fill the log and the capture.
tl::expected<void, Status> watch(const Options& options, Game& game, std::span<const Move> moves,
                                 ContactLog& log) {
    BodiesRecorder recorder;
    const bool records = !options.output.empty();
    if (records) recorder.record(game);
    while (game.tick() < options.ticks && !recorder.is_full()) {
        const LastingTouches before(game.bodies().last_step().touches);
        const auto due = std::ranges::equal_range(moves, game.tick(), {}, &Move::tick);
        if (const auto played = game.replay(due, game.tick() + 1); !played)
            return tl::make_unexpected(report_refusal(options, played.error()));
        for (const Touch& touch : before.news_among(game.bodies())) {
            if (log.entries.size() < max_logged_contacts) {
                log.entries.push_back({game.tick() - 1, touch});
            } else {
                ++log.left_out;
            }
        }
        if (records) recorder.record(game);
    }
    if (!records) return {};
    if (game.tick() < options.ticks)
        return tl::make_unexpected(report_error(fmt::format(
            "a capture of this level can hold {} ticks; ask for no more than that", game.tick())));
    return write_file(options.output, capture_text(std::move(recorder).finish()))
        .map_error([](const FileError& error) { return report_error(error); });
}

void print_outcome_json(const Game& game, const ContactLog* log) {
    const std::vector<double> charges = game.charges();
    Data::List houses;
    for (std::size_t i = 0; i < charges.size(); ++i) {
        const Object& house = game.level().objects[game.trace().houses[i].object];
        houses.push_back(json_object({{"id", house.id}, {"charge", charges[i]}}));
    }
    Data::Map map;
    put(map, "won", game.won_at().has_value());
    put(map, "won_at", game.won_at());
    put(map, "hash", hash_text(game.state_hash()));
    put(map, "houses", houses);
    Data::List bodies;
    for (const Object& object : game.level().objects) {
        if (object.body() == nullptr || !object.on_board()) continue;
        bodies.push_back(json_object(
            {{"id", object.id}, {"position", object.position}, {"velocity", object.body()->velocity}}));
    }
    put(map, "bodies", bodies);
    Data::List limits;
    for (const StepLimit limit : step_limits) {
        if (const Tick ticks = game.bodies().ticks_at(limit); ticks > 0)
            limits.push_back(json_object(
                {{"limit", name_of(limit)}, {"ticks", ticks}, {"message", limit_message(limit, ticks)}}));
    }
    put(map, "limits", limits);
    StreamedList contacts;
    if (log != nullptr) {
        put(map, "contacts_left_out", log->left_out);
        put(map, "contacts", Data::List{});
        contacts = {"contacts", log->entries.size(),
                    [&](std::size_t i) { return touch_data(log->entries[i], game.level()); }};
    }
    print_out(json_page(map, {"houses", "bodies", "limits"}, contacts));
}

void print_outcome_text(const Game& game) {
    if (const std::optional<Tick> tick = game.won_at()) {
        print_line(fmt::format("won at tick {}, after {:.2f} s", *tick,
                               static_cast<double>(*tick + 1) / ticks_per_second));
    } else {
        print_line(fmt::format("not won after {}", count_of(static_cast<std::size_t>(game.tick()), "tick")));
    }
    const std::vector<double> charges = game.charges();
    for (std::size_t i = 0; i < charges.size(); ++i) {
        print_line(fmt::format("  {}: {}% full", game.level().objects[game.trace().houses[i].object].id,
                               std::floor(100 * charges[i])));
    }
    for (const Object& object : game.level().objects) {
        if (object.body() == nullptr || !object.on_board()) continue;
        const Vec2 velocity = tidy(object.body()->velocity);
        print_line(fmt::format("  {}: at ({:.6g}, {:.6g}), velocity ({:.6g}, {:.6g})", object.id,
                               object.position.x, object.position.y, velocity.x, velocity.y));
    }
    for (const StepLimit limit : step_limits) {
        if (const Tick ticks = game.bodies().ticks_at(limit); ticks > 0)
            print_line("approximate: " + limit_message(limit, ticks));
    }
}

}  // namespace

Status run_simulate(const Options& options) {
    const tl::expected<Level, Status> level = read_level_file(options.level);
    if (!level) return level.error();
    Game game(*level);
    const std::vector<Move> moves = in_tick_order(moves_to_play(options, *level));
    ContactLog log;
    if (options.contacts || !options.output.empty()) {
        if (const auto watched = watch(options, game, moves, log); !watched) return watched.error();
    } else if (const auto played = game.replay(moves, options.ticks); !played) {
        return report_refusal(options, played.error());
    }
    if (is_standard_output(options.output)) return Status::fine;
    if (options.json) {
        print_outcome_json(game, options.contacts ? &log : nullptr);
    } else {
        if (options.contacts) print_log_text(log, game.level());
        print_outcome_text(game);
    }
    return Status::fine;
}

}  // namespace moonbeam::cli
