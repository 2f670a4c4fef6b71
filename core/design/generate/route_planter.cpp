#include "core/design/generate/makers.hpp"

#include "core/design/measures.hpp"
#include "core/light/aiming.hpp"

namespace moonbeam {
namespace {

constexpr double mirror_length = 64;
constexpr double house_side = 56;
// From a mirror's middle to any other beam, and half of the way to any other mirror.
constexpr double mirror_room = 58;
constexpr double shortest_leg = 130;
// Where each thing may be, in shares of the level's size.
constexpr Bounds moon_band{{0.06, 0.1}, {0.94, 0.25}};
constexpr Bounds piece_band{{0.06, 0.1}, {0.94, 0.7}};
constexpr Bounds house_band{{0.06, 0.5}, {0.94, 0.85}};
constexpr Bounds lake_band{{0.15, 0.8}, {0.85, 0.87}};
constexpr auto steps_in_a_turn = static_cast<std::size_t>(360 / landscape_step_degrees);

// Lays out the light first, and the objects where it starts, bends and ends.
class RoutePlanter {
public:
    RoutePlanter(const Recipe& recipe, const LandscapePlan& plan, const FreeSpace& space, Dice& dice)
        : recipe_(recipe),
          plan_(plan),
          space_(space),
          dice_(dice),
          level_(recipe.kept),
          scale_(scale_of(level_)) {}

    bool plant() {
        std::vector<Object> houses = all_of_kind<House>(level_);
        for (const Object& house : houses) spots_.push_back(house.position);
        std::vector<OpenBeam> beams{first_beam()};
        const std::size_t lake_before = plan_.has_lake ? 1 + dice_.below(plan_.pieces - 1) : plan_.pieces;
        for (std::size_t i = 0, splitters = plan_.splitters; i < plan_.pieces; ++i) {
            std::swap(beams.back(), beams[dice_.below(beams.size())]);
            if (i == lake_before && !run_to_lake(beams.back())) return false;
            const bool splits = dice_.below(plan_.pieces - i) < splitters;
            splitters -= splits ? 1 : 0;
            if (!run_to_piece(beams.back(), splits)) return false;
            if (splits) beams.push_back({beams.back().from, beams.back().arriving, {}, true});
        }
        for (std::size_t i = 0; i < beams.size(); ++i) {
            if (!run_to_house(beams[i], i < houses.size() ? &houses[i] : nullptr)) return false;
        }
        if (plan_.has_decoy && !add_decoy()) return false;
        scramble();
        return true;
    }

    const Level& level() const { return level_; }
    const std::vector<Segment>& sight_lines() const { return sight_lines_; }

private:
    // Light that has yet to go somewhere.
    struct OpenBeam {
        Vec2 from;
        Vec2 arriving;                      ///< Its direction as it came to `from`.
        std::optional<std::size_t> sender;  ///< The object that is to be aimed.
        bool is_fixed = false;              ///< It goes on in the direction `arriving`.
    };
    struct Bend {
        Vec2 at;
        Vec2 arriving;
        Vec2 leaving;
    };

    Bounds in_level(const Bounds& band) const {
        return {{band.min.x * level_.size.x, band.min.y * level_.size.y},
                {band.max.x * level_.size.x, band.max.y * level_.size.y}};
    }

    OpenBeam first_beam() {
        for (const Object& moon : all_of_kind<Light>(level_)) {
            spots_.push_back(moon.position);
            return {moon.position, direction_of(moon.angle), {}, true};
        }
        spots_.push_back(neat(dice_.within(in_level(moon_band)), scale_));
        return {spots_.back(), {}, add_named(level_, {"moon", Light{}, PointShape{}, spots_.back()})};
    }

    static bool is_a_fair_turn(Vec2 arriving, Vec2 leaving) {
        constexpr double least_degrees = 50;
        constexpr double most_degrees = 152;
        const double turn = std::abs(turn_between(heading_of(arriving), heading_of(leaving)));
        return arriving == Vec2{} || (turn >= least_degrees && turn <= most_degrees);
    }

    // Whether a new leg keeps away from all spots but its own ends.
    bool is_clear(const Segment& leg) const {
        return space_.reach({leg.a, normalized(leg.b - leg.a)}, length(leg)) == length(leg) &&
               std::ranges::none_of(spots_, [&](Vec2 spot) {
                   return spot != leg.a && spot != leg.b && distance(leg, spot) < mirror_room * scale_;
               });
    }

    bool has_room_at(Vec2 place) const {
        const double room = mirror_room * scale_;
        return std::ranges::none_of(legs_, [&](const Segment& leg) { return distance(leg, place) < room; }) &&
               std::ranges::none_of(spots_, [&](Vec2 spot) { return distance(spot, place) < 2 * room; });
    }

    bool fits_a_mirror(Vec2 place) const {
        return has_room_at(place) &&
               space_.is_free(box_outline(square_about(place, mirror_length * scale_ / 2)));
    }

    // A place in `area` that the beam can be sent to. `settle` may move it, or refuse it.
    template <class Settle>
    std::optional<Vec2> find_place(const OpenBeam& beam, const Bounds& area, const Settle& settle) {
        constexpr double longest_leg = 480;
        constexpr double furthest_try = 600;
        constexpr int most_tries = 40;
        for (int tries = 0; tries < most_tries; ++tries) {
            const Vec2 wanted =
                beam.is_fixed
                    ? beam.from + beam.arriving * (dice_.between(shortest_leg, furthest_try) * scale_)
                    : dice_.within(area);
            const std::optional<Vec2> place =
                area.contains(wanted) ? settle(neat(wanted, scale_)) : std::nullopt;
            if (place && distance(*place, beam.from) < longest_leg * scale_ &&
                is_clear({beam.from, *place}) &&
                (beam.is_fixed || is_a_fair_turn(beam.arriving, *place - beam.from)))
                return place;
        }
        return std::nullopt;
    }

    // Aims the sender, and gives the direction.
    Vec2 send(const OpenBeam& beam, Vec2 to) {
        const Vec2 leaving = normalized(to - beam.from);
        legs_.push_back({beam.from, to});
        spots_.push_back(to);
        if (!beam.sender) return leaving;
        level_.objects.edit(*beam.sender, [&](Object& sender) {
            const double angle =
                sender.is<Light>() ? heading_of(leaving) : mirror_angle_between(beam.arriving, leaving);
            sender.angle = wrap_degrees(std::round(10 * angle) / 10);
            if (sender.is<Mirror>()) bends_.push_back({beam.from, beam.arriving, leaving});
        });
        return leaving;
    }

    std::size_t add_piece(Vec2 place, bool splits) {
        Object piece = turning_mirror(scale_);
        piece.position = place;
        if (splits) {
            piece.id = "splitter";
            piece.kind = Splitter{};
        }

        return add_named(level_, std::move(piece));
    }

    bool run_to_piece(OpenBeam& beam, bool splits) {
        const std::optional<Vec2> place = find_place(beam, in_level(piece_band), [&](Vec2 at) {
            return fits_a_mirror(at) ? std::optional(at) : std::nullopt;
        });
        if (!place) return false;
        const Vec2 leaving = send(beam, *place);
        beam = {*place, leaving, add_piece(*place, splits)};
        pieces_.push_back(*beam.sender);
        return true;
    }

    bool run_to_lake(OpenBeam& beam) {
        // Of the angle at which the light comes down on it.
        constexpr Interval sines{0.55, 0.93};
        constexpr Interval half_widths{70, 95};
        // In widths, from its middle.
        constexpr double shore = 0.55;
        const std::optional<Vec2> place = find_place(beam, in_level(lake_band), [&](Vec2 at) {
            const double slope = normalized(at - beam.from).y;
            return has_room_at(at) && slope > sines.from && slope < sines.to ? std::optional(at)
                                                                             : std::nullopt;
        });
        if (!place) return false;
        const Vec2 leaving = send(beam, *place);
        const double width = neat(dice_.between(half_widths) * scale_, scale_) * 2;
        add_named(level_, {"lake", Mirror{.water = true}, SegmentShape{width}, *place});
        spots_.insert(spots_.end(), {*place - Vec2{shore * width, 0}, *place + Vec2{shore * width, 0}});
        beam = {*place, {leaving.x, -leaving.y}, {}, true};
        return true;
    }

    // Onto kept ground, if there is any under it and that is level.
    std::optional<Vec2> house_place(Vec2 wanted, bool may_drop) const {
        constexpr double most_uneven = 5;
        const double half = neat(house_side * scale_ / 2, scale_);
        std::array<double, 3> floors{infinity, infinity, infinity};
        for (const Object& ground : level_.objects) {
            const Outline outline = is_ground(ground, level_) ? outline_of(ground) : Outline{};
            for (std::size_t i = 0; i < outline.edge_count() * floors.size(); ++i) {
                const double x = wanted.x + half * (static_cast<double>(i % floors.size()) - 1);
                const auto hit =
                    intersect(outline.edge(i / floors.size()), {{x, 0}, {x, level_.size.y}}).point;
                if (hit) floors.at(i % floors.size()) = std::min(floors.at(i % floors.size()), hit->y);
            }
        }
        const auto [highest, lowest] = std::ranges::minmax(floors);
        if (may_drop && lowest - highest < most_uneven * scale_) wanted.y = highest - half;
        const Bounds body{wanted - Vec2{half, half}, wanted + Vec2{half, half / 3}};
        return has_room_at(wanted) && space_.is_free(box_outline(body)) ? std::optional(wanted)
                                                                        : std::nullopt;
    }

    bool run_to_house(const OpenBeam& beam, const Object* kept) {
        // The light comes down on a house, so that the ground it stands on is not in the way.
        constexpr double least_descent = 0.1;
        constexpr double cosine_of_straight_on = 0.999;
        const auto settle = [&](Vec2 at) {
            const std::optional<Vec2> place = house_place(at, !beam.is_fixed);
            return place && normalized(*place - beam.from).y > least_descent ? place : std::nullopt;
        };
        const std::optional<Vec2> place =
            kept != nullptr ? kept->position : find_place(beam, in_level(house_band), settle);
        if (!place) return false;
        const Vec2 way = normalized(*place - beam.from);
        const bool arrives = beam.is_fixed ? dot(way, beam.arriving) > cosine_of_straight_on
                                           : is_a_fair_turn(beam.arriving, way);
        if (!arrives || !is_clear({beam.from, *place})) return false;
        send(beam, *place);
        homes_.push_back(*place);
        Color wanted = kept != nullptr ? kept->as<House>()->color.value_or(Color::white) : Color::white;
        if (kept == nullptr) {
            if (recipe_.with.colours)
                wanted = primary_colours.at((first_colour_ + homes_.size()) % primary_colours.size());
            const double side = 2 * neat(house_side * scale_ / 2, scale_);
            add_named(level_, {"home", house_that_wants(wanted), BoxShape{{side, side}}, *place});
        }
        return wanted == Color::white || add_filter(legs_.back(), wanted);
    }

    bool add_filter(Segment leg, Color colour) {
        constexpr Interval along{0.45, 0.65};
        constexpr double shortest_filtered_leg = 150;
        constexpr double filter_room = 0.7 * mirror_room;
        const Vec2 place = neat(lerp(leg.a, leg.b, dice_.between(along)), scale_);
        legs_.pop_back();
        const bool fits = length(leg) > shortest_filtered_leg * scale_ &&
                          std::ranges::none_of(legs_, [&](const Segment& other) {
                              return distance(other, place) < filter_room * scale_;
                          });
        legs_.push_back(leg);
        spots_.push_back(place);
        add_named(level_, {"filter", Filter{colour}, SegmentShape{neat(house_side * scale_, scale_)}, place,
                           wrap_degrees(std::round(heading_of(leg.b - leg.a) + 90))});
        return fits;
    }

    // A mirror that a piece can be aimed at, whether that turns freely or in steps. Of a few such places it
    // takes the nearest to a house, which is what tempts.
    bool add_decoy() {
        constexpr int most_tries = 60;
        constexpr int enough_found = 3;
        constexpr double furthest_decoy = 400;
        std::optional<Segment> best;
        const auto to_home = [&](const Segment& line) { return distance(line.b, homes_.front()); };
        for (int tries = 0, found = 0; tries < most_tries && found < enough_found && !bends_.empty();
             ++tries) {
            const Bend& bend = dice_.pick(bends_);
            const double heading =
                heading_of(bend.leaving) +
                2 * landscape_step_degrees * static_cast<double>(dice_.below(steps_in_a_turn / 2));
            const Segment line{
                bend.at,
                neat(bend.at + direction_of(heading) * (dice_.between(shortest_leg, furthest_decoy) * scale_),
                     scale_)};
            if (!is_a_fair_turn(bend.arriving, line.b - line.a) || !in_level(piece_band).contains(line.b) ||
                !fits_a_mirror(line.b) || !is_clear(line))
                continue;
            ++found;
            if (!best || to_home(line) < to_home(*best)) best = line;
        }
        if (!best) return false;
        sight_lines_.push_back(*best);
        legs_.push_back(*best);
        spots_.push_back(best->b);
        level_.objects.edit(add_piece(best->b, false), [&](Object& decoy) {
            decoy.angle = landscape_step_degrees * static_cast<double>(dice_.below(steps_in_a_turn));
        });
        return true;
    }

    void scramble() {
        constexpr std::size_t fewest_steps_off = 3;
        constexpr std::size_t choices = 8;
        for (const std::size_t index : pieces_) {
            level_.objects.edit(index, [&](Object& piece) {
                level_.solution.push_back({piece.id, {}, piece.angle});
                const double turn =
                    landscape_step_degrees * static_cast<double>(fewest_steps_off + dice_.below(choices));
                piece.angle = tidy(wrap_degrees(piece.angle + (dice_.chance(0.5) ? turn : -turn)));
            });
        }
    }

    const Recipe& recipe_;
    const LandscapePlan& plan_;
    const FreeSpace& space_;
    Dice& dice_;
    Level level_;
    double scale_;
    std::size_t first_colour_ = dice_.below(primary_colours.size());
    std::vector<Vec2> spots_;
    std::vector<Vec2> homes_;
    std::vector<Segment> legs_;
    std::vector<Segment> sight_lines_;
    std::vector<Bend> bends_;
    std::vector<std::size_t> pieces_;
};

}  // namespace

Object turning_mirror(double scale) {
    return {"mirror", Mirror{}, SegmentShape{neat(mirror_length * scale, scale)}, {}, 0, {.rotate = true}};
}

std::optional<PlantedRoute> plant_route(const Recipe& recipe, const LandscapePlan& plan,
                                        const FreeSpace& space, Dice& dice) {
    RoutePlanter planter(recipe, plan, space, dice);
    if (!planter.plant()) return std::nullopt;
    return PlantedRoute{planter.level(), planter.sight_lines()};
}

}  // namespace moonbeam
