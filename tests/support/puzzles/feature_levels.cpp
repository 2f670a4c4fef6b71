#include "tests/support/puzzles/feature_levels.hpp"

#include <functional>
#include <map>

#include "core/game/freedom.hpp"
#include "core/game/legal_moves.hpp"
#include "core/game/still.hpp"
#include "core/game/tray_rule.hpp"
#include "core/level/pose.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "tests/support/holes.hpp"

namespace moonbeam::test {
namespace {

constexpr double feature_cell = 40;
constexpr TraceLimits short_light{.bounces_per_light = 500, .threads = 1};
constexpr std::array<std::string_view, std::variant_size_v<Shape>> shape_names{"point", "segment", "box",
                                                                               "circle", "path"};

constexpr auto object_rule_fields() {
    return std::tuple_cat(Object::intent_fields(), Object::scenery_fields());
}
constexpr auto level_rule_fields() {
    return std::tuple_cat(LevelHeader::intent_fields(), std::tuple{std::get<0>(LevelHeader::board_fields())},
                          std::tuple{std::get<0>(LevelHeader::rule_fields())});
}

/// Gives fields values at which pieces touch, overlap and line up on a grid. A new type does not compile
/// here, and a new key for a number is not found, so nothing is left out unseen.
class FieldDice {
public:
    explicit FieldDice(Dice& dice) : dice_(dice), favourite_shape_(dice.pick(each_alternative(Shape{}))) {}

    /// Each level has its favourite keys, which it sets nearly everywhere, so that rare things meet.
    template <class Record, class Fields>
    void vary(Record& record, const Fields& fields, double share_of_favourites) {
        const auto vary_one = [&](const auto& field) {
            const double share = is_seldom(field.key) ? share_of_favourites / 4 : share_of_favourites;
            const bool is_favourite = favourites_.try_emplace(field.key, dice_.chance(share)).first->second;
            if (dice_.chance(is_favourite ? 0.8 : share / 4)) draw(record.*field.member, field.key);
        };
        std::apply([&](const auto&... field) { (vary_one(field), ...); }, fields);
    }

    Shape shape_for(ShapeForm form) {
        if (form == ShapeForm::point) return PointShape{};
        const double roll = dice_.between(0, 1);
        Shape shape = roll < 0.4   ? SegmentShape{}
                      : roll < 0.9 ? favourite_shape_
                                   : dice_.pick(each_alternative(Shape{}));
        std::visit(
            [&](auto& each) {
                if constexpr (std::tuple_size_v<decltype(each.fields())> > 0) {
                    const auto size = std::get<0>(each.fields());
                    vary(each, each.fields(), 0.5);
                    draw(each.*size.member, size.key);
                }
            },
            shape);
        const Outline outline = outline_of(Object{"", Wall{}, shape});
        const bool is_box = std::holds_alternative<BoxShape>(shape);
        const bool fits = form == ShapeForm::any      ? outline.edge_count() > 0
                          : form == ShapeForm::closed ? outline.closed
                          : form == ShapeForm::round  ? outline.closed && outline.arc
                                                      : is_box;
        return fits ? shape : shape_for(form);
    }

private:
    // Each of these leaves little to prove.
    static bool is_seldom(std::string_view key) {
        return std::ranges::count(std::array<std::string_view, 3>{"latch", "linger", "scenery"}, key) > 0;
    }

    void draw(double& number, std::string_view key) {
        static const std::map<std::string_view, std::vector<double>> numbers{
            {"spread", {90, 180}},        {"width", {40, 80}},
            {"hold", {0, 0.02, 0.5}},     {"index", {1.1, 2.5}},
            {"dispersion", {0.05}},       {"linger", {0.05, 1}},
            {"text_size", {30}},          {"mass", {5}},
            {"restitution", {0.5}},       {"radius", {10, 15, 20}},
            {"arc", {50, 110, 180, 270}}, {"length", {30, 40, 40, 80, 120}},
            {"step", {45, 90, 90, 180}},  {"grid", {feature_cell}},
            {"speed", {20, 400}},         {"spin", {-90, 10}},
            {"time_limit", {0.4, 10}}};
        number = dice_.pick(numbers.at(key));
    }
    void draw(Vec2& pair, std::string_view key) {
        static const std::map<std::string_view, std::vector<Vec2>> pairs{
            {"size", {{20, 20}, {40, 40}, {60, 10}}},
            {"velocity", {{200, 0}, {-50, 300}}},
            {"range", {{0, 135}, {180, 45}, {45, 90}}}};
        pair = dice_.pick(pairs.at(key));
    }
    void draw(std::vector<Vec2>& points, std::string_view key) {
        constexpr double cell = feature_cell;
        static const std::map<std::string_view, std::vector<std::vector<Vec2>>> runs{
            {"points", {{{-20, -20}, {20, -20}, {20, 20}, {-20, 20}}, {{-20, 20}, {20, 20}, {0, -30}}}},
            {"rail", {{{cell, 0}}, {{0, -cell}, {0, cell}, {cell, cell}}}},
            {"path", {{{0, cell}}, {{-5 * cell, 0}, {0, 2}}}}};
        points = dice_.pick(runs.at(key));
    }
    void draw(std::int64_t& count, std::string_view /*key*/) { count = dice_.chance(0.7) ? 2 : 3; }
    static void draw(Holes& holes, std::string_view /*key*/) { holes = {rectangle({-6, -6}, {6, 8})}; }
    static void draw(bool& flag, std::string_view /*key*/) { flag = !flag; }
    static void draw(std::string& text, std::string_view /*key*/) { text = "b"; }
    static void draw(Tint& tint, std::string_view /*key*/) { tint = {0xff0000}; }
    template <class Choice>
        requires std::is_enum_v<Choice>
    void draw(Choice& choice, std::string_view /*key*/) {
        choice = dice_.pick(choices_of(choice));
    }
    template <class Value>
    void draw(std::optional<Value>& value, std::string_view key) {
        draw(value.emplace(), key);
    }

    Dice& dice_;
    Shape favourite_shape_;
    std::map<std::string_view, bool> favourites_;
};

class FeatureLevelMaker {
public:
    FeatureLevelMaker(std::uint64_t seed, bool stepped) : dice_(seed), fields_(dice_), stepped_(stepped) {
        level_.size = Vec2{static_cast<double>(4 + dice_.below(2)), static_cast<double>(4 + dice_.below(2))} *
                      feature_cell;
    }

    Level make() {
        fields_.vary(level_, level_rule_fields(), 0.3);
        for (int lights = dice_.chance(0.2) ? 2 : 1; lights > 0; --lights) add_light(0.1);
        const bool has_halls = dice_.chance(0.15);
        const Kind favourite = dice_.pick(std::array<Kind, 4>{Mirror{}, Mirror{}, Splitter{}, Filter{}});
        for (std::size_t steps = 1 + dice_.below(3); steps > 0; --steps) {
            if (has_halls && dice_.chance(0.5)) add_hall_of_mirrors();
            const double roll = dice_.between(0, 1);
            add(drawn(roll < 0.6   ? favourite
                      : roll < 0.7 ? Splitter{}
                                   : dice_.pick(each_alternative(Kind{}))),
                pieces_ == 0 ? 0.8 : 0.3);
        }
        if (has_halls && dice_.chance(0.3)) add_hall_of_mirrors();
        Object home = drawn(House{0.3});
        home.scenery = false;
        add(home, 0.05);
        if (dice_.chance(0.15)) add_door();
        if (dice_.chance(0.4)) add(drawn(Sleeper{}), 0.05);
        for (int others = dice_.chance(0.12) ? 14 : 0; others > 0; --others)
            add(drawn(dice_.pick(each_alternative(Kind{}))), 0.2);
        return level_;
    }

private:
    using LegChoice = std::function<bool(const Leg&)>;

    static bool is_last(const Leg& leg) { return !leg.onward; }

    Object drawn(Kind kind) {
        std::visit([&](auto& each) { fields_.vary(each, each.fields(), 0.3); }, kind);
        Object object{"", kind, fields_.shape_for(facts_of(kind).form)};
        fields_.vary(object, object_rule_fields(), 0.15);
        if (dice_.chance(stepped_ ? 0.02 : 0.06)) fields_.vary(object.motion, Motion::fields(), 0.6);
        object.angle = 45 * static_cast<double>(dice_.below(8));
        if (!stepped_ && dice_.chance(0.5)) object.angle += dice_.between(-20, 20);
        return object;
    }

    Vec2 any_cell() { return on_a_grid(dice_.within(level_.bounds()), feature_cell); }

    static Vec2 on_a_grid(Vec2 point, double grid) {
        return Vec2{std::round(point.x / grid), std::round(point.y / grid)} * grid;
    }

    // A free point on a chosen leg or a little past its end, and the light's direction there.
    Ray site(const LegChoice& is_chosen, double grid) {
        const Level solved = solved_state(level_);
        const Trace trace = still_of(solved, short_light).trace;
        std::vector<Ray> sites;
        const double past_the_end = dice_.chance(0.3) ? 2 * feature_cell : 0;
        for (const Leg& leg : trace.legs) {
            const double length = is_chosen(leg) ? distance(leg.from, leg.to) + past_the_end : 0;
            for (double along = grid; along < length; along += feature_cell / 2) {
                const Vec2 point = Ray{leg.from, leg.direction}.at(along);
                const auto is_there = [&](const Object& other) {
                    return distance(other.position, point) < grid / 2;
                };
                if (level_.bounds().contains(point) && std::ranges::none_of(solved.objects, is_there))
                    sites.push_back(
                        {stepped_ && grid == feature_cell ? on_a_grid(point, grid) : point, leg.direction});
            }
        }
        return sites.empty() || dice_.chance(0.03) ? Ray{any_cell(), {1, 0}} : dice_.pick(sites);
    }

    // It may stand on the level's edge, with some of its beams outside.
    void add_light(double chance_of_rights) {
        Object light = drawn(Light{});
        light.scenery = false;
        light.position = any_cell();
        const Vec2 to_the_middle = level_.bounds().centre() + Vec2{1, 2} - light.position;
        if (dice_.chance(0.8)) light.angle = 45 * std::round(heading_of(to_the_middle) / 45);
        if (stepped_ && dice_.chance(0.7)) light.angle = 90 * std::round(light.angle / 90);
        add_at(light, chance_of_rights);
    }

    void add(Object object, double chance_of_rights) {
        const bool is_anywhere = dice_.chance(0.15);
        const Ray there = site([&](const Leg& leg) { return is_anywhere || is_last(leg); }, feature_cell);
        object.position = there.origin;
        if (object.facts().steers_light() && dice_.chance(0.7))
            object.angle = wrap_degrees(45 * std::round(heading_of(there.direction) / 45) +
                                        (dice_.chance(0.5) ? 45 : 135));
        if (!add_at(object, chance_of_rights)) return;
        const Object piece = level_.objects[level_.objects.size() - 1];
        const bool goes_anywhere = piece.player.can_move() && piece.player.rail.empty();
        const bool has_twin = goes_anywhere && pieces_ < most_pieces && dice_.chance(0.7);
        if (has_twin) add_twin_of(piece, object.angle);
        // Where surfaces lie on each other, ids decide.
        if (dice_.chance(has_twin && level_.use_whole_tray ? 0.7 : 0.1)) {
            object.id = piece.id + "+";
            level_.objects.add(object);
        }
    }

    // It may or may not be able to take the same angles, and may have another look.
    void add_twin_of(Object twin, double angle) {
        twin.angle += dice_.pick(std::array{0.0, 0.0, 45.0, 90.0});
        twin.position = any_cell();
        twin.id += "++";
        if (auto* mirror = std::get_if<Mirror>(&twin.kind)) mirror->water = twin.position.x < twin.position.y;
        if (level_.use_whole_tray || dice_.chance(0.5))
            level_.solution.push_back(
                {twin.id, site(is_last, feature_cell).origin, nearest_legal_angle(twin, angle)});
        level_.objects.add(twin);
        if (dice_.chance(0.6)) swap_ids_of_the_last_two();
        ++pieces_;
    }

    void swap_ids_of_the_last_two() {
        const std::size_t last = level_.objects.size() - 1;
        const std::string first_id = level_.objects[last - 1].id;
        const std::string second_id = level_.objects[last].id;
        level_.objects.edit(last - 1, [&](Object& object) { object.id = second_id; });
        level_.objects.edit(last, [&](Object& object) { object.id = first_id; });
    }

    // Makes `object`'s pose that of the solution, and starts it elsewhere. True if it is a piece.
    bool add_at(Object object, double chance_of_rights) {
        object.id = new_id();
        const bool is_piece = pieces_ < most_pieces && !object.scenery && dice_.chance(chance_of_rights);
        PlayerRights& rights = object.player;
        while (is_piece && !rights.any()) fields_.vary(rights, PlayerRights::fields(), 0.2);
        if (is_piece && level_.use_whole_tray && dice_.chance(0.8)) rights.tray = true;
        if (stepped_ && rights.can_turn() && rights.step == 0) rights.step = 90;
        if (stepped_ && rights.can_move()) rights.grid = feature_cell;
        Move move{object.id};
        if (rights.can_turn()) {
            move.angle =
                std::exchange(object.angle, wrap_degrees(object.angle + std::max(45.0, rights.step)));
            move.angle = nearest_legal_angle(object, *move.angle);
        }
        if (rights.can_move()) {
            move.position = object.position;
            object.position = rights.rail.empty() ? any_cell() : object.position - rights.rail.back();
        }
        if (is_piece) level_.solution.push_back(move);
        level_.objects.add(object);
        pieces_ += is_piece ? 1 : 0;
        return is_piece;
    }

    // A gate before the house, and a piece that can send light to its switch.
    void add_door() {
        const auto home = static_cast<ObjectIndex>(level_.objects.size() - 1);
        const Ray doorway = site([&](const Leg& leg) { return leg.object == home; }, feature_cell / 2);
        const std::size_t key = level_.objects.size();
        if (dice_.chance(0.5)) {
            add_light(0.9);
        } else {
            add({"", Splitter{}, SegmentShape{30}}, 0.9);
        }
        const Vec2 source = solved_state(level_).objects[key].position;
        Object bell = drawn(Switch{});
        bell.position = site([&](const Leg& leg) { return touches(leg.from, source) && leg.object != home; },
                             feature_cell / 2)
                            .origin;
        add_at(bell, 0.05);
        Object door = drawn(Gate{});
        door.position = doorway.origin;
        add_at(door, 0.05);
    }

    // The light bounces more often in it than a trial follows, or even than the game does, and then goes on
    // nearly as it was.
    void add_hall_of_mirrors() {
        const double gap = 1.0 / (dice_.chance(stepped_ ? 0.9 : 0.3) ? 400 : 12'000);
        const Ray mouth = site(is_last, feature_cell / 2);
        const double angle = heading_of(mouth.direction) - 45;
        const Vec2 along = direction_of(angle);
        for (const double side : {-gap, gap})
            level_.objects.add(
                mirror(new_id(), mouth.origin + (along + left_of(along) * side) / 2, angle, 1, true));
    }

    // Ids settle ties, so their order must not be that of the file.
    std::string new_id() {
        return static_cast<char>('a' + dice_.below(26)) + std::to_string(level_.objects.size());
    }

    static constexpr std::size_t most_pieces = 3;

    Dice dice_;
    FieldDice fields_;
    bool stepped_;
    Level level_;
    std::size_t pieces_ = 0;
};

bool is_lit_by_its_solution(const Level& level) {
    const tl::expected<Level, Refusal> solved = make_moves(level, level, level.solution);
    if (!solved) return false;
    const Trace light = still_of(*solved, short_light).trace;
    return light.all_houses_lit() &&
           !unused_tray_piece(level, light, [&](ObjectIndex i) { return solved->objects[i].on_board(); });
}

enum class Wanted : std::uint8_t { those_set, all };

template <class Record, class Fields>
void add_features(std::string_view name, const Record& record, const Fields& fields, Wanted wanted,
                  Features& features) {
    [[maybe_unused]] const auto add = [&](const auto& field) {
        if (wanted == Wanted::all || record.*field.member != Record{}.*field.member)
            features.insert(std::string(name) + '.' + std::string(field.key));
    };
    std::apply([&](const auto&... field) { (add(field), ...); }, fields);
}

void add_features(const Object& object, Wanted wanted, Features& features) {
    const auto add_whole = [&](std::string_view name, const auto& variant) {
        features.emplace(name);
        std::visit([&](const auto& each) { add_features(name, each, each.fields(), wanted, features); },
                   variant);
    };
    add_whole(name_of(object.kind), object.kind);
    add_whole(shape_names[object.shape.index()], object.shape);
    add_features("player", object.player, PlayerRights::fields(), wanted, features);
    add_features("motion", object.motion, Motion::fields(), wanted, features);
    add_features("object", object, object_rule_fields(), wanted, features);
}

}  // namespace

Level feature_level(std::uint64_t seed, bool stepped) {
    // Most would be lost from the start, and on those a prover can hardly be wrong.
    const std::uint64_t tries = seed % 4 == 0 ? 1 : 12;
    for (std::uint64_t attempt = 1;; ++attempt) {
        Level level = FeatureLevelMaker(mixed(seed, attempt), stepped).make();
        if (attempt == tries || is_lit_by_its_solution(level)) return level;
    }
}

Features features_of(const Object& object) {
    Features features;
    add_features(object, Wanted::those_set, features);
    return features;
}

Features features_of(const Level& level) {
    Features features;
    add_features<LevelHeader>("level", level, level_rule_fields(), Wanted::those_set, features);
    for (const Object& object : level.objects) add_features(object, Wanted::those_set, features);
    return features;
}

Features all_features() {
    Features features;
    add_features("level", LevelHeader{}, level_rule_fields(), Wanted::all, features);
    for (const Kind& kind : each_alternative(Kind{})) {
        for (const Shape& shape : each_alternative(Shape{}))
            add_features({"", kind, shape}, Wanted::all, features);
    }
    return features;
}

}  // namespace moonbeam::test
