#include "core/solve/prove/boxes/box_judge.hpp"

#include <numbers>

#include "core/game/placements.hpp"

namespace moonbeam {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

bool surely_cross(const LooseOutline& piece, const LooseOutline& other) {
    if (piece.outline.arc || other.outline.arc || !is_kept_out_of(*piece.object, *other.object)) return false;
    const double margin = piece.play + other.play + cone_slack;
    for (std::size_t i = 0; i < piece.outline.edge_count(); ++i) {
        for (std::size_t j = 0; j < other.outline.edge_count(); ++j) {
            const Segment own = piece.outline.edge(i);
            const Segment others = other.outline.edge(j);
            if (cross_deeply(own, others, margin)) return true;
        }
    }
    return false;
}

// By the level's edge, or by something that is always there.
bool is_surely_barred(const LooseOutline& piece, const Bounds& level, std::span<const LooseOutline> fixed) {
    const double margin = piece.play + cone_slack;
    const auto any_point = [&](const auto& test) { return std::ranges::any_of(piece.outline.points, test); };
    if (any_point([&](Vec2 point) { return !level.grown(margin).contains(point); })) return true;
    return std::ranges::any_of(fixed, [&](const LooseOutline& other) {
        if (!piece.bounds.overlaps(other.bounds) || !is_kept_out_of(*piece.object, *other.object))
            return false;
        const auto is_deep_inside = [&](Vec2 point) {
            return other.outline.closed && encloses(other.outline, point) &&
                   distance(other.outline, point) > margin;
        };
        return surely_cross(piece, other) || any_point(is_deep_inside);
    });
}

}  // namespace

BoxJudge::BoxJudge(const Puzzle& puzzle, const Goals& goals, const PoseBoxes& boxes)
    : puzzle_(puzzle), boxes_(boxes), goals_(goals), tracer_(puzzle.level()) {
    const Level& level = puzzle.level();
    add_level_edges(level.bounds(), edges_);
    std::size_t marks = puzzle.pieces().size();
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        stop_if_asked();
        const Object& object = level.objects[i];
        // A body can only take light away, so it is left out, and then no light is sure.
        if (object.body() != nullptr) continue;
        const bool is_fixed = !object.player.any() && !object.motion.any();
        if (is_fixed && (object.is_solid() || object.is<Zone>()))
            fixed_outlines_.push_back({&object, outline_of(object), bounds_of(object)});
        if (!is_fixed || object.is<Gate>() || object.is<Light>()) {
            actors_.push_back({object, puzzle.piece_of(i), {i}, {&object}, reach_of(object)});
            if (actors_.back().piece || object.motion.any())
                actors_.back().loose.mark = mark_of(actors_.back().piece ? *actors_.back().piece : marks++);
        } else {
            add_loose_edges(object, {i, {object.position, object.angle}}, edges_);
        }
    }
    fixed_edges_ = edges_.size();
    needs_sure_light_ = !has_bodies(level) && std::ranges::any_of(goals_.all(), [](const Goals::Goal& goal) {
        return goal.wanted || !goal.is_needed();
    });
}

std::size_t BoxJudge::take_work() {
    constexpr std::size_t edge_tests_of_a_try = 60;
    return 1 + std::exchange(edge_tests_, 0) / edge_tests_of_a_try;
}

void BoxJudge::pose_actors(const PoseBox& box, bool with_tick_before) {
    times_ = box.times;
    for (Interval& times : times_) times.from -= with_tick_before ? 1 : 0;
    for (Actor& actor : actors_) {
        const Object& authored = puzzle_.level().objects[actor.loose.index];
        LoosePose& pose = actor.loose.pose = {authored.position, authored.angle};
        const auto take_middle_pose = [&] {
            actor.posed.position = pose.position;
            actor.posed.angle = pose.angle;
        };
        actor.loose.is_fixed = !authored.motion.any();
        if (actor.piece) {
            const PoseRange& range = box.pieces[*actor.piece];
            pose = boxes_.loose_pose(*actor.piece, range);
            actor.loose.is_fixed = actor.loose.is_fixed && range.keeps_place && range.keeps_angle;
            actor.may_be_unmoved = boxes_.holds_start(*actor.piece, range);
            actor.posed.player.tray = !boxes_.is_on_board(*actor.piece, range);
            take_middle_pose();
            trace_outline(actor.posed, actor.outline.outline);
            actor.outline.bounds = bounds_of(actor.outline.outline);
            actor.outline.play = pose.most_shift() + pose.swing_radians() * actor.reach;
        }
        boxes_.clocks().add_motion(actor.loose.index, times_, pose);
        take_middle_pose();
    }
}

bool BoxJudge::is_surely_illegal() const {
    for (const Actor& actor : actors_) {
        if (actor.may_be_unmoved || actor.posed.motion.any()) continue;
        const auto crosses_it = [&](const Actor& other) {
            return &other != &actor && other.piece && other.posed.on_board() && other.posed.is_solid() &&
                   !other.posed.motion.any() && actor.outline.bounds.overlaps(other.outline.bounds) &&
                   surely_cross(actor.outline, other.outline);
        };
        if (is_surely_barred(actor.outline, puzzle_.level().bounds(), fixed_outlines_) ||
            std::ranges::any_of(actors_, crosses_it))
            return true;
    }
    return false;
}

void BoxJudge::trace(std::size_t gate_state, bool sums_up_echoes) {
    edges_.resize(fixed_edges_);
    tracer_.clear();
    for (Actor& actor : actors_) {
        if (!actor.posed.on_board()) continue;
        if (auto* gate = std::get_if<Gate>(&actor.posed.kind))
            gate->open = goals_.is_open(std::get<Gate>(actor.outline.object->kind), gate_state);
        if (actor.posed.is<Light>()) tracer_.add_light(actor.posed, actor.loose, needs_sure_light_);
        add_loose_edges(actor.posed, actor.loose, edges_);
    }
    tracer_.follow(edges_, sums_up_echoes);
    has_summed_up_ =
        has_summed_up_ || !std::ranges::all_of(tracer_.stretches(), &ConeTracer::Stretch::has_exact_way);
    constexpr std::size_t tests_of_an_incidence = 15;
    edge_tests_ += tracer_.stretches().size() * edges_.size() + tests_of_an_incidence * tracer_.incidences();
}

void BoxJudge::note_arrivals(const WinPattern& pattern, std::span<Lighting> lighting) {
    // What decides a box is mostly the other light on the goal whose way is missing.
    constexpr double weight_of_other_goals = 0.05;
    const std::vector<ConeTracer::Stretch>& stretches = tracer_.stretches();
    for (const ConeTracer::Arrival& arrival : tracer_.arrivals()) {
        const std::size_t number = goals_.number_of(arrival.object.index);
        const Goals::Goal& goal = goals_.all()[number];
        const Color color = stretches[arrival.stretch].color;
        bool is_allowed = true;
        if (pattern.is_about_light() && goal.role != GoalRole::light_up &&
            stretches[arrival.stretch].has_exact_way) {
            way_.assign(1, goal.object);
            for (std::optional<std::size_t> at = arrival.stretch; at; at = stretches[*at].parent)
                way_.push_back(stretches[*at].source.index);
            std::ranges::reverse(way_);
            tidy_way(puzzle_, way_);
            is_allowed = !pattern.rules_out({&way_, 1});
        }
        Lighting& light = lighting[number];
        light.any = light.any | color;
        if (goal.takes(color)) light.fitting = light.fitting | color;
        if (goal.takes(color) && is_allowed) light.allowed = light.allowed | color;
        if (arrival.is_sure) light.sure = light.sure | color;
        const bool is_in_question =
            !pattern.missing_way || pattern.missing_way->back() == name_in_routes(puzzle_, goal.object);
        if (!arrival.is_sure)
            blame(arrival.stretch, arrival.length, arrival.object,
                  is_in_question && is_allowed ? 1 : weight_of_other_goals);
    }
}

BoxJudge::Actor* BoxJudge::actor_of(ObjectIndex object) {
    const auto found =
        std::ranges::lower_bound(actors_, object, {}, [](const Actor& actor) { return actor.loose.index; });
    return found != actors_.end() && found->loose.index == object ? &*found : nullptr;
}

void BoxJudge::forget_blurs() {
    for (Actor& actor : actors_) actor.blur = {};
}

void BoxJudge::blame(std::optional<std::size_t> stretch, double length, const LooseObject& target,
                     double weight) {
    // Going back along the light, a turn of the beam counts `length` times at the target, and a shift this
    // many times.
    double shift = 1;
    const auto blur = [&](Actor* actor, double arm, double share) {
        if (actor == nullptr) return;
        Blur& known = actor->blur;
        known.by_degree =
            std::max(known.by_degree, weight * share * radians_per_degree * (arm + shift * actor->reach));
        known.by_unit = std::max(known.by_unit, weight * share * shift * (arm > 0 ? 2 : 1));
    };
    // What is only near the light may block it, or may not.
    constexpr double share_of_bystanders = 0.25;
    // Curves can also focus the light, so their gains soon overstate.
    constexpr double most_shift = 30;
    blur(actor_of(target.index), 0, 1);
    std::uint64_t near = 0;
    for (; stretch; stretch = tracer_.stretches()[*stretch].parent) {
        const ConeTracer::Stretch& part = tracer_.stretches()[*stretch];
        shift = std::min(most_shift, shift + length * part.gain.by_shift);
        blur(actor_of(part.source.index), part.goes_straight_on ? 0 : part.parent ? 2 * length : length, 1);
        near |= part.touched;
        length = length * part.gain.by_turn + shift * part.parent_length;
    }
    shift = 1;
    for (Actor& actor : actors_) {
        if ((near & actor.loose.mark) != 0) blur(&actor, 0, share_of_bystanders);
    }
}

void BoxJudge::blame_loss(const ConeTracer::Loss& loss) {
    // Past the loss, the light would have gone on for about this long.
    const double onward = length(puzzle_.level().size) / 8;
    blame(loss.stretch, loss.length + onward, loss.object, 1);
    if (Actor* actor = actor_of(loss.object.index);
        actor != nullptr && loss.cause == ConeTracer::Loss::Cause::too_wide)
        actor->blur.by_degree += 2 * onward * radians_per_degree;
}

void BoxJudge::choose_axis(const PoseBox& box, Judgement& judgement) const {
    // Below this, what is left of the blur is the margin that every cone has.
    double most = cone_slack / 10;
    double most_of_any = 0;
    std::optional<ObjectIndex> most_blurred;
    for (const Actor& actor : actors_) {
        const auto weigh = [&](BoxAxis axis, double rate) {
            const double blur = boxes_.width(box, axis) * rate;
            if (blur > most) judgement.axis = axis;
            if (blur > most_of_any) most_blurred = actor.loose.index;
            most = std::max(most, blur);
            most_of_any = std::max(most_of_any, blur);
        };
        for (std::size_t i = 0; actor.piece && i < puzzle_.freedoms_of(*actor.piece).size(); ++i) {
            const bool is_angle = puzzle_.freedoms_of(*actor.piece)[i].way == Freedom::Way::angle;
            weigh({*actor.piece, i}, is_angle ? actor.blur.by_degree : actor.blur.by_unit);
        }
        const Motion& motion = actor.posed.motion;
        const auto [path, spin] = boxes_.clocks().drive_of(actor.loose.index);
        if (path) weigh({.clock = path}, actor.blur.by_unit * motion.speed / ticks_per_second);
        if (spin) weigh({.clock = spin}, actor.blur.by_degree * std::abs(motion.spin) / ticks_per_second);
    }
    if (judgement.obstacle.cause == Obstacle::Cause::too_close) judgement.obstacle.object = most_blurred;
    // Where the light is lost for a cause that no halving removes, a small box shows it.
    const double small_blur = length(puzzle_.level().size) / 1e5;
    if (judgement.obstacle.cause != Obstacle::Cause::too_close && most < small_blur) judgement.axis.reset();
}

// In any state of the gates, whether or not the switches could bring that about.
bool BoxJudge::may_light_houses() const {
    const std::vector<Goals::Goal>& goals = goals_.all();
    for (std::size_t state = 0; state < goals_.gate_states(); ++state) {
        bool may_light_all = true;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            const Lighting& light = lighting_[state * goals.size() + i];
            if (goals[i].role == GoalRole::fill &&
                !(goals[i].is_lit_by(light.allowed) && goals[i].takes(light.sure)))
                may_light_all = false;
        }
        if (may_light_all) return true;
    }
    return false;
}

BoxJudge::Judgement BoxJudge::judge_light(const WinPattern& pattern, BoxAim aim, bool sums_up_echoes) {
    has_summed_up_ = false;
    const std::size_t goals = goals_.all().size();
    lighting_.assign(goals * goals_.gate_states(), {});
    forget_blurs();
    Judgement judgement{.may_win = true, .obstacle = {Obstacle::Cause::too_close}};
    for (std::size_t state = 0; state < goals_.gate_states() && !judgement.lost_the_light; ++state) {
        trace(state, sums_up_echoes);
        for (const ConeTracer::Stretch& stretch : tracer_.stretches())
            judgement.lit_pieces |= stretch.touched | stretch.source.mark;
        const std::span<Lighting> lighting = std::span(lighting_).subspan(state * goals, goals);
        note_arrivals(pattern, lighting);
        const std::optional<ConeTracer::Loss>& loss = tracer_.loss();
        if (!loss) continue;
        // Harm that is sure is done wherever the rest of the light goes.
        for (std::size_t goal = 0; goal < goals && goals_.gate_states() == 1; ++goal) {
            const bool counts = aim == BoxAim::win || goals_.all()[goal].role == GoalRole::fill;
            if (counts && goals_.all()[goal].is_spoilt_by(lighting[goal].sure)) return {};
        }
        judgement.lost_the_light = true;
        forget_blurs();
        blame_loss(*loss);
        judgement.obstacle = loss->cause == ConeTracer::Loss::Cause::unclear_glass
                                 ? Obstacle{Obstacle::Cause::unclear_glass, loss->object.index}
                                 : Obstacle{Obstacle::Cause::long_light};
    }
    if (!judgement.lost_the_light && !(aim == BoxAim::win ? goals_.may_win(lighting_) : may_light_houses()))
        return {};
    return judgement;
}

BoxJudge::Judgement BoxJudge::judge(const PoseBox& box, const WinPattern& pattern, BoxAim aim) {
    // The gates stand as the light of the tick before has set them, and `Goals` looks for that in the same
    // light.
    pose_actors(box, aim == BoxAim::win && goals_.gate_states() > 1);
    if (is_surely_illegal()) return {};
    Judgement judgement = judge_light(pattern, aim, true);
    const bool kept_coarse_light = !judgement.lost_the_light;
    if (judgement.may_win && has_summed_up_) {
        for (Actor& actor : actors_) actor.coarse_blur = actor.blur;
        judgement = judge_light(pattern, aim, false);
        // Light that cannot be followed may still be ruled out as a whole, once what it comes to is narrower.
        for (Actor& actor : actors_) {
            if (!judgement.lost_the_light) break;
            actor.blur = {std::max(actor.blur.by_degree, actor.coarse_blur.by_degree),
                          std::max(actor.blur.by_unit, actor.coarse_blur.by_unit)};
        }
    }
    judgement.is_worth_a_try = kept_coarse_light || !judgement.lost_the_light;
    if (judgement.may_win) choose_axis(box, judgement);
    return judgement;
}

}  // namespace moonbeam
