#include "core/solve/prove/chains/shading.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam::chains {
namespace {

// A line's height under a point is its moment about it, times √(1 + slope²). That root lies between its
// tangent and its chord.
Bundle with_moment(const Bundle& lines, Vec2 point, Interval moment) {
    if (lines.empty()) return lines;
    const Interval slopes = slopes_of(lines);
    const auto root = [](double slope) { return length(Vec2{1, slope}); };
    const double rise = (slopes.from + slopes.to) / (root(slopes.from) + root(slopes.to));
    const Vec2 chord{rise, rise * slopes.from - root(slopes.from)};
    const Vec2 tangent = Vec2{mid(slopes), -1} / root(mid(slopes));
    return lines.over(point + (moment.to > 0 ? chord : tangent) * moment.to)
        .under(point + (moment.from < 0 ? chord : tangent) * moment.from);
}

// Cuts `cone` to the lines that pass the station as they must, and gives the depths that it can cover.
Interval pass_by(const Station& station, const LoosePose& pose, const Ending& ending, Cone& cone) {
    const Vec2 centre = cone.framed(pose.position);
    const double play = pose.most_shift() + cone_slack;
    cone.lines = with_moment(cone.lines, centre,
                             padded(ending.moment.value_or(Interval{-station.reach, station.reach}), play));
    return padded({centre.x, centre.x}, station.reach + play);
}

}  // namespace

Interval slopes_of(const Bundle& lines) {
    const Bounds box = bounds_of(lines.corners());
    return {box.min.x, box.max.x};
}

Interval headings_of(const Bundle& lines) {
    const auto heading_at = [](double slope) {
        return std::copysign(heading_of({1, std::abs(slope)}), slope);
    };
    const Interval slopes = slopes_of(lines);
    return padded({heading_at(slopes.from), heading_at(slopes.to)}, heading_slack);
}

void Shading::look_along(const Sight& sight, const Posing& posing, const Cone& cone, double depth,
                         Passage& passage) {
    const Interval slopes = slopes_of(cone.lines);
    const auto look_at = [&](const LooseEdge& edge) {
        ++edge_tests_;
        const EdgeView view(cone, slopes, edge);
        if (edge.front == Material::sensor || view.depths_of({0, 1}).from > depth || !view.may_be_in(cone))
            return false;
        views_.push_back(view);
        return true;
    };
    views_.clear();
    for (const LooseEdge* wall : sight.walls) look_at(*wall);
    passage.pieces = 0;
    for (std::size_t piece = 0; piece < posing.size(); ++piece) {
        if ((sight.pieces & only(piece)) == 0) continue;
        for (const LooseEdge& edge : posing.edges_of(piece))
            passage.pieces |= look_at(edge) ? only(piece) : 0;
    }
}

bool Shading::shade(const Sight& sight, const Posing& posing, const std::array<Ending, 2>& endings,
                    Passage& passage) {
    // A bundle with very many corners can no longer be cut.
    constexpr std::size_t most_corners = 10;
    constexpr std::size_t tests_of_a_cut = 8;
    const auto& [leaving, arriving] = endings;
    edge_tests_ += 2 * tests_of_a_cut;
    Cone cone = sight.cone;
    cone.lines = passage.lines;
    cone.start = pass_by(*sight.from, posing.pose_of(*sight.from), leaving, cone);
    const Interval end = pass_by(*sight.to, posing.pose_of(*sight.to), arriving, cone);
    if (leaving.face && !cone.lines.empty()) {
        const EdgeView source(cone, slopes_of(cone.lines), posing.edges_of(*sight.from).front());
        cone.lines = source.hits_on(*leaving.face, cone);
        cone.start = common(cone.start, source.depths_of(source.span_of(cone.lines)));
    }
    if (cone.lines.empty()) return false;

    look_along(sight, posing, cone, end.to, passage);
    passage.clear = {cone.start.to, infinity};
    corners_.clear();
    for (const LooseEdge& edge : posing.edges_of(*sight.to)) {
        const EdgeView target(cone, slopes_of(cone.lines), edge);
        for (const Face face : {Face::front, Face::back}) {
            const bool absorbs = (face == Face::front ? edge.front : edge.back) == Material::wall;
            if (absorbs || arriving.face.value_or(face) != face) continue;
            parts_.assign(1, target.hits_on(face, cone));
            edge_tests_ += tests_of_a_cut;
            if (parts_.front().empty()) continue;
            const double depth = std::max(end.from, target.depths_of(target.span_of(parts_.front())).from);
            for (auto view = views_.begin(); view != views_.end() && !parts_.empty(); ++view) {
                edge_tests_ += tests_of_a_cut * parts_.size() / 2;
                view->cast_shadow({cone.start.to, depth}, parts_);
            }
            for (const Bundle& part : parts_) {
                passage.lines = part;
                passage.clear.to = std::min(passage.clear.to, depth);
                corners_.insert(corners_.end(), part.corners().begin(), part.corners().end());
            }
        }
    }
    if (corners_.size() > std::min(passage.lines.corners().size(), most_corners))
        passage.lines = Bundle::round(corners_, 0);
    return !corners_.empty();
}

std::vector<const LooseEdge*> Shading::walls_in_view() const {
    std::vector<const LooseEdge*> walls;
    for (const EdgeView& view : views_) {
        if (view.edge().owner.is_fixed) walls.push_back(&view.edge());
    }
    return walls;
}

std::size_t Shading::take_work() {
    constexpr std::size_t edge_tests_of_a_try = 100;
    return std::exchange(edge_tests_, 0) / edge_tests_of_a_try;
}

}  // namespace moonbeam::chains
