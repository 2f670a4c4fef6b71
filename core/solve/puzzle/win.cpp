#include "core/solve/puzzle/win.hpp"

#include <functional>
#include <map>
#include <set>

#include "core/light/aiming.hpp"
#include "core/solve/puzzle/way_texts.hpp"

namespace moonbeam {
namespace {

// Gives the legs from the light to the goal, for each beam that serves one. With `each_once`, it leaves out
// those that it has given before.
template <class Visit>
void visit_useful_beams(const Trace& trace, bool each_once, const Visit& visit) {
    std::vector<bool> is_given(trace.beams.size());
    std::vector<Leg> legs;
    for (std::size_t beam = 0; beam < trace.beams.size(); ++beam) {
        const Leg& last = trace.legs_of(trace.beams[beam]).back();
        const Reception* goal =
            last.event == Event::absorb && last.object ? trace.light_on(*last.object) : nullptr;
        if (goal == nullptr || !goal->lit) continue;
        legs.clear();
        for (std::optional part = beam; part && !is_given[*part]; part = trace.beams[*part].parent) {
            const std::span<const Leg> run = trace.legs_of(trace.beams[*part]);
            legs.insert(legs.end(), run.rbegin(), run.rend());
            is_given[*part] = each_once;
        }
        std::ranges::reverse(legs);
        visit(trace.beams[beam].light, legs);
    }
}

bool is_counted_in_routes(const Puzzle& puzzle, ObjectIndex object) {
    const std::optional<std::size_t> piece = puzzle.piece_of(object);
    return piece && puzzle.pieces()[puzzle.pieces()[*piece].first_twin].twins_to_pass > 1;
}

// Gives twins that are counted the names of their sort in turn.
class TwinNames {
public:
    ObjectIndex name_of(const Puzzle& puzzle, ObjectIndex object) {
        if (!is_counted_in_routes(puzzle, object)) return object;
        const std::vector<ObjectIndex> twins = puzzle.twins_of(object);
        std::vector<ObjectIndex>& met = met_[twins.front()];
        if (std::ranges::count(met, object) == 0) met.push_back(object);
        return twins[static_cast<std::size_t>(std::ranges::find(met, object) - met.begin())];
    }

private:
    std::map<ObjectIndex, std::vector<ObjectIndex>> met_;  ///< By first twin.
};

}  // namespace

ObjectIndex name_in_routes(const Puzzle& puzzle, ObjectIndex object) {
    const std::optional<std::size_t> piece = puzzle.piece_of(object);
    if (!piece || is_counted_in_routes(puzzle, object)) return object;
    return puzzle.pieces()[puzzle.pieces()[*piece].first_twin].object;
}

void tidy_way(const Puzzle& puzzle, Way& way) {
    for (ObjectIndex& object : way) object = name_in_routes(puzzle, object);
    // Bounces within one object or between twins that go anywhere, and the order of filters, do not make
    // another idea.
    const auto is_filter = [&](ObjectIndex object) {
        return puzzle.level().objects[object].facts().material == Material::filter;
    };
    if (std::ranges::any_of(way, is_filter))
        std::sort(std::stable_partition(way.begin(), way.end() - 1, std::not_fn(is_filter)), way.end() - 1);
    way.erase(std::unique(way.begin(), way.end(),
                          [&](ObjectIndex a, ObjectIndex b) {
                              const Object& object = puzzle.level().objects[a];
                              return a == b && (!can_be_aimed(object) || goes_anywhere(object));
                          }),
              way.end());
}

Route route_of(const Puzzle& puzzle, const Trace& trace) {
    Route route;
    TwinNames names;
    visit_useful_beams(trace, /*each_once=*/false, [&](ObjectIndex light, const std::vector<Leg>& legs) {
        route.push_back({light});
        for (const Leg& leg : legs) route.back().push_back(leg.object.value_or(light));
        for (ObjectIndex& object : route.back()) object = names.name_of(puzzle, object);
        tidy_way(puzzle, route.back());
    });
    std::ranges::sort(route);
    route.erase(std::unique(route.begin(), route.end()), route.end());
    return route;
}

std::vector<Leg> useful_legs(const Trace& trace) {
    std::vector<Leg> all;
    visit_useful_beams(trace, /*each_once=*/true, [&](ObjectIndex, const std::vector<Leg>& legs) {
        all.insert(all.end(), legs.begin(), legs.end());
    });
    return all;
}

std::string route_text(const Puzzle& puzzle, const Route& route) {
    std::string text;
    for (const std::string& way : way_texts(puzzle, route)) text += (text.empty() ? "" : "; ") + way;
    return text;
}

double tightest_pixels(std::span<const Leeway> leeways) {
    double least = infinity;
    for (const Leeway& leeway : leeways) least = std::min(least, leeway.pixels);
    return least;
}

std::size_t Win::pieces() const {
    std::set<std::string_view> ids;
    for (const Move& move : moves) ids.insert(move.object);
    return ids.size();
}

Tick Win::tightest_ticks() const {
    Tick least = max_tick;
    for (const WinStep& step : steps) least = std::min(least, step.time.value_or(TimeLeeway{}).width());
    return least;
}

double Win::slack() const {
    return std::min(tightest_pixels(leeways) / least_fair_pixels,
                    static_cast<double>(tightest_ticks()) / least_fair_ticks);
}

Arrangement footprint_of(const Puzzle& puzzle, const Win& win) {
    Arrangement footprint = win.arrangement;
    for (const WinStep& step : win.steps) {
        for (std::size_t piece = 0; piece < footprint.poses.size(); ++piece) {
            if (!puzzle.is_moved(footprint, piece)) footprint.poses[piece] = step.arrangement.poses[piece];
        }
    }
    return footprint;
}

}  // namespace moonbeam
