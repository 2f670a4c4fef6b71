#include "core/solve/prove/roaming/case_judge.hpp"

#include <numbers>

#include "core/light/rules.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam {
namespace {

constexpr double radians_per_degree_turned = std::numbers::pi / 180;

double size_of_roamer(const Object& object) {
    return std::get<SegmentShape>(object.shape).length;
}

bool edges_surely_cross(const LooseEdge& first, const LooseEdge& second) {
    return !first.arc && !second.arc &&
           cross_deeply(first.middle, second.middle, first.play() + second.play() + cone_slack);
}

CaseJudge::Judgement two_copies_of(const RoamingCase& open) {
    CaseJudge::Judgement judgement{true, {open, open}};
    for (std::size_t half = 0; half < 2; ++half) judgement.parts[half].seed = mixed(open.seed, half);
    return judgement;
}

}  // namespace

bool may_roam(const Puzzle& puzzle, const PoseBox& box, std::size_t piece) {
    return is_roamer(puzzle.authored(piece)) && !box.pieces[piece].keeps_place;
}

CaseJudge::CaseJudge(const Puzzle& puzzle, const RoamingSetting& setting, const PoseBoxes& boxes)
    : puzzle_(puzzle), setting_(setting), boxes_(boxes), spread_(puzzle.level(), setting), bodies_(setting) {
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
        posed_.push_back(puzzle.authored(piece));
        posed_.back().player.tray = false;
    }
}

std::size_t CaseJudge::take_work() {
    constexpr std::size_t steps_of_a_try = 16;
    return 1 + (std::exchange(steps_, 0) + spread_.take_steps() + bodies_.take_steps()) / steps_of_a_try;
}

LooseObject CaseJudge::pose(const PoseBox& box, ObjectIndex object) {
    const std::optional<std::size_t> piece = puzzle_.piece_of(object);
    if (!piece)
        return {object, {puzzle_.level().objects[object].position, puzzle_.level().objects[object].angle}};
    const PoseRange& range = box.pieces[*piece];
    const LoosePose pose = boxes_.loose_pose(*piece, range);
    posed_[*piece].position = pose.position;
    posed_[*piece].angle = pose.angle;
    return {object, pose, range.keeps_place && range.keeps_angle};
}

bool CaseJudge::put_pieces(const RoamingCase& open) {
    spread_.clear();
    edges_.clear();
    for (const std::size_t piece : setting_.pieces) {
        if (!boxes_.is_on_board(piece, open.box.pieces[piece]) || may_roam(puzzle_, open.box, piece))
            continue;
        const LooseObject loose = pose(open.box, puzzle_.pieces()[piece].object);
        add_loose_edges(posed_[piece], loose, edges_);
    }
    for (const LooseEdge& edge : edges_) spread_.add_target(setting_.target_of(edge));
    for (std::size_t i = 0; i < open.anchors.size(); ++i) {
        const std::size_t piece = open.roamers[i].piece;
        const std::optional<LooseEdge> part = sure_part_of(
            open.anchors[i], pose(open.box, puzzle_.pieces()[piece].object), size_of_roamer(posed_[piece]));
        if (!part) continue;
        if (std::ranges::any_of(edges_,
                                [&](const LooseEdge& edge) { return edges_surely_cross(*part, edge); }))
            return false;
        edges_.push_back(*part);
    }
    for (const LooseEdge& edge : edges_) spread_.add_shade(edge);
    return true;
}

void CaseJudge::blame(std::optional<Vec2> arrival) {
    // What is only near the light may block it, or may not.
    constexpr double share_of_bystanders = 0.25;
    // Each mirror can make up for some of the error of the one before it.
    constexpr double share_of_later_legs = 0.25;
    std::vector<ObjectIndex> met;
    const auto blur = [&](ObjectIndex object, double arm, double share) {
        const std::optional<std::size_t> piece = puzzle_.piece_of(object);
        if (!piece) return;
        Blur& known = blurs_[*piece];
        known.by_degree = std::max(
            known.by_degree, share * radians_per_degree_turned * (arm + puzzle_.pieces()[*piece].reach));
        known.by_unit = std::max(known.by_unit, share * (arm > 0 ? 2 : 1));
        known.is_met_again = known.is_met_again || std::ranges::count(met, object) > 1;
    };
    double onward = 0;
    for (std::optional<std::size_t> at = spread_.last_branch(); at; at = spread_.branches()[*at].parent) {
        const LightSpread::Branch& branch = spread_.branches()[*at];
        const Vec2 start = branch.sheaves.front().cone.origin;
        onward = onward * share_of_later_legs + distance(start, arrival.value_or(start));
        arrival = start;
        met.push_back(branch.object);
        blur(branch.object, branch.parent ? 2 * onward : onward, 1);
        for (const ObjectIndex near : branch.touched) blur(near, 0, share_of_bystanders);
    }
}

CaseJudge::Judgement CaseJudge::lost(const RoamingCase& open) {
    blurs_.assign(blurs_.size(), {});
    blame(std::nullopt);
    if (const std::optional<std::size_t> vague = puzzle_.piece_of(spread_.too_vague())) {
        // Little is learnt from halving a narrow angle until that one is known better.
        constexpr double narrow_swing = 6;
        for (std::size_t piece = 0; piece < blurs_.size(); ++piece) {
            if (boxes_.loose_pose(piece, open.box.pieces[piece]).swing < narrow_swing)
                blurs_[piece].by_degree = 0;
        }
        // As if the light went on from it for a short leg.
        blurs_[*vague].by_degree += radians_per_degree_turned * length(puzzle_.level().size) / 10;
    }
    return halved(open);
}

CaseJudge::Judgement CaseJudge::halved(const RoamingCase& open, BoxAxis axis) const {
    Judgement judgement = two_copies_of(open);
    std::array<PoseBox, 2> halves = boxes_.halves(open.box, axis);
    for (std::size_t half = 0; half < 2; ++half) judgement.parts[half].box = std::move(halves[half]);
    return judgement;
}

CaseJudge::Judgement CaseJudge::halved(const RoamingCase& open) const {
    // Below this, what is left of the blur is the slack that every sheaf has.
    double most = cone_slack / 10;
    const auto is_worst = [&](double blur) { return blur > std::exchange(most, std::max(most, blur)); };
    std::optional<BoxAxis> axis;
    for (std::size_t piece = 0; piece < blurs_.size(); ++piece) {
        const std::vector<Freedom>& freedoms = puzzle_.freedoms_of(piece);
        for (std::size_t freedom = 0; freedom < freedoms.size(); ++freedom) {
            const bool is_angle = freedoms[freedom].way == Freedom::Way::angle;
            if (!is_angle && may_roam(puzzle_, open.box, piece)) continue;
            if (is_worst(boxes_.width(open.box, {piece, freedom}) *
                         (is_angle ? blurs_[piece].by_degree : blurs_[piece].by_unit)))
                axis = {piece, freedom};
        }
    }
    // Until an anchor is about as small as its piece, the light seems to come back to it from everywhere.
    constexpr double large_in_lengths = 3;
    constexpr double weight_of_a_large_anchor = 100;
    // Where the light meets a piece only once, it seldom matters which part of the piece that is.
    constexpr double weight_of_a_lit_end = 0.1;
    constexpr double weight_of_an_idle_end = 0.01;
    std::optional<std::size_t> anchor;
    bool is_its_place = false;
    for (std::size_t i = 0; i < open.anchors.size(); ++i) {
        const auto& [place, ahead] = open.anchors[i];
        const Blur& blur = blurs_[open.roamers[i].piece];
        const double span = length(longest_span_of(place.region));
        const bool is_large = span > large_in_lengths * size_of_roamer(posed_[open.roamers[i].piece]);
        if (is_worst(span * blur.by_unit * (is_large ? weight_of_a_large_anchor : 1)))
            std::tie(anchor, is_its_place) = std::pair(i, true);
        if (is_worst((ahead.to - ahead.from) *
                     (blur.is_met_again ? weight_of_a_lit_end : weight_of_an_idle_end)))
            std::tie(anchor, is_its_place) = std::pair(i, false);
    }
    if (!anchor) return axis ? halved(open, *axis) : Judgement{true};
    Judgement judgement = two_copies_of(open);
    Anchor& first = judgement.parts[0].anchors[*anchor];
    Anchor& second = judgement.parts[1].anchors[*anchor];
    if (is_its_place) {
        const Segment span = longest_span_of(first.place.region);
        const Vec2 way = normalized(span.b - span.a);
        const double middle = dot(way, lerp(span.a, span.b, 0.5));
        first.place.region = first.place.region.where(way, middle);
        second.place.region = second.place.region.where(-way, -middle);
    } else {
        first.ahead.to = second.ahead.from = (first.ahead.from + first.ahead.to) / 2;
    }
    return judgement;
}

CaseJudge::Judgement CaseJudge::anchored(const RoamingCase& open, std::span<const FloorPlan::Patch> places,
                                         std::span<const Region> in_reach_of) const {
    const double size = size_of_roamer(posed_[open.roamers[open.anchors.size()].piece]);
    Judgement judgement;
    for (const FloorPlan::Patch& place : places) {
        const Bounds reach = bounds_of(place.region.corners()).grown(size + cone_slack);
        const auto is_in_reach = [&](const Region& region) {
            return reach.overlaps(bounds_of(region.corners()));
        };
        if (!in_reach_of.empty() && std::ranges::none_of(in_reach_of, is_in_reach)) continue;
        judgement.may_win = true;
        judgement.parts.push_back(open);
        judgement.parts.back().anchors.push_back({place, {0, size}});
        judgement.parts.back().seed = mixed(open.seed, place.cell);
    }
    return judgement;
}

std::optional<CaseJudge::Judgement> CaseJudge::meet(RoamingCase& open, std::size_t roamer,
                                                    const WatchedHouse& house) {
    // The next piece has far fewer places once the light from those before it heads only one way.
    constexpr double widest_swing_before_the_next = 24;
    Anchor* const anchor = roamer < open.anchors.size() ? &open.anchors[roamer] : nullptr;
    for (std::size_t i = 0; i < roamer && anchor == nullptr; ++i) {
        const std::size_t earlier = open.roamers[i].piece;
        if (boxes_.loose_pose(earlier, open.box.pieces[earlier]).swing > widest_swing_before_the_next)
            return halved(open, {earlier, 0});
    }
    const Object& object = puzzle_.authored(open.roamers[roamer].piece);
    const LooseObject turned = pose(open.box, puzzle_.pieces()[open.roamers[roamer].piece].object);
    const Interval angles{turned.pose.angle - turned.pose.swing, turned.pose.angle + turned.pose.swing};
    const Sides sides = sides_of(object).value();
    const std::size_t target = spread_.add_target({turned.index, sides.front, sides.back, angles});
    const std::vector<FloorPlan::Patch> places =
        spread_.first_meeting(target, anchor != nullptr ? &anchor->place : nullptr);
    steps_ += spread_.take_steps();
    if (spread_.is_lost()) return lost(open);
    if (places.empty()) return Judgement{};
    // The last roamer that the light leaves is in a place that leads to the house. It may be that no other
    // could be.
    const bool is_last =
        roamer + 1 == open.roamers.size() || open.roamers[roamer + 1].house != open.roamers[roamer].house;
    const bool must_be_seen =
        is_last && !house.lead_there.empty() && !spread_.has_roamer_in(house.lead_there);
    if (anchor == nullptr)
        return anchored(open, places, must_be_seen ? house.lead_there : std::span<const Region>());
    anchor->place = places.front();
    std::optional<std::vector<FloorPlan::Patch>> body =
        bodies_.body_about(*anchor, angles, size_of_roamer(object));
    if (!body) return Judgement{};
    spread_.set_patches(target, std::move(*body));
    if (must_be_seen && !spread_.has_roamer_in(house.lead_there)) return Judgement{};
    return std::nullopt;
}

CaseJudge::Judgement CaseJudge::judge(RoamingCase& open, std::span<const WatchedHouse> houses) {
    if (!put_pieces(open)) return {};
    blurs_.assign(puzzle_.pieces().size(), {});
    std::size_t roamer = 0;
    for (std::size_t house = 0; house < houses.size(); ++house) {
        spread_.begin(houses[house].watch);
        for (const ObjectIndex light : setting_.lights) {
            const std::optional<std::size_t> piece = puzzle_.piece_of(light);
            if (piece && !boxes_.is_on_board(*piece, open.box.pieces[*piece])) continue;
            const LooseObject loose = pose(open.box, light);
            spread_.add_light(piece ? posed_[*piece] : puzzle_.level().objects[light], loose);
        }
        for (; roamer < open.roamers.size() && open.roamers[roamer].house == house; ++roamer) {
            if (std::optional<Judgement> judgement = meet(open, roamer, houses[house]))
                return std::move(*judgement);
        }
        const std::optional<Vec2> arrival =
            spread_.arrival_at(houses[house].object, houses[house].lead_there);
        steps_ += spread_.take_steps();
        if (spread_.is_lost()) return lost(open);
        if (!arrival) return {};
        blame(arrival);
    }
    Judgement judgement = halved(open);
    judgement.has_whole_ways = true;
    for (const Blur& blur : blurs_) judgement.is_near_light.push_back(blur.by_unit > 0);
    return judgement;
}

}  // namespace moonbeam
