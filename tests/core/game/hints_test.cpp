#include <doctest/doctest.h>

#include "tests/support/slow_hand.hpp"

namespace moonbeam::test {
namespace {

/// Knows nothing of the level but what the hints show. It takes one to two and a half seconds for a move, and
/// its aim is a little off until it is told so.
struct HintFollower : SlowHand {
    HintFollower(const Level& level, std::uint32_t seed) : SlowHand(level), random(seed) {
        session.hold_clock();
    }

    Hint ask() {
        session.reveal_hint();
        for (int frames = 0; session.attempt().hints().is_searching(); ++frames) {
            longest_search = std::max(longest_search, frames + 1);
            session.advance(1.0 / ticks_per_second);
        }
        return session.attempt().hints().latest().value_or(Hint{});
    }

    void match(std::size_t piece, const Object& pose, double error) {
        const auto seconds = [&] { return random.between(0.6, 1.4); };
        if (!pose.on_board()) return put_away(piece, seconds());
        const PlayerRights& rights = game().authored().objects[piece].player;
        const auto carry_there = [&](Vec2 place) {
            if (rights.can_move() &&
                (!game().piece(piece).on_board() || game().piece(piece).position != place))
                carry(piece, place + random.point(-error, error), seconds());
        };
        const auto turn_there = [&] {
            if (rights.can_turn() && game().piece(piece).on_board() &&
                game().piece(piece).angle != pose.angle)
                turn(piece, pose.angle + random.between(-error, error) / 2, seconds());
        };
        carry_there(pose.position);
        turn_there();
        // In a tight spot, a piece fits only once it has been turned.
        for (int tries = 0; tries < 5 && !is_over() && !stands_like(game().piece(piece), pose); ++tries) {
            if (tries > 0) carry_there(pose.position + random.point(-150, 150));
            turn_there();
            carry_there(pose.position);
        }
    }

    void mess_up() {
        const std::vector<std::size_t> pieces = session.attempt().pieces();
        for (std::size_t left = 1 + random.below(2 * pieces.size()); left > 0 && !is_over(); --left) {
            const std::size_t piece = pieces[random.below(pieces.size())];
            const PlayerRights& rights = game().authored().objects[piece].player;
            const Level solved = solved_state(game().authored());
            const Vec2 size = solved.size;
            // Half of the time, into the place of another piece.
            if (rights.can_move())
                carry(piece,
                      random.below(2) == 0 ? solved.objects[pieces[random.below(pieces.size())]].position
                                           : Vec2{random.between(0, size.x), random.between(0, size.y)},
                      0.3);
            if (rights.can_turn() && game().piece(piece).on_board()) turn(piece, random.between(0, 360), 0.3);
        }
        wait(random.between(0, 8));
    }

    bool wins_within(int most_hints) {
        for (; hints < most_hints && !game().won_at(); ++hints) {
            const Hint hint = ask();
            if (hint.kind == Hint::Kind::locked_out || hint.kind == Hint::Kind::too_late) {
                session.restart();
                session.hold_clock();
                ++restarts;
                continue;
            }
            wait(static_cast<double>(hint.not_before - game().tick()) / ticks_per_second);
            wait(random.between(0.3, 0.8));
            if (hint.long_turn) turn_by(*hint.piece, *hint.long_turn, 2);
            if (hint.piece && !is_over())
                match(*hint.piece, hint.poses[*hint.piece], hint.kind == Hint::Kind::adjust ? 0.02 : 0.6);
            wait(random.between(0.1, 0.3));
        }
        return game().won_at().has_value();
    }

    Random random;
    int hints = 0;
    int restarts = 0;
    int longest_search = 0;  ///< In frames.
};

void check_hints_win(const Level& level, std::uint32_t seeds) {
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        CAPTURE(level.name);
        CAPTURE(seed);
        HintFollower player(level, seed);
        if (seed > 0) player.mess_up();
        CHECK(player.wins_within(30));
        if (level.time_limit == 0 && !has_bodies(level)) CHECK(player.restarts == 0);
    }
}

// Light on "trap" shuts the way to the house for good.
Level level_with_a_trap() {
    Level level = corner_puzzle();
    level.objects.add(circle("trap", Switch{.latch = true}, {100, 400}, 30));
    level.objects.add(chain("gate", Gate{.open = true}, {{350, 300}, {450, 300}}));
    level.objects.edit(1, [](Object& piece) { piece.angle = 215; });
    level.solution = {{"m", {}, 225}};
    return level;
}

}  // namespace

TEST_CASE("following the hints wins every shipped level, from the start and from a mess") {
    std::vector<std::filesystem::path> files = shipped_level_files();
    for (const auto& entry : std::filesystem::directory_iterator(MOONBEAM_LEVELS "/showcase")) {
        if (entry.path().extension() == ".json" && entry.path().filename() != "pack.json")
            files.push_back(entry.path());
    }
    for (const std::filesystem::path& file : files)
        check_hints_win(load_level(file).value().level, under_sanitizer ? 1 : 3);
}

TEST_CASE("following the hints wins levels in several steps, whenever and wherever the player asks") {
    Level latch = level_in_steps("latch");
    latch.solution = {{"mirror2", {}, 304}, {"mirror2", {}, 45, {}, 60}};
    for (const Level& level : {latch, level_in_steps("cloud-and-linger"), level_in_steps("two-locks")})
        check_hints_win(level, under_sanitizer ? 2 : 8);
}

TEST_CASE("hints can be followed where the stored solution is a whole recorded play") {
    SlowHand designer(level_in_steps("latch"));
    designer.turn("mirror2", 304, 2);
    designer.turn("mirror2", 45, 2);
    designer.wait(3);
    Level level = designer.game().authored();
    level.solution = designer.session.moves();
    REQUIRE(level.solution.size() > 200);
    check_hints_win(level, 3);
}

TEST_CASE("a hint leaves out the steps that are behind the player") {
    HintFollower player(level_in_steps("two-locks"), 1);
    player.turn("east-mirror", 216.48, 0.5);
    player.turn("middle-mirror", 343.97, 0.5);
    player.turn("west-mirror", 141.63, 0.5);
    Hint hint = player.ask();
    REQUIRE(hint.piece);
    CHECK(hint.poses[*hint.piece].id == "west-mirror");
    CHECK(hint.poses[*hint.piece].angle == 184.39);

    // A gong is now running out, so the next hint comes by itself.
    player.turn("west-mirror", 184.39, 0);
    player.wait(1);
    hint = player.session.attempt().hints().latest().value();
    CHECK(hint.poses[hint.piece.value()].angle == 170.02);
    CHECK(player.session.attempt().hints().ghosts().size() == 1);
    CHECK(player.session.hint_ticks().size() == 1);
}

TEST_CASE("a hint says to wait for the cloud, and counts down") {
    HintFollower player(level_in_steps("cloud-and-linger"), 1);
    player.turn("mirror2", 303.407, 0.9);
    player.wait(0.3);
    const Hint hint = player.ask();
    // The cloud hides the beam from 1 s to 3 s and from 3.7 s to 5.7 s, so the switch must be lit in between.
    CHECK(hint.not_before > 3 * ticks_per_second);
    CHECK(hint.not_before < 4 * ticks_per_second);
    CHECK(mentions(player.session.advice(), "Wait "));
    player.wait(2.6);
    CHECK(mentions(player.session.advice(), "Now match"));
}

TEST_CASE("a hint says to start again when the player is locked out or too late") {
    HintFollower trapped(level_with_a_trap(), 1);
    CHECK(trapped.ask().kind == Hint::Kind::move);
    trapped.turn("m", 260, 1);
    CHECK(trapped.ask().kind == Hint::Kind::locked_out);
    CHECK(mentions(trapped.session.advice(), "Start the level again"));
    CHECK(trapped.wins_within(5));
    CHECK(trapped.restarts == 1);

    Level timed = level_with_a_trap();
    timed.time_limit = 10;
    HintFollower late(timed, 1);
    late.turn("m", 210, 1);
    late.wait(5);
    CHECK(late.ask().kind == Hint::Kind::move);
    late.wait(2.5);
    CHECK(late.ask().kind == Hint::Kind::too_late);
}

TEST_CASE("a hint says to turn the long way round where the short way sweeps over a trap") {
    Level level = level_with_a_trap();
    level.objects.edit(1, [](Object& piece) { piece.angle = 260; });
    HintFollower player(level, 1);
    CHECK(player.ask().long_turn == 325);
    CHECK(mentions(player.session.advice(), "long way round"));
    CHECK(player.wins_within(4));
    CHECK(player.restarts == 0);
}

TEST_CASE("asking again shows one more piece, and only what is new counts") {
    HintFollower player(load_level(MOONBEAM_LEVELS "/samples/5-switchback.json").value().level, 1);
    for (const std::size_t shown : {1U, 2U, 3U, 3U}) {
        player.ask();
        CHECK(player.session.attempt().hints().ghosts().size() == shown);
        CHECK(player.session.attempt().hints().count() == shown);
    }
    player.session.restart();
    CHECK(player.session.attempt().hints().ghosts().size() == 3);
    CHECK(player.longest_search == 0);
}

TEST_CASE("a hint takes a piece of the tray for one that is like it, and unknots pieces that are not") {
    for (const bool are_alike : {true, false}) {
        const PlayerRights rights{.move = !are_alike, .tray = are_alike};
        Level level = level_of({light("moon", {100, 100}), with_rights(mirror("a", {400, 400}, 225), rights),
                                with_rights(mirror("b", {400, 100}, 315), rights), house("home", {100, 400})},
                               {960, 540});
        level.solution = {{"a", Vec2{400, 100}}, {"b", Vec2{400, 400}}};
        if (are_alike) {
            for (const std::size_t i : {1U, 2U})
                level.objects.edit(i, [](Object& piece) { piece.player.rotate = true; });
        }
        HintFollower player(level, 1);
        if (are_alike) {
            player.carry(2, {400, 100}, 0.5);
            player.turn("b", 225, 0.5);
        }
        const Hint hint = player.ask();
        CHECK(hint.kind == (are_alike ? Hint::Kind::move : Hint::Kind::make_room));
        if (are_alike) CHECK(hint.poses[hint.piece.value()].position == Vec2{400, 400});
        CHECK(player.wins_within(8));
    }
}

}  // namespace moonbeam::test
