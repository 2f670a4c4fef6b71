#include "core/solve/prove/chains/chain.hpp"

namespace moonbeam::chains {

std::span<const Link> Chain::last_way() const {
    std::size_t first = links.size() - 1;
    while (links[first].from().role != Station::Role::beam) --first;
    return std::span(links).subspan(first);
}

Route Chain::route(const Survey& survey) const {
    Route route;
    for (std::size_t next = 0, goal = first_goal; next < links.size(); ++goal) {
        // Light that serves a checkpoint is in no route.
        const ObjectIndex served = survey.needed()[goal % survey.needed().size()]->object;
        bool counts = survey.puzzle.level().objects[served].facts().goal == GoalRole::fill;
        Way way{links[next].from().object};
        do {
            counts = counts && !links[next].is_echo;
            way.push_back(links[next++].to().object);
        } while (next < links.size() && links[next].from().role != Station::Role::beam);
        tidy_way(survey.puzzle, way);
        if (counts) route.push_back(std::move(way));
    }
    return route;
}

std::size_t Chain::moves_in(const WinPattern& pattern, const Survey& survey) const {
    return static_cast<std::size_t>(std::ranges::count_if(pattern.counted, [&](std::size_t piece) {
        return (moved & only(piece)) != 0 || !survey.boxes.holds_start(piece, box.pieces[piece]);
    }));
}

bool Chain::keep(std::size_t piece, const Survey& survey) {
    if ((kept & only(piece)) != 0) return true;
    kept |= only(piece);
    disturb(piece);
    const std::vector<Freedom>& freedoms = survey.puzzle.freedoms_of(piece);
    for (std::size_t i = 0; i < freedoms.size(); ++i) {
        if (freedoms[i].way == Freedom::Way::angle && box.pieces[piece].keeps_angle) continue;
        const std::optional<double> start =
            survey.boxes.start_among(freedoms[i], box.pieces[piece].values[i]);
        if (!start || !survey.boxes.narrow(box, {piece, i}, padded({*start, *start}, 2 * touch_distance)))
            return false;
    }
    return true;
}

bool Chain::fit(const WantedWins& wanted, const Survey& survey) {
    const Route so_far = route(survey);
    const WinPattern* last = nullptr;
    std::size_t count = 0;
    for (std::size_t i = 0; i < wanted.patterns.size(); ++i) {
        const WinPattern& pattern = wanted.patterns[i];
        if ((patterns & only(i)) == 0) continue;
        if (pattern.rules_out(so_far) || moves_in(pattern, survey) > pattern.most_moved) {
            patterns &= ~only(i);
        } else {
            last = &pattern;
            ++count;
        }
    }
    if (count != 1 || moves_in(*last, survey) < last->most_moved) return count > 0;
    return std::ranges::all_of(last->counted, [&](std::size_t piece) {
        return (moved & only(piece)) != 0 || !survey.boxes.holds_start(piece, box.pieces[piece]) ||
               keep(piece, survey);
    });
}

void Chain::disturb(std::size_t piece) {
    for (Link& link : links) {
        if (link.from().piece == piece || link.to().piece == piece ||
            (link.passage.pieces & only(piece)) != 0)
            link.shaded_at = infinity;
    }
}

void Chain::join(const Chain& other) {
    patterns |= other.patterns;
    kept &= other.kept;
    moved &= other.moved;
    for (std::size_t piece = 0; piece < box.pieces.size(); ++piece) {
        auto& values = box.pieces[piece].values;
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = joined(values[i], other.box.pieces[piece].values[i]);
    }
    std::vector<Vec2> corners;
    for (std::size_t i = 0; i < links.size(); ++i) {
        Link& link = links[i];
        const Link& more = other.links[i];
        link.heading = joined(link.heading, more.heading);
        link.moment = joined(link.moment, more.moment);
        if (std::ranges::equal(link.passage.lines.corners(), more.passage.lines.corners())) continue;
        corners.clear();
        for (const Bundle& lines : {link.passage.lines, more.passage.lines})
            corners.insert(corners.end(), lines.corners().begin(), lines.corners().end());
        link.passage.lines = Bundle::round(corners, 0);
        link.shaded_at = infinity;
    }
}

}  // namespace moonbeam::chains
