#include "core/solve/prove/chains/lengthening.hpp"

#include "core/geometry/angle.hpp"
#include "core/light/rules.hpp"

namespace moonbeam::chains {
namespace {

// Visits each number of `step`s that `moved` can be shifted by to overlap `fixed`.
template <class Visit>
void visit_shifts(Interval moved, Interval fixed, double step, const Visit& visit) {
    for (auto count = static_cast<int>(std::ceil((fixed.from - moved.to) / step));
         moved.from + count * step <= fixed.to; ++count)
        visit(count);
}

/// One way in which light can go on from a station.
struct Bend {
    bool goes_straight_on = false;
    int turns = 0;     ///< Whole ones, which are added to the sight's headings.
    Interval heading;  ///< Afterwards.
    Interval angles;   ///< That it needs of the station, but for half turns.
};

// For light that comes to the start of `sight` with one of these headings.
template <class Visit>
void visit_bends(Interval headings, const Sight& sight, const Visit& visit) {
    const Interval before = padded(headings, heading_slack);
    // A mirror turns light anticlockwise by twice the angle at which it is met.
    const Interval reflected{before.from - 360, before.to};
    visit_shifts(sight.headings, reflected, 360, [&](int turns) {
        const Interval after = common(shifted(sight.headings, 360.0 * turns), reflected);
        visit(Bend{false, turns, after, {(before.from + after.from) / 2, (before.to + after.to) / 2}});
    });
    visit_shifts(sight.headings, before, 360, [&](int turns) {
        const Interval after = common(shifted(sight.headings, 360.0 * turns), before);
        visit(Bend{true, turns, after, {after.from - 180, after.to}});
    });
}

Interval angles_of(const Station& station, const Chain& chain, const Survey& survey) {
    if (station.piece && !chain.box.pieces[*station.piece].keeps_angle)
        return chain.box.pieces[*station.piece].values.front();
    const double angle = within_a_turn(survey.puzzle.level().objects[station.object].angle);
    return {angle, angle};
}

Color color_after(const Station& optic, const Bend& bend, int half_turns, Color color, const Survey& survey) {
    const ObjectList& objects = survey.puzzle.level().objects;
    const Effect effect =
        effect_of(objects, optic.object, half_turns % 2 == 0 ? optic.sides->front : optic.sides->back, color);
    return bend.goes_straight_on ? effect.passed : effect.reflected;
}

Link link_along(const Sight& sight, int turns) {
    return {.sight = &sight,
            .axis = sight.axis + 360.0 * turns,
            .heading = shifted(sight.headings, 360.0 * turns),
            .moment = padded({-sight.to->reach, sight.to->reach}, cone_slack),
            .passage = {sight.cone.lines}};
}

class Lengthening {
public:
    Lengthening(const Chain& chain, const Survey& survey)
        : chain_(chain), survey_(survey), goal_(chain.next_goal(survey)) {}

    void start_way(const Station& light) {
        for (const Sight& sight : light.sights)
            turn_source(sight, {.heading = sight.headings,
                                .angles = shifted(sight.headings, -heading_of(light.beam.direction))});
    }

    void go_on(const Link& last) {
        for (const Sight& sight : last.to().sights) {
            visit_bends(last.heading, sight, [&](const Bend& bend) {
                if (!bend.goes_straight_on || !is_on_last_line(*sight.to)) turn_source(sight, bend);
            });
        }
    }

    std::vector<Chain> take() { return std::move(longer_); }

private:
    const ObjectList& objects() const { return survey_.puzzle.level().objects; }

    // A line crosses a straight surface only once.
    bool is_on_last_line(const Station& station) const {
        for (auto link = chain_.links.rbegin();; ++link) {
            if (&link->from() == &station) return true;
            if (!link->goes_straight_on) return false;
        }
    }

    // Adds the link for each way in which its source can have one of the angles that the bend needs.
    void turn_source(const Sight& sight, const Bend& bend) {
        if (!sight.to->leads_to(goal_)) return;
        const Station& source = *sight.from;
        const Interval angles = padded(bend.angles, heading_slack);
        const Interval present = angles_of(source, chain_, survey_);
        if (extent(present) >= 360 && survey_.puzzle.freedoms_of(*source.piece).front().step == 0)
            return turn_freely(sight, bend, angles);
        visit_shifts(present, angles, 180, [&](int half_turns) {
            if (add(sight, bend, half_turns) && extent(present) > 0 &&
                !survey_.boxes.narrow(longer_.back().box, {*source.piece, 0},
                                      shifted(angles, -180.0 * half_turns)))
                longer_.pop_back();
        });
    }

    // Its angles may be counted from anywhere, so they need not be parted at 0.
    void turn_freely(const Sight& sight, const Bend& bend, Interval angles) {
        const Station& source = *sight.from;
        const std::array faces{angles, shifted(angles, -180)};
        const auto saves_a_move = [&](std::size_t face) {
            return survey_.boxes.start_among(survey_.puzzle.freedoms_of(*source.piece).front(), faces[face])
                .has_value();
        };
        // Of two sides that are alike, either can stand for the other, unless it takes one more move.
        const bool are_alike = source.sides && source.sides->front == source.sides->back;
        for (std::size_t face = 0; face < faces.size(); ++face) {
            if (are_alike && !saves_a_move(face) && (face == 1 || saves_a_move(1))) continue;
            if (add(sight, bend, static_cast<int>(face)))
                longer_.back().box.pieces[*source.piece].values.front() = faces[face];
        }
    }

    // False if no light of use leaves the source so.
    bool add(const Sight& sight, const Bend& bend, int half_turns) {
        Link link = link_along(sight, bend.turns);
        link.heading = bend.heading;
        link.goes_straight_on = bend.goes_straight_on;
        if (link.follows_on()) {
            link.color = color_after(link.from(), bend, half_turns, chain_.links.back().color, survey_);
            const auto stands_for_it = [&](const Link& other) {
                return other.is_echo && other.repeats(link);
            };
            if (std::ranges::any_of(chain_.last_way(), stands_for_it)) return false;
        } else {
            link.color = half_turns % 2 == 0 ? objects()[link.from().object].as<Light>()->color : Color::none;
        }
        const bool arrives = link.to().role == Station::Role::goal;
        if (link.color == Color::none ||
            (arrives && !survey_.goals.all()[survey_.goals.number_of(link.to().object)].takes(link.color)))
            return false;
        link.half_turns = half_turns;
        Chain& chain = longer_.emplace_back(chain_);
        if (!chain.links.empty()) chain.links.back().shaded_at = infinity;
        chain.links.push_back(link);
        chain.ways += arrives ? 1 : 0;
        return true;
    }

    const Chain& chain_;
    const Survey& survey_;
    std::size_t goal_;
    std::vector<Chain> longer_;
};

}  // namespace

std::vector<Chain> lengthened(const Chain& chain, const Survey& survey) {
    Lengthening lengthening(chain, survey);
    if (!chain.links.empty() && chain.links.back().to().role == Station::Role::optic) {
        lengthening.go_on(chain.links.back());
        return lengthening.take();
    }
    for (const Station& station : survey.stations()) {
        if (station.role == Station::Role::beam) lengthening.start_way(station);
    }
    return lengthening.take();
}

std::optional<std::size_t> hops_left(const Chain& chain, const Survey& survey, std::size_t& work) {
    constexpr std::size_t bends_of_a_try = 150;
    if (chain.links.empty() || chain.links.back().to().role == Station::Role::goal) return 0;
    struct Front {
        const Sight* sight = nullptr;
        Interval headings;
        std::size_t hops = 0;
    };
    const std::size_t goal = chain.next_goal(survey);
    std::vector<Front> fronts{{chain.links.back().sight, chain.links.back().heading}};
    std::vector<bool> is_taken(survey.sights());
    std::size_t bends = 0;
    std::size_t next = 0;
    for (; next < fronts.size() && fronts[next].sight->to->role != Station::Role::goal; ++next) {
        const Front front = fronts[next];
        const Station& optic = *front.sight->to;
        const Interval present = angles_of(optic, chain, survey);
        for (const Sight& sight : optic.sights) {
            if (is_taken[sight.number] || !sight.to->leads_to(goal)) continue;
            ++bends;
            visit_bends(front.headings, sight, [&](const Bend& bend) {
                visit_shifts(present, padded(bend.angles, heading_slack), 180, [&](int half_turns) {
                    // Where any light goes on, white light does.
                    if (color_after(optic, bend, half_turns, Color::white, survey) != Color::none)
                        is_taken[sight.number] = true;
                });
            });
            if (is_taken[sight.number]) fronts.push_back({&sight, sight.headings, front.hops + 1});
        }
    }
    work += 1 + bends / bends_of_a_try;
    return next < fronts.size() ? std::optional(fronts[next].hops) : std::nullopt;
}

bool circles(const Chain& chain) {
    // Light that comes round once mostly leaves again soon, and then an echo would only blur it.
    constexpr int most_times = 2;
    int times = 0;
    for (auto link = chain.links.rbegin(); link != chain.links.rend() && link->follows_on(); ++link)
        times += link->repeats(chain.links.back()) ? 1 : 0;
    return times > most_times;
}

Chain with_echo(Chain chain) {
    Link echo = link_along(*chain.links.back().sight, 0);
    echo.color = chain.links.back().color;
    echo.is_echo = true;
    chain.links.push_back(echo);
    return chain;
}

}  // namespace moonbeam::chains
