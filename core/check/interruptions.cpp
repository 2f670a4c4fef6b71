#include "core/check/interruptions.hpp"

#include <fmt/core.h>

#include "core/check/dark_house.hpp"
#include "core/game/work.hpp"

namespace moonbeam {
namespace {

// The spells of light on one house.
struct Spells {
    ObjectIndex house = 0;
    Tick needed = 0;
    Tick present = 0;
    Tick longest = 0;
    Tick longest_ended_at = 0;
    std::string why_it_ended;

    bool fills() const { return present >= needed; }
};

// True if that took an explanation, which costs about as much as a tick.
bool count_tick(Spells& spells, const Game& game, bool lit) {
    if (spells.fills()) return false;
    const bool ends_longest = !lit && spells.present > spells.longest;
    if (ends_longest) {
        spells.longest = spells.present;
        spells.longest_ended_at = game.tick();
        spells.why_it_ended = why_dark(game.scene(), game.trace(), spells.house).value_or(DarkReason{}).text;
    }
    spells.present = lit ? spells.present + 1 : 0;
    return ends_longest;
}

std::string spells_text(const Spells& spells, Tick watched) {
    const auto seconds = [](Tick ticks) { return static_cast<double>(ticks) / ticks_per_second; };
    return fmt::format(
        "It needs {:.2f} s of unbroken light. The longest in the first {:.0f} s lasts {:.2f} s, and ends at "
        "tick "
        "{}. {}",
        seconds(spells.needed), seconds(watched), seconds(spells.longest), spells.longest_ended_at,
        spells.why_it_ended);
}

}  // namespace

std::vector<Interruption> find_interruptions(const Level& level) {
    if (is_sandbox(level)) return {};
    Game game(level);
    std::vector<Spells> houses;
    Tick end = patience;
    for (const Reception& house : game.trace().houses) {
        houses.push_back({house.object, ticks_to_fill(std::get<House>(level.objects[house.object].kind))});
        end = std::max(end, houses.back().needed + patience);
    }
    const TickCost cost(level);
    std::size_t work = 0;
    for (; game.tick() < end && !std::ranges::all_of(houses, &Spells::fills); game.run()) {
        work += cost.of(game);
        for (std::size_t i = 0; i < houses.size(); ++i) {
            if (count_tick(houses[i], game, game.trace().houses[i].lit)) work += cost.of(game);
            if (work > most_watching_work) return {};
        }
        if (game.at_rest()) break;
    }
    std::vector<Interruption> found;
    for (const Spells& spells : houses) {
        const bool lit_for_good = spells.present > 0 && game.at_rest();
        if (!spells.fills() && !lit_for_good && spells.longest > 0 && spells.longest >= spells.present)
            found.push_back({spells.house, spells_text(spells, end)});
    }
    return found;
}

}  // namespace moonbeam
