#include "core/solve/prove/chains/sample.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam::chains {

class Sample::Choice {
public:
    explicit Choice(const Sample& sample) : sample_(sample), chain_(*sample.chain_) {}

    /// What matters is how far it moves the light at the distance `arm`.
    void offer_heading(std::size_t link, double arm) {
        offer(Chain::heading_of(link), extent(chain_.links[link].heading) * degree * arm);
    }
    void offer_moment(std::size_t link) { offer(Chain::moment_of(link), extent(chain_.links[link].moment)); }
    void offer_piece(std::optional<std::size_t> piece, bool with_angle = true) {
        if (!piece) return;
        const Puzzle::Piece& facts = sample_.survey_.puzzle.pieces()[*piece];
        for (std::size_t i = 0; i < facts.freedoms.size(); ++i) {
            const bool is_angle = facts.freedoms[i].way == Freedom::Way::angle;
            if (is_angle && !with_angle) continue;
            offer(chain_.unknown_of({*piece, i}), sample_.survey_.boxes.width(chain_.box, {*piece, i}) *
                                                      (is_angle ? facts.reach * degree : 1));
        }
    }
    void offer(std::size_t unknown, double blur) {
        if (blur <= most_blur_) return;
        most_blur_ = blur;
        unknown_ = unknown;
    }

    std::optional<Halves> halves() const {
        if (!unknown_) return std::nullopt;
        Halves halves{chain_, chain_};
        const std::size_t number = *unknown_ / 2;
        double middle = 0;
        if (number < chain_.links.size()) {
            const auto values = *unknown_ == Chain::heading_of(number) ? &Link::heading : &Link::moment;
            middle = mid(chain_.links[number].*values);
            (halves[0].links[number].*values).to = (halves[1].links[number].*values).from = middle;
            for (Chain& half : halves) half.links[number].shaded_at = infinity;
        } else {
            const BoxAxis axis{number - chain_.links.size(), *unknown_ % 2};
            middle = mid(chain_.box.pieces[axis.piece].values[axis.freedom]);
            const std::array<PoseBox, 2> boxes = sample_.survey_.boxes.halves(chain_.box, axis);
            for (std::size_t i = 0; i < halves.size(); ++i) {
                halves[i].box = boxes[i];
                halves[i].disturb(axis.piece);
            }
        }
        if (sample_.system_.value_of(*unknown_) < middle) std::swap(halves[0], halves[1]);
        return halves;
    }

private:
    const Sample& sample_;
    const Chain& chain_;
    std::optional<std::size_t> unknown_;
    /// Below this, what is left is the slack that every bound has.
    double most_blur_ = 4 * cone_slack;
};

void Sample::put(std::size_t piece, const Pose& pose) {
    arrangement_.poses[piece] = pose;
    exact_.put(piece, {pose.position, pose.angle});
}

std::optional<Vec2> Sample::crossing(std::size_t number, const LooseEdge& edge) const {
    // What an end of the leg is mounted on does not stop it.
    constexpr double clearance = 20 * cone_slack;
    const Segment& leg = legs_[number];
    const Link& link = chain_->links[number];
    if (edge.front == Material::sensor || edge.owner.index == link.from().object ||
        edge.owner.index == link.to().object)
        return std::nullopt;
    const std::optional<Vec2> point = intersect(leg, edge.middle).point;
    return point && std::min(distance(*point, leg.a), distance(*point, leg.b)) > clearance ? point
                                                                                           : std::nullopt;
}

void Sample::lay_legs() {
    legs_.clear();
    for (std::size_t number = 0; number < chain_->links.size(); ++number) {
        const Link& link = chain_->links[number];
        const Vec2 direction = direction_of(system_.value_of(Chain::heading_of(number)));
        const double moment = system_.value_of(Chain::moment_of(number));
        const LoosePose target = exact_.pose_of(link.to());
        const Ray line{target.position + left_of(direction) * moment, direction};
        const auto along = [&](Vec2 point) { return dot(point - line.origin, direction); };
        const LoosePose source = exact_.pose_of(link.from());
        double start = along(source.position + rotated(link.from().beam.origin, direction_of(source.angle)));
        if (link.follows_on()) start = along(legs_.back().b);
        if (link.is_echo) start += link.from().reach;
        const double reach = link.to().reach;
        // Where the light does not go on, the surface may yet have any angle.
        const bool is_open = link.to().role == Station::Role::optic && !chain_->goes_on_after(number);
        double end = is_open ? -reach : reach;
        bool meets = is_open;
        for (const LooseEdge& edge : exact_.edges_of(link.to())) {
            const std::optional<Vec2> point = intersect({line.at(start), line.at(end)}, edge.middle).point;
            if (point && !is_open) end = along(*point);
            meets = meets || point;
        }
        if (!meets) {
            const Segment& first = exact_.edges_of(link.to()).front().middle;
            const auto off = [&](Vec2 point) { return std::abs(cross(direction, point - line.origin)); };
            end = along(off(first.a) < off(first.b) ? first.a : first.b);
        }
        legs_.push_back({line.at(start), line.at(std::max(start, end))});
    }
}

void Sample::clear_away(std::size_t piece, Trial& trial) {
    constexpr int places = 24;
    const auto is_clear = [&] {
        for (std::size_t number = 0; number < legs_.size(); ++number) {
            const auto stops_it = [&](const LooseEdge& edge) { return crossing(number, edge).has_value(); };
            if (std::ranges::any_of(exact_.edges_of(piece), stops_it)) return false;
        }
        trial.arrange(arrangement_);
        for (std::size_t other = 0; other < exact_.size(); ++other) {
            if ((other == piece || (lit_ & only(other)) != 0) && !trial.is_legal(other) &&
                !trial.is_out_of_reach(other))
                return false;
        }
        return !trial.is_out_of_reach(piece);
    };
    const Pose first = arrangement_.poses[piece];
    const std::vector<Freedom>& freedoms = survey_.puzzle.freedoms_of(piece);
    for (int place = 0; !is_clear(); ++place) {
        if (place == places) return put(piece, first);
        Pose pose = first;
        for (std::size_t i = 0; i < freedoms.size(); ++i) {
            const Interval values = chain_->box.pieces[piece].values[i];
            if (survey_.boxes.width(chain_->box, {piece, i}) > 0)
                pose = survey_.puzzle.with_value(freedoms[i], pose,
                                                 values.from + extent(values) * (place + 0.5) / places);
        }
        put(piece, pose);
    }
}

void Sample::take(const Chain& chain, Trial& trial) {
    const Puzzle& puzzle = survey_.puzzle;
    chain_ = &chain;
    is_complete_ = chain.is_complete(survey_);
    lit_ = 0;
    for (const Link& link : chain.links)
        lit_ |= only(link.from().piece) | (link.to().role == Station::Role::goal ? only(link.to().piece) : 0);
    arrangement_ = puzzle.start();
    for (std::size_t piece = 0; piece < exact_.size(); ++piece) {
        const PoseRange& range = chain.box.pieces[piece];
        const bool stays = (chain.kept & only(piece)) != 0 ||
                           ((lit_ & only(piece)) == 0 && survey_.boxes.holds_start(piece, range));
        Pose pose = puzzle.start().poses[piece];
        for (std::size_t i = 0; i < puzzle.freedoms_of(piece).size() && !stays; ++i) {
            const Freedom& freedom = puzzle.freedoms_of(piece)[i];
            if (freedom.way == Freedom::Way::angle && range.keeps_angle) continue;
            const double value = system_.value_of(chain.unknown_of({piece, i}));
            pose =
                puzzle.with_value(freedom, pose, std::clamp(value, range.values[i].from, range.values[i].to));
        }
        put(piece, pose);
    }
    lay_legs();
    for (std::size_t piece = 0; piece < exact_.size() && is_complete_; ++piece) {
        if (((lit_ | chain.kept) & only(piece)) == 0) clear_away(piece, trial);
    }
}

std::optional<Halves> Sample::split_by_moves(const WantedWins& wanted) const {
    const auto is_moved = [&](std::size_t piece) { return survey_.puzzle.is_moved(arrangement_, piece); };
    std::size_t last = 0;
    for (std::size_t i = 0; i < wanted.patterns.size(); ++i) {
        const WinPattern& pattern = wanted.patterns[i];
        if ((chain_->patterns & only(i)) == 0) continue;
        if (std::cmp_less_equal(std::ranges::count_if(pattern.counted, is_moved), pattern.most_moved))
            return std::nullopt;
        last = i;
    }
    if (chain_->patterns != only(last)) {
        Halves halves{*chain_, *chain_};
        halves[0].patterns &= ~only(last);
        halves[1].patterns = only(last);
        return halves;
    }
    for (const std::size_t piece : wanted.patterns[last].counted) {
        if (!is_moved(piece) || (chain_->moved & only(piece)) != 0 ||
            !survey_.boxes.holds_start(piece, chain_->box.pieces[piece]))
            continue;
        Halves halves{*chain_, *chain_};
        halves[0].moved |= only(piece);
        if (!halves[1].keep(piece, survey_)) halves[1].patterns = 0;
        return halves;
    }
    return std::nullopt;
}

std::optional<Halves> Sample::split_round(std::size_t number, const LooseEdge& edge, Vec2 point) const {
    const Link& link = chain_->links[number];
    const Cone& cone = link.sight->cone;
    const Vec2 place = cone.framed(point);
    const Vec2 way = cone.turned_in(legs_[number].b - legs_[number].a);
    std::array line{Vec2{way.y / way.x, place.y - place.x * way.y / way.x}};
    std::vector<Bundle> parts{Bundle::round(line, cone_slack)};
    EdgeView(cone, slopes_of(link.passage.lines), edge).cast_shadow(link.passage.clear, parts);
    if (parts.empty()) {
        // It is stopped for sure, so the bundle has lines on both sides of the edge, or the leg is outside
        // it.
        const Interval heights = link.passage.lines.heights_at(place.x);
        if (std::abs(place.y - mid(heights)) > 0.49 * extent(heights) - 2 * cone_slack) return std::nullopt;
        Halves halves{*chain_, *chain_};
        halves[0].links[number].passage.lines = link.passage.lines.over(place - Vec2{0, cone_slack});
        halves[1].links[number].passage.lines = link.passage.lines.under(place + Vec2{0, cone_slack});
        for (Chain& half : halves) half.links[number].shaded_at = infinity;
        if (place.y < mid(heights)) std::swap(halves[0], halves[1]);
        return halves;
    }
    const std::optional<std::size_t> piece = survey_.puzzle.piece_of(edge.owner.index);
    if (piece && !is_complete_ && (lit_ & only(piece)) == 0) return std::nullopt;
    Choice choice(*this);
    choice.offer_piece(piece);
    const auto offer_end = [&](std::size_t arriving) {
        choice.offer_piece(chain_->links[arriving].to().piece);
        choice.offer_moment(arriving);
        choice.offer_heading(arriving, chain_->links[arriving].to().reach);
    };
    if (place.x < link.passage.clear.from && link.follows_on()) {
        offer_end(number - 1);
        choice.offer_heading(number, link.from().reach);
    } else if (place.x < link.passage.clear.from) {
        choice.offer_piece(link.from().piece);
    }
    if (place.x > link.passage.clear.to &&
        (chain_->goes_on_after(number) || link.to().role == Station::Role::goal))
        offer_end(number);
    return choice.halves();
}

std::optional<Halves> Sample::split_for_leg(std::size_t number) const {
    const Link& link = chain_->links[number];
    std::optional<Halves> halves;
    const auto try_edge = [&](const LooseEdge& exact, const LooseEdge& loose) {
        if (const std::optional<Vec2> point = halves ? std::nullopt : crossing(number, exact))
            halves = split_round(number, loose, *point);
    };
    for (const LooseEdge* wall : link.sight->walls) try_edge(*wall, *wall);
    for (std::size_t piece = 0; piece < exact_.size(); ++piece) {
        if ((link.sight->pieces & only(piece)) == 0) continue;
        for (std::size_t i = 0; i < std::min(exact_.edges_of(piece).size(), loose_.edges_of(piece).size());
             ++i)
            try_edge(exact_.edges_of(piece)[i], loose_.edges_of(piece)[i]);
    }
    return halves;
}

std::optional<Halves> Sample::split_for_pose(std::size_t piece, Trial& trial) const {
    const Puzzle& puzzle = survey_.puzzle;
    Choice choice(*this);
    for (std::size_t i = 0; i < puzzle.freedoms_of(piece).size() && (lit_ & only(piece)) != 0; ++i) {
        const double step = puzzle.freedoms_of(piece)[i].step;
        if (step > 0 && survey_.boxes.width(chain_->box, {piece, i}) > step / 2)
            choice.offer(chain_->unknown_of({piece, i}), infinity);
    }
    if (trial.is_out_of_reach(piece)) {
        choice.offer_piece(piece);
    } else if (is_complete_ && !trial.is_legal(piece)) {
        for (std::size_t other = 0; other < exact_.size(); ++other) {
            if (distance(arrangement_.poses[piece].position, arrangement_.poses[other].position) <=
                puzzle.pieces()[piece].reach + puzzle.pieces()[other].reach)
                choice.offer_piece(other);
        }
    }
    return choice.halves();
}

std::optional<Halves> Sample::split(Trial& trial) const {
    constexpr double least_pressure = 4;
    constexpr double least_share_of_error = 1e-4;
    trial.arrange(arrangement_);
    std::optional<Halves> halves;
    for (std::size_t number = chain_->links.size(); number-- > 0 && !halves;) {
        const Link& link = chain_->links[number];
        if (!is_complete_ && link.is_trusted()) continue;
        halves = split_for_leg(number);
        if (!halves && link.from().piece) halves = split_for_pose(*link.from().piece, trial);
    }
    for (std::size_t piece = 0; piece < exact_.size() && is_complete_ && !halves; ++piece)
        halves = split_for_pose(piece, trial);
    if (halves) return halves;

    const LinearSystem::Strain strain = system_.worst_strain();
    const Link& link = chain_->links[strain.owner];
    Choice choice(*this);
    if (is_complete_
            ? strain.error > touch_distance
            : strain.pressure > least_pressure && strain.error > least_share_of_error * link.sight->length) {
        choice.offer_heading(strain.owner, link.sight->length);
        choice.offer_piece(link.from().piece, false);
        choice.offer_piece(link.to().piece, chain_->goes_on_after(strain.owner));
    }
    // Only halving shows whether a goal that is a piece is met.
    for (const Link& each : chain_->links) {
        if (is_complete_ && each.to().role == Station::Role::goal) choice.offer_piece(each.to().piece);
    }
    return choice.halves();
}

}  // namespace moonbeam::chains
