#include <cstdlib>

#include "core/io/exchange/exchange.hpp"
#include "core/io/file_error.hpp"
#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/level/color.hpp"
#include "core/level/data.hpp"
#include "core/level/field.hpp"
#include "core/level/kind.hpp"
#include "core/level/level.hpp"
#include "core/level/limits.hpp"
#include "core/level/motion.hpp"
#include "core/level/object.hpp"
#include "core/level/object_list.hpp"
#include "core/level/overloaded.hpp"
#include "core/level/pose.hpp"
#include "core/level/rights.hpp"
#include "core/level/shape.hpp"
#include "tests/released_api/promises.hpp"

namespace user {

using namespace moonbeam;

namespace {

// It stops compiling if the variant gains an alternative.
template <class... Known>
bool is_one_of(const std::variant<Known...>& /*any*/) {
    return true;
}

void use_kinds() {
    const std::vector<Kind> kinds{Light{Color::red, 3, 20, 10},
                                  Mirror{true},
                                  Wall{true},
                                  House{1, Color::red},
                                  Splitter{},
                                  Filter{Color::blue},
                                  Glass{1.4, 0.1},
                                  Sleeper{},
                                  Checkpoint{Color::red},
                                  Switch{"b", Color::red},
                                  Gate{"b", true},
                                  Zone{},
                                  Note{"hello"},
                                  Ball{{{1, 2}, 3, 0.5}},
                                  Crate{}};
    EXPECT(is_one_of<Light, Mirror, Wall, House, Splitter, Filter, Glass, Sleeper, Checkpoint, Switch, Gate,
                     Zone, Note, Ball, Crate>(kinds[0]));
    EXPECT(is_one_of<PointShape, SegmentShape, BoxShape, CircleShape, PathShape>(Shape{CircleShape{5, 90}}));
    EXPECT(std::get<Light>(kinds[0]).spread == 20 && std::get<Glass>(kinds[6]).dispersion == 0.1);
    EXPECT(std::get<Ball>(kinds[13]).restitution == 0.5 && PathShape{{}, true}.fewest_points() == 3);
    EXPECT(each_alternative(kinds[0]).size() == 15 && name_of(kinds[1]) == Mirror::name);
    EXPECT(!has_shape(kinds[0]) && wanted_color(kinds[3]) == Color::red);
    EXPECT(
        std::visit(Overloaded{[](const Gate& gate) { return gate.open; }, [](const auto&) { return false; }},
                   kinds[10]));
    EXPECT(name_of((Color::red | Color::green) & Color::white) == "yellow" &&
           choices_of(Color{}).size() == 7);

    const Field<House, double> hold = field(&House::hold, "hold", "Hold", "", Range{0, 9});
    EXPECT(House{}.*hold.member == 2 && std::get<0>(House::fields()).key == hold.key && hold.range.max == 9);
    EXPECT(any_size.max == max_coordinate && any_finite.min < 0 && level_size_range.min > 0);
    EXPECT(max_objects >= 500'000 && max_solution_moves >= 10'000 && max_tick >= 1'000'000'000);
    EXPECT(max_file_bytes >= 256U << 20U && max_nesting >= 64 && max_file_values >= 16'000'000);
}

void use_objects() {
    const Data::Map map{DataEntry{"n", Data{Data::Number{"1.0"}, 7}}, {"list", {Data::List{}}}};
    EXPECT(find_entry(map, "n")->as<Data::Number>()->text == "1.0" && Data{}.is_null());
    const PlayerRights rights{false, 15, Vec2{0, 90}, false, 10, {{0, 0}, {50, 0}}, false, map};
    const Motion motion{{{60, 0}}, 30, Repeat::once, 5, map};
    EXPECT(rights.can_turn() && rights.can_move() && rights.any() && rights.grid == 10 && motion.any());
    EXPECT(offset_after(motion, 1).x == 30 && point_along(rights.rail, 20).x == 20);
    EXPECT(name_of(choices_of(motion.repeat)[1]) == "loop");

    Object crate{"c", Crate{}, BoxShape{{4, 2}}, {10, 10}, 90, rights, motion, true, false, {map}, map};
    crate.set_velocity({1, 0});
    EXPECT(crate.is<Crate>() && crate.body()->velocity.x == 1 && crate.is_solid() && crate.on_board());
    EXPECT(crate.locked && !crate.hidden && crate.unknown_keys == map && !arc_of(crate));
    Outline outline;
    trace_outline(crate, outline);
    EXPECT(outline.points == outline_of(crate).points && bounds_of(crate).size() == Vec2{2, 4});
    EXPECT(to_local(crate, to_level(crate, {1, 2})) == Vec2{1, 2});
    move_along_rail(crate, {20, 10});
    EXPECT(crate.player.rail[0].x == -10);

    ObjectList list = corner_puzzle().objects;
    const ObjectList before(list.shared());
    list.set(0, crate);
    list.set(1, before.shared_at(1));
    list.edit(2, [](Object& house) { house.angle = 5; });
    std::size_t changed = 0;
    list.for_each_difference(before, [&](std::size_t) { ++changed; });
    EXPECT(changed == 2 && list != before && list.census() == ObjectList::Census{1, 0, 1, 1});
    list.append(before.shared_at(0));
    list.remove_if([](const Object& object) { return object.id == "m"; });
    EXPECT(list.index_of("moon") == 2U && list.find("m") == nullptr && index_by_id(list).at("home") == 1);
    list.truncate(1);
    EXPECT(list.size() == 1 && !list.empty() && list.begin()->id == list[0].id &&
           ++list.begin() == list.end());
    IdMaker ids(list);
    EXPECT(!ids.claim("c") && ids.make("wall7") == "wall1" && tidy(0.1 + 0.2) == 0.3 && tidy(Vec2{}).x == 0);
}

}  // namespace

void use_levels() {
    use_kinds();
    use_objects();
    const LevelHeader header{"id", "name", {800, 600}, {0, 9}, 30, Vec2{1, 2}, Vec2{5, 6}, {}, {}, {}};
    EXPECT(header.bounds().max.x == 800 && header.time_limit == 30 && header.star_seconds->y == 6);
    const Level level = corner_puzzle();
    const Move late{"m", Vec2{300, 100}, 10, false, ticks_per_second, {}};
    Object piece = level.objects[1];
    apply_move(piece, late);
    EXPECT(move_between(level.objects[1], piece)->angle == 10);
    EXPECT(in_tick_order(std::vector{late, level.solution[0]})[1] == late);
    EXPECT(solved_state(level).objects[1].angle == 225 && solved_state(level, -1) == level);
    EXPECT(!has_motion(level) && !has_gates(level) && !has_bodies(level) && !is_sandbox(level));
    EXPECT(posed_at(level, 5) == posed_at(level, 9, Channels{"a"}));
}

void use_files() {
    std::string folder = std::filesystem::temp_directory_path() / "moonbeam-user-XXXXXX";
    EXPECT(::mkdtemp(folder.data()) != nullptr);
    const std::filesystem::path file = path_in_pack(folder + "/pack.json", "one.json");
    const Level level = corner_puzzle();
    const LoadedLevel loaded = parse_level(level_text(level), "text").value();
    EXPECT(loaded.level == level && loaded.warnings.empty() && save_level(level, file) == level_text(level));
    EXPECT(load_level(file)->level == level && load_playable(file)->level.objects == level.objects);
    EXPECT(load_pack(file).error().file == file && !load_replay(file));
    std::filesystem::remove_all(folder);

    const FileError error{"cause", 3, "m", "one.json"};
    EXPECT(error.message() == "one.json: " + error.detail() &&
           error.detail() == "line 3: object \"m\": cause");
    const Pack pack{"First", {"one.json"}, {}, {}};
    const LoadedPack read = parse_pack(pack_text(pack), "text").value();
    EXPECT(read.pack == pack && read.warnings.empty() && max_pack_levels >= 1000);
    const Replay replay = parse_replay(replay_text({level, level.solution, 9, 255}), "text").value();
    EXPECT(replay.ticks == 9 && replay.moves == level.solution &&
           hash_text(replay.hash) == "00000000000000ff");
    for (const std::string& map : {tmj_text(level), tmx_text(level)}) {
        const Imported imported = import_level(map, "map").value();
        EXPECT(imported.level == level && imported.notes.empty());
    }
}

}  // namespace user
