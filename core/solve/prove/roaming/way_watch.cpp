#include "core/solve/prove/roaming/way_watch.hpp"

#include <map>

namespace moonbeam {
namespace {

// Whatever follows, the way will do.
constexpr WayWatch::State unwatched = 1;
constexpr std::size_t most_way_states = 2000;

// Both are tidy and end on the same house, so their filters come just before that.
bool can_grow_into(const Puzzle& puzzle, const Way& way, const Way& whole) {
    if (way.size() > whole.size()) return false;
    for (std::size_t i = 0; i + 1 < way.size(); ++i) {
        const bool is_filter = puzzle.level().objects[way[i]].facts().material == Material::filter;
        if (is_filter ? std::ranges::count(whole, way[i]) == 0 : whole[i] != way[i]) return false;
    }
    return true;
}

// A way to the house that all wins have, except for those that another pattern takes whole.
const Way* way_that_is_kept(const WantedWins& wanted, const WinPattern& pattern, ObjectIndex house) {
    for (const WinPattern& other : wanted.patterns) {
        if (!pattern.is_about_light() && other.missing_way && other.missing_way->back() == house &&
            other == WinPattern{other.missing_way})
            return &*other.missing_way;
    }
    return nullptr;
}

}  // namespace

WayWatch::WayWatch(const Puzzle& puzzle, const WantedWins& wanted, const WinPattern& pattern,
                   ObjectIndex house)
    : letters_(puzzle.level().objects.size()) {
    const ObjectList& objects = puzzle.level().objects;
    std::vector<ObjectIndex> alphabet;
    for (ObjectIndex i = 0; i < objects.size(); ++i) {
        if (!objects[i].is<Light>() && !objects[i].facts().steers_light()) continue;
        letters_[i] = alphabet.size();
        alphabet.push_back(i);
    }
    states_ = {{std::vector(alphabet.size(), hopeless), false},
               {std::vector(alphabet.size(), unwatched), true}};
    // Of houses that are alike, only one need have a given way.
    const Way* const kept =
        puzzle.twins_of(house).size() == 1 ? way_that_is_kept(wanted, pattern, house) : nullptr;
    house = name_in_routes(puzzle, house);
    const Way* const followed =
        pattern.missing_way && pattern.missing_way->back() == house ? &*pattern.missing_way : kept;

    // Each state is known by as much of its way as matters, with the house at the end.
    std::vector<Way> ways(states_.size());
    std::map<Way, State> known;
    const auto state_of = [&](Way way) {
        tidy_way(puzzle, way);
        if (followed != nullptr && !can_grow_into(puzzle, way, *followed))
            return followed == kept ? hopeless : unwatched;
        if (followed == nullptr) {
            if (pattern.rules_out({&way, 1})) return hopeless;
            way.erase(
                std::remove_if(way.begin(), way.end() - 1,
                               [&](ObjectIndex met) { return std::ranges::count(pattern.stops, met) == 0; }),
                way.end() - 1);
            std::sort(way.begin(), way.end() - 1);
            way.erase(std::unique(way.begin(), way.end()), way.end());
        }
        if (ways.size() >= most_way_states && !known.contains(way)) return unwatched;
        const auto [entry, is_new] = known.try_emplace(way, static_cast<State>(ways.size()));
        if (is_new) ways.push_back(way);
        return entry->second;
    };
    first_ = state_of({house});
    while (states_.size() < ways.size()) {
        stop_if_asked();
        const Way way = ways[states_.size()];
        Row row{{}, kept != nullptr ? way == *kept : followed == nullptr || way != *followed};
        for (const ObjectIndex object : alphabet) {
            Way longer = way;
            longer.insert(longer.end() - 1, object);
            // Only the first of a way is a light.
            const bool can_follow = followed == nullptr || objects[object].is<Light>() == (way.size() == 1);
            row.next.push_back(can_follow ? state_of(std::move(longer)) : hopeless);
        }
        states_.push_back(std::move(row));
    }
    drop_dead_ends();
}

void WayWatch::drop_dead_ends() {
    std::vector<bool> has_hope(states_.size());
    const auto hope_of = [&](State state) -> bool { return has_hope[state]; };
    for (bool more = true; std::exchange(more, false);) {
        for (std::size_t state = states_.size(); state-- > 0;) {
            if (has_hope[state]) continue;
            has_hope[state] = states_[state].may_end || std::ranges::any_of(states_[state].next, hope_of);
            more = more || has_hope[state];
        }
    }
    for (Row& row : states_) {
        for (State& next : row.next) next = has_hope[next] ? next : hopeless;
    }
}

}  // namespace moonbeam
