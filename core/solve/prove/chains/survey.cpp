#include "core/solve/prove/chains/survey.hpp"

#include "core/geometry/angle.hpp"
#include "core/light/beam_tree.hpp"
#include "core/solve/prove/chains/shading.hpp"

namespace moonbeam::chains {
namespace {

std::vector<PoseBox> boxes_round_all(const PoseBoxes& boxes) {
    return boxes.covering(any_win()).value_or(std::vector<PoseBox>{});
}

// Sights that hold every line from the disc round one station to the disc round the other.
std::vector<Sight> sights_between(const Station& from, const Station& to, const Posing& posing) {
    // A cone's slopes must stay within 1.
    constexpr double widest_half = 40;
    const LoosePose source = posing.pose_of(from);
    const LoosePose target = posing.pose_of(to);
    const double own_radius = from.reach + source.most_shift() + cone_slack;
    const double radii = own_radius + to.reach + target.most_shift() + cone_slack;
    const Vec2 way = target.position - source.position;
    const double squared = dot(way, way) - radii * radii;
    const double spread = squared > 0 ? heading_of({std::sqrt(squared), radii}) : 180;
    // An odd number, so that the likeliest lines are not parted.
    const int on_each_side = static_cast<int>(std::ceil((spread / widest_half - 1) / 2));
    const double half = spread / (2 * on_each_side + 1);
    const Vec2 steepest = direction_of(half + heading_slack);
    std::array lines{Vec2{-steepest.y / steepest.x, 0}, Vec2{steepest.y / steepest.x, 0}};
    const Bundle bundle = Bundle::round(lines, own_radius / steepest.x);
    std::vector<Sight> sights;
    for (int i = -on_each_side; i <= on_each_side; ++i) {
        const double axis = heading_of(way) + 2 * half * i;
        sights.push_back(
            {&from, &to, axis, {source.position, direction_of(axis), bundle}, length(way) + radii});
    }
    return sights;
}

double reach_by_edges(const Object& object) {
    std::vector<LooseEdge> edges;
    add_loose_edges(object, {0, {object.position, object.angle}}, edges);
    double reach = 0;
    for (const LooseEdge& edge : edges) {
        for (const Vec2 end : {edge.middle.a, edge.middle.b})
            reach = std::max(reach, distance(end, object.position) + edge.bulge);
    }
    return reach;
}

}  // namespace

Posing::Posing(const Puzzle& puzzle) : puzzle_(puzzle) {
    // No pose has that swing, so the first one that is put counts as new.
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece)
        pieces_.push_back({puzzle.authored(piece), {.swing = -1}});
}

void Posing::put(std::size_t piece, const LoosePose& pose) {
    Posed& posed = pieces_[piece];
    const auto tied = [](const LoosePose& each) {
        return std::tie(each.position, each.angle, each.shifts, each.swing);
    };
    if (tied(posed.pose) == tied(pose)) return;
    posed.pose = pose;
    posed.object.position = pose.position;
    posed.object.angle = pose.angle;
    posed.edges.clear();
    add_loose_edges(posed.object, {puzzle_.pieces()[piece].object, pose, false}, posed.edges);
}

LoosePose Posing::pose_of(const Station& station) const {
    if (station.piece) return pose_of(*station.piece);
    const Object& object = puzzle_.level().objects[station.object];
    return {object.position, object.angle};
}

bool Survey::suits(const Puzzle& puzzle) {
    // Every station looks at every other, past every edge.
    constexpr std::int64_t most_stations = 48;
    constexpr std::size_t most_corners = 1000;
    constexpr std::size_t most_first_boxes = 16;
    if (puzzle.is_timed() || puzzle.pieces().size() > std::numeric_limits<PieceSet>::digits) return false;
    std::int64_t stations = 0;
    std::size_t corners = 0;
    bool has_house = false;
    for (const Object& object : puzzle.level().objects) {
        const KindFacts& facts = object.facts();
        const bool is_flat = std::holds_alternative<SegmentShape>(object.shape) && !object.is<Glass>();
        const bool stays_on_its_track = !object.player.can_move() || !object.player.rail.empty();
        if ((facts.steers_light() && !is_flat) || !stays_on_its_track || !object.on_board()) return false;
        if (const auto* light = object.as<Light>()) stations += light->beams;
        if (facts.steers_light() || facts.wants_light()) ++stations;
        if (facts.material) corners += outline_of(object).corner_count();
        has_house = has_house || facts.goal == GoalRole::fill;
    }
    if (!has_house || stations > most_stations || corners > most_corners) return false;
    // A piece that starts off its rail is outside what the sights are worked out for.
    const std::vector<PoseBox> first = boxes_round_all(PoseBoxes(puzzle));
    const auto has_the_same_places = [&](const PoseBox& box) {
        return std::ranges::equal(box.pieces, first.front().pieces, {}, &PoseRange::keeps_place,
                                  &PoseRange::keeps_place);
    };
    return !first.empty() && first.size() <= most_first_boxes &&
           std::ranges::all_of(first, has_the_same_places);
}

Survey::Survey(const Puzzle& surveyed)
    : puzzle(surveyed),
      goals(puzzle.level()),
      boxes(puzzle),
      first_boxes(boxes_round_all(boxes)),
      widest_(puzzle) {
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
        LoosePose pose = boxes.loose_pose(piece, first_boxes.front().pieces[piece]);
        if (puzzle.authored(piece).player.can_turn()) pose.swing = 180;
        widest_.put(piece, pose);
    }
    const ObjectList& objects = puzzle.level().objects;
    for (ObjectIndex i = 0; i < objects.size(); ++i) {
        const Object& object = objects[i];
        const std::optional<std::size_t> piece = puzzle.piece_of(i);
        if (!piece) add_loose_edges(object, {i, {object.position, object.angle}}, fixed_edges_);
        if (const auto* light = object.as<Light>()) {
            const Object plain{"", *light, object.shape};
            for (std::int64_t beam = 0; beam < light->beams; ++beam) {
                const Ray ray = ray_of(plain, beam);
                stations_.push_back({Station::Role::beam, i, piece, length(ray.origin), {}, ray});
            }
        } else if (object.facts().steers_light()) {
            stations_.push_back(
                {Station::Role::optic, i, piece, reach_by_edges(object), {}, {}, sides_of(object)});
        } else if (object.facts().goal != GoalRole::none && goals.all()[goals.number_of(i)].is_needed()) {
            stations_.push_back({Station::Role::goal, i, piece, reach_by_edges(object)});
        }
    }
    for (Station& station : stations_) {
        const auto is_its = [&](const LooseEdge& edge) { return edge.owner.index == station.object; };
        const auto first = std::ranges::find_if(fixed_edges_, is_its);
        station.edges = std::span(fixed_edges_)
                            .subspan(static_cast<std::size_t>(first - fixed_edges_.begin()),
                                     static_cast<std::size_t>(std::ranges::count_if(fixed_edges_, is_its)));
        if (station.role != Station::Role::goal) continue;
        station.goals = only(needed_.size());
        needed_.push_back(&station);
    }
}

std::size_t Survey::look_from(Station& station) const {
    if (station.role == Station::Role::goal) return 0;
    Shading shading;
    for (const Station& target : stations_) {
        stop_if_asked();
        if (&target == &station || target.role == Station::Role::beam) continue;
        for (Sight& sight : sights_between(station, target, widest_)) {
            for (const LooseEdge& edge : fixed_edges_) {
                if (edge.owner.index != station.object && edge.owner.index != target.object)
                    sight.walls.push_back(&edge);
            }
            sight.pieces = ~(only(station.piece) | only(target.piece));
            Passage passage{sight.cone.lines};
            // Once more, to learn what is near the lines that are left.
            if (!shading.shade(sight, widest_, {}, passage) || !shading.shade(sight, widest_, {}, passage))
                continue;
            sight.cone.lines = passage.lines;
            sight.headings = shifted(headings_of(passage.lines), sight.axis);
            sight.pieces = passage.pieces;
            sight.walls = shading.walls_in_view();
            station.sights.push_back(std::move(sight));
        }
    }
    return shading.take_work();
}

void Survey::link_up() {
    for (Station& station : stations_) {
        for (Sight& sight : station.sights) sight.number = sights_++;
    }
    for (std::size_t round = 0; round < stations_.size(); ++round) {
        for (Station& station : stations_) {
            for (const Sight& sight : station.sights) station.goals |= sight.to->goals;
        }
    }
}

void Survey::advance(std::size_t threads, Meter& meter) {
    constexpr std::size_t pairs_of_a_batch = 400;
    std::vector<std::size_t> work(
        std::min(stations_.size() - surveyed_, pairs_of_a_batch / stations_.size()));
    parallel_for(work.size(), threads, [&](std::size_t /*thread*/, std::size_t i) {
        Station& station = stations_[surveyed_ + i];
        station.sights.clear();
        work[i] = look_from(station);
    });
    surveyed_ += work.size();
    for (const std::size_t more : work) meter.add(more);
    if (is_complete()) link_up();
}

}  // namespace moonbeam::chains
