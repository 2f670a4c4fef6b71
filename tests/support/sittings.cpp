#include "tests/support/sittings.hpp"

#include <cmath>
#include <numbers>

#include "core/play/records/sitting_file.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// The last move comes as long before the end as the house takes to fill.
Play play_of(std::vector<Move> moves, Tick seconds, PlayEnd end) {
    Play play{.moves = std::move(moves), .ticks = seconds * ticks_per_second, .end = end};
    Tick tick = play.ticks - 2 * ticks_per_second - std::ssize(play.moves);
    for (Move& move : play.moves) move.tick = ++tick;
    return play;
}

}  // namespace

Level two_way_level(std::string id) {
    Level level = level_of(
        {light("moon", {100, 100}), with_rights(mirror("m1", {400, 100}, 80, 80, true), {.rotate = true}),
         with_rights(mirror("m2", {400, 300}, 100, 60, true), {.rotate = true}), house("home", {700, 300})},
        {960, 540});
    level.id = std::move(id);
    level.name = "Two ways";
    level.solution = {{"m1", {}, 45}, {"m2", {}, 45}};
    return level;
}

Object wall_across_the_shortcut() {
    return box("block", Wall{}, {550, 200}, {60, 60});
}

Play meant_win(Tick seconds) {
    return play_of(two_way_level().solution, seconds, PlayEnd::won);
}

Play shortcut_win(Tick seconds) {
    const double half_the_turn = std::atan2(200, 300) * 90 / std::numbers::pi;
    return play_of({{"m2", {}, 120}, {"m1", {}, half_the_turn}}, seconds, PlayEnd::won);
}

Play lost_play(Tick seconds, PlayEnd end) {
    return play_of({{"m1", {}, 135}}, seconds, end);
}

std::string sitting_text(const std::string& id, const std::string& tester, const Level& level,
                         std::vector<Play> plays) {
    std::string text = sitting_line(id, "A game") + tester_line(tester);
    const std::shared_ptr<const Edition> usual = edition_of(level, level.id, level.name);
    std::set<std::string> written;
    int number = 0;
    for (Play& play : plays) {
        play.id = id + "-" + std::to_string(++number);
        const Edition& edition = play.edition ? *play.edition : *usual;
        if (written.insert(edition.digest).second) text += edition_line(edition);
        text += start_line(play.id, edition, play.folder) + progress_line(play);
        for (const PinnedNote& note : play.notes) text += note_line(play.id, note);
        if (play.rating) text += rating_line(play.id, *play.rating);
    }
    return text;
}

}  // namespace moonbeam::test
