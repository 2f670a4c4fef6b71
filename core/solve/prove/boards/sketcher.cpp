#include "core/solve/prove/boards/sketcher.hpp"

#include <bit>

namespace moonbeam {

void Sketches::share_with(Sketches& other) {
    const std::size_t count = std::exchange(size_, 0);
    for (std::size_t i = 0; i < count; ++i) {
        Sketches& to = i % 2 == 0 ? other : *this;
        if (to.size_ == to.all_.size()) to.all_.push_back(std::make_unique<WinSketch>());
        std::swap(to.all_[to.size_++], all_[i]);
    }
}

void Sketcher::begin(std::size_t most_moves, Sketches& sketches) {
    const PieceBounds& bounds = guide_.bounds;
    WinSketch sketch{.dark = guide_.map.all_goals(),
                     .waiting = guide_.map.roots,
                     .moves_left = most_moves,
                     .beams_left = guide_.count.beams};
    sketch.is_placed = sketch.premises.barred = FlagSet(guide_.board.candidates.size());
    sketch.is_lit = FlagSet(guide_.map.nodes.size());
    for (const Candidates::Sort& sort : guide_.board.candidates.sorts())
        sketch.stock.push_back(static_cast<std::uint8_t>(sort.pieces.size()));
    bounds.join(bounds.in_the_dark(), bounds.lights(), sketch.dark, most_moves, sketch.costs, chores_);
    if (has_beams_enough(sketch) &&
        bounds.may_suffice(bounds.in_the_dark(), bounds.lights(), sketch.dark, most_moves, chores_))
        sketches.push(sketch);
}

bool Sketcher::has_beams_enough(const WinSketch& sketch) const {
    const BeamCount& count = guide_.count;
    const std::size_t more = std::min(count.dividers - sketch.dividers, sketch.moves_left);
    return sketch.dividers + more >= count.least_dividers &&
           std::cmp_greater_equal(sketch.beams_left + more * count.largest_gain,
                                  std::popcount(sketch.dark & guide_.map.houses));
}

// A piece that starts on the board has to be somewhere, and it takes a move to get it out of the way.
bool Sketcher::has_room_for_its_pieces(const WinSketch& sketch) {
    const std::vector<Candidates::Sort>& sorts = guide_.board.candidates.sorts();
    std::size_t in_the_way = 0;
    for (std::size_t sort = 0; sort < sorts.size(); ++sort) {
        if (!sorts[sort].starts_on_board || sketch.stock[sort] == 0) continue;
        Candidates::Id open = sorts[sort].first;
        while (open < sorts[sort].end && sketch.premises.barred[open]) ++open;
        if (open == sorts[sort].end) return false;
        in_the_way += open > sorts[sort].first ? 1U : 0U;
        chores_ += 1 + open - sorts[sort].first;
    }
    return in_the_way <= sketch.moves_left;
}

bool Sketcher::serve(WinSketch& sketch, const LightMap::Gift& gift) const {
    Color& served = sketch.served[gift.goal];
    if ((sketch.dark >> gift.goal & 1U) == 0 || (served | gift.color) == served) return false;
    served = served | gift.color;
    if (guide_.map.goals[gift.goal].is_lit_by(served)) sketch.dark &= ~(GoalSet{1} << gift.goal);
    return true;
}

WinSketch& Sketcher::add(const WinSketch& sketch) {
    constexpr std::size_t chores_of_a_copy = 48;
    constexpr std::size_t flags_per_chore = 512;
    chores_ +=
        chores_of_a_copy + (guide_.map.nodes.size() + 2 * guide_.board.candidates.size()) / flags_per_chore;
    return sketches_->push(sketch);
}

void Sketcher::end_beam(WinSketch& sketch) const {
    sketch.beam.reset();
    // Only a sketch that no arrangement has can end more beams than there are.
    sketch.beams_left -= std::min<std::size_t>(sketch.beams_left, 1);
    if (sketch.dark != 0 || !guide_.wants_no_idle_piece) return;
    // Another piece could only be of use by keeping other light from doing harm.
    const LightMap& map = guide_.map;
    const bool has_no_other_light =
        sketch.has_all_light && sketch.waiting.empty() && !map.has_turn_that_lets_by;
    const bool is_harmless = !map.can_harm && guide_.board.is_always_traced(map.nodes.size());
    sketch.premises.may_take_from_tray = !has_no_other_light && !is_harmless;
}

std::size_t Sketcher::extend(WinSketch& sketch, Sketches& sketches) {
    sketches_ = &sketches;
    if (has_beams_enough(sketch) && has_room_for_its_pieces(sketch)) {
        if (sketch.beam && guide_.bounds.reckoning() == PieceBounds::Reckoning::likely) {
            sketch.costs = guide_.bounds.in_the_dark();
            for (const LightMap::NodeId beam : sketch.waiting) {
                guide_.bounds.join(sketch.costs, beam, sketch.dark, sketch.moves_left, joined_, chores_);
                sketch.costs.swap(joined_);
            }
        }
        if (!sketch.beam) choose_beam(sketch);
        while (sketch.beam && follow_node(sketch))
            sketch.beam = guide_.map.nodes[*sketch.beam].onward.front();
    }
    return std::exchange(chores_, 0);
}

// The last beam that waits gets to a goal, or it is let go.
void Sketcher::choose_beam(WinSketch& sketch) {
    while (!sketch.waiting.empty() && has_beams_enough(sketch)) {
        const LightMap::NodeId beam = sketch.waiting.back();
        sketch.waiting.pop_back();
        if ((guide_.map.nodes[beam].reach & sketch.dark) != 0 && !sketch.is_lit[beam])
            add(sketch).beam = beam;
        sketch.has_all_light = false;
        end_beam(sketch);
    }
}

template <class Change>
void Sketcher::branch(const WinSketch& sketch, std::span<const LightMap::NodeId> onward, std::size_t choices,
                      const Change& change) {
    for (std::size_t first = 0; first < choices; ++first) {
        if ((guide_.map.nodes[onward[first]].reach & sketch.dark) == 0 || sketch.is_lit[onward[first]])
            continue;
        WinSketch& next = add(sketch);
        change(next);
        next.beam = onward[first];
        next.has_all_light = next.has_all_light && first == 0;
        next.beams_left -= std::min(next.beams_left, first);
        for (std::size_t later = first + 1; later < onward.size(); ++later)
            next.waiting.push_back(onward[later]);
    }
}

bool Sketcher::follow_node(WinSketch& sketch) {
    constexpr std::size_t chores_of_a_node = 8;
    const LightMap::Node& node = guide_.map.nodes[*sketch.beam];
    if ((node.reach & sketch.dark) == 0 || sketch.is_lit[*sketch.beam]) return false;
    sketch.is_lit.set(*sketch.beam);
    chores_ += chores_of_a_node + 2 * node.turns.size();
    bool has_served = false;
    for (const LightMap::Gift& gift : node.checkpoints) has_served = serve(sketch, gift) || has_served;
    if (has_served) {
        WinSketch& ended = add(sketch);
        ended.has_all_light = false;
        end_beam(ended);
    }

    // Of the pieces that lie on each other here, the light meets the one that comes first.
    std::optional<Material> present;
    bool is_blocked = false;
    for (const LightMap::Turn& turn : node.turns) {
        if (!sketch.is_placed[turn.candidate]) continue;
        present = std::min(turn.met, present.value_or(turn.met));
        is_blocked = is_blocked || !turn.lets_by;
    }
    weighed_.reset();
    for (std::size_t number = 0; number < node.turns.size(); ++number) {
        const LightMap::Turn& turn = node.turns[number];
        if ((turn.reach & sketch.dark) == 0 || turn.met > present.value_or(turn.met)) continue;
        if (sketch.is_placed[turn.candidate]) {
            branch(sketch, turn.onward, turn.onward.size() - (turn.lets_by ? 1 : 0), [](WinSketch&) {});
        } else if (turn.met != present || turn.met == Material::filter) {
            // Two of one rank do the same, unless they are filters.
            try_new_piece(sketch, number);
        }
    }
    if (is_blocked) return false;
    if (node.is_open) {
        for (const LightMap::Turn& turn : node.turns) {
            if (!turn.lets_by) sketch.premises.barred.set(turn.candidate);
        }
        return true;
    }
    branch(sketch, node.onward, node.onward.size(), [](WinSketch&) {});
    if (node.house && serve(sketch, *node.house)) end_beam(add(sketch));
    return false;
}

void Sketcher::try_new_piece(const WinSketch& sketch, std::size_t turn_number) {
    const LightMap::Turn& turn = guide_.map.nodes[*sketch.beam].turns[turn_number];
    const Candidates::Id id = turn.candidate;
    const Candidates::Candidate& candidate = guide_.board.candidates[id];
    if (sketch.stock[candidate.sort] == 0 || sketch.premises.barred[id]) return;
    if (candidate.is_a_move && (sketch.moves_left == 0 ||
                                !is_worth_a_move(sketch, guide_.bounds.source_of(*sketch.beam, turn_number))))
        return;
    chores_ += sketch.premises.placed.size();
    const auto is_in_its_way = [&](Candidates::Id other) { return guide_.board.clashes.between(other, id); };
    if (std::ranges::any_of(sketch.premises.placed, is_in_its_way)) return;
    branch(sketch, turn.onward, turn.onward.size() - (turn.lets_by ? 1 : 0), [&](WinSketch& next) {
        next.premises.placed.push_back(id);
        next.is_placed.set(id);
        --next.stock[candidate.sort];
        next.beams_left += guide_.count.gains[id];
        next.dividers += guide_.count.divides[candidate.sort] ? 1U : 0U;
        // The costs already allow for all that takes no move.
        if (candidate.is_a_move && --next.moves_left > 0) next.costs = joined_;
    });
}

bool Sketcher::is_worth_a_move(const WinSketch& sketch, PieceBounds::Source source) {
    if (std::exchange(weighed_, source) == source) return was_worth_it_;
    const PieceBounds& bounds = guide_.bounds;
    const std::size_t moves = sketch.moves_left - 1;
    was_worth_it_ = bounds.may_suffice(sketch.costs, source, sketch.dark, moves, chores_);
    if (was_worth_it_ && moves > 0 && bounds.reckoning() == PieceBounds::Reckoning::sure)
        bounds.join(sketch.costs, source, sketch.dark, moves, joined_, chores_);
    return was_worth_it_;
}

}  // namespace moonbeam
