#include <fmt/core.h>

#include "app/cli/console.hpp"
#include "core/game/game.hpp"
#include "core/io/json.hpp"
#include "core/io/replay_file.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam::cli {
namespace {

void print_outcome_json(const Game& game) {
    const std::vector<double> charges = game.charges();
    Data::List houses;
    for (std::size_t i = 0; i < charges.size(); ++i) {
        Data::Map house;
        put(house, "id", game.level().objects[game.trace().houses[i].object].id);
        put(house, "charge", charges[i]);
        houses.push_back({std::move(house)});
    }
    Data::Map map;
    put(map, "won", game.won_at().has_value());
    put(map, "won_at", game.won_at());
    put(map, "hash", hash_text(game.state_hash()));
    put(map, "houses", houses);
    Data::List bodies;
    for (const Object& object : game.level().objects) {
        if (object.body() == nullptr || !object.on_board()) continue;
        bodies.push_back({Data::Map{{"id", to_data(object.id)},
                                    {"position", to_data(object.position)},
                                    {"velocity", to_data(object.body()->velocity)}}});
    }
    put(map, "bodies", bodies);
    Data::List limits;
    for (const StepLimit limit : step_limits) {
        if (game.bodies().ticks_at(limit) == 0) continue;
        Data::Map met;
        put(met, "limit", std::string(name_of(limit)));
        put(met, "ticks", game.bodies().ticks_at(limit));
        put(met, "message", limit_message(limit, game.bodies().ticks_at(limit)));
        limits.push_back({std::move(met)});
    }
    put(map, "limits", limits);
    print_out(json_page(map, {"houses", "bodies", "limits"}));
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
    if (const auto played = game.replay(moves_to_play(options, *level), options.ticks); !played) {
        return report_refusal(options, played.error());
    }
    if (options.json) {
        print_outcome_json(game);
    } else {
        print_outcome_text(game);
    }
    return Status::fine;
}

}  // namespace moonbeam::cli
