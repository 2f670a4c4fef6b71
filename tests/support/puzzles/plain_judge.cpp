#include "tests/support/puzzles/plain_judge.hpp"

#include "core/game/freedom.hpp"
#include "core/game/game.hpp"

namespace moonbeam::test {
namespace {

std::set<double> plain_angles(const Object& piece) {
    std::set<double> angles{wrap_degrees(piece.angle)};
    for (double turn = piece.player.step; turn > 0 && turn < 360; turn += piece.player.step) {
        if (!angle_fault(piece, piece.angle + turn)) angles.insert(wrap_degrees(piece.angle + turn));
    }
    return angles;
}

// Every move that the rights allow, after the one that does nothing.
std::vector<std::optional<Move>> plain_moves(const Level& level, const Object& piece) {
    std::set<Vec2> places;
    if (piece.on_board()) places.insert(piece.position);
    const double grid = piece.player.grid;
    for (double y = 0; grid > 0 && y <= level.size.y; y += grid) {
        for (double x = 0; x <= level.size.x; x += grid) {
            const bool is_inside =
                level.bounds().contains(bounds_of({"", piece.kind, piece.shape, {x, y}, piece.angle}));
            if (!position_fault(piece, {x, y}) && (is_inside || piece.player.can_turn()))
                places.insert({x, y});
        }
    }
    std::vector<std::optional<Move>> moves{std::nullopt};
    for (const Vec2 place : places) {
        for (const double angle : plain_angles(piece)) {
            if (!piece.on_board() || place != piece.position || !same_angle(angle, piece.angle))
                moves.emplace_back(Move{piece.id, place, angle});
        }
    }
    return moves;
}

// The judge has its own idea of what is only a look, so that it can disagree with the solver's.
Object undressed(Object piece) {
    if (auto* mirror = std::get_if<Mirror>(&piece.kind)) mirror->water = false;
    if (auto* wall = std::get_if<Wall>(&piece.kind)) wall->cloud = false;
    if (piece.looks_like<Note>()) piece.kind = Note{};
    piece.player.unknown_keys = piece.motion.unknown_keys = {};
    return piece;
}

bool are_alike(const Object& one, const Object& other) {
    const Object a = undressed(one);
    const Object b = undressed(other);
    return a.is_piece() && b.is_piece() && a.player.can_move() && a.player.rail.empty() && a.kind == b.kind &&
           a.shape == b.shape && a.player == b.player && a.motion == b.motion &&
           plain_angles(a) == plain_angles(b);
}

bool is_to_be_passed(const Object& object) {
    return object.must_be_passed && (object.is<Mirror>() || object.is<Splitter>() || object.is<Filter>() ||
                                     object.is<Glass>() || object.is<Light>() || object.is<Switch>());
}

// Runs on until the game is won, and gives the light of that tick.
std::optional<Trace> light_of_the_win(Game& game, Tick end) {
    while (game.tick() < end && (!game.at_rest() || game.trace().meets_goals())) {
        std::optional<Trace> light = game.trace().meets_goals() ? std::optional(game.trace()) : std::nullopt;
        game.run(game.at_rest() ? end - game.tick() : 1);
        if (game.won_at()) return light;
    }
    return std::nullopt;
}

void note_ways(const Level& level, const std::map<std::string, std::string>& sorts, const Trace& light,
               PlainWin& win) {
    for (const Beam& last : light.beams) {
        const Leg& end = light.legs_of(last).back();
        if (end.event != Event::absorb || !end.object) continue;
        if (const Reception* goal = light.light_on(*end.object); goal == nullptr || !goal->lit) continue;
        std::vector<std::string> way;
        std::set<std::string> filters;
        const auto pass = [&](const Object& object) {
            win.passed.insert(object.id);
            const std::string& name = sorts.at(object.id);
            if (object.is<Filter>()) {
                filters.insert(name);
            } else if (way.empty() || way.back() != name) {
                way.push_back(name);
            }
        };
        for (const Beam* beam = &last; beam != nullptr;
             beam = beam->parent ? &light.beams[*beam->parent] : nullptr) {
            for (std::size_t i = beam->leg_count; i-- > 0;) {
                const Leg& leg = light.legs[beam->first_leg + i];
                pass(level.objects[leg.object.value()]);
                if (leg.event == Event::pass) continue;
                const auto rounded = [](double value) { return std::llround(value * 100); };
                win.path.insert({rounded(leg.to.x), rounded(leg.to.y), rounded(leg.direction.x),
                                 rounded(leg.direction.y)});
            }
        }
        pass(level.objects[last.light]);
        way.insert(way.end(), filters.begin(), filters.end());
        win.ways.insert(way);
    }
}

}  // namespace

std::optional<PlainJudge> PlainJudge::of(const Level& level, std::size_t most_legs) {
    PlainJudge judge;
    std::vector<std::vector<std::optional<Move>>> options;
    std::size_t count = 1;
    for (const Object& object : level.objects) {
        const auto first = std::ranges::find_if(
            level.objects, [&](const Object& other) { return are_alike(object, other); });
        judge.sorts_[object.id] = first != level.objects.end() ? (*first).id : object.id;
        if (!object.is_piece()) continue;
        count *= options.emplace_back(plain_moves(level, object)).size();
    }
    const std::size_t legs_of_a_tick = has_bodies(level) ? 200 : has_motion(level) ? 40 : 10;
    if (count * legs_of_a_tick > most_legs) return std::nullopt;
    std::size_t legs = 0;

    const Tick hold = longest_hold(level);
    const Tick end = hold + 2 * gate_settling_ticks;
    const Game start(level);
    // A piece's move is one digit of an arrangement's number, so a simpler arrangement has a lower number.
    std::vector<bool> holds_a_win(count);  // With all of its moves, or with some.
    for (std::size_t number = 0; number < count; ++number) {
        PlainWin win;
        std::size_t unit = 1;
        for (const std::vector<std::optional<Move>>& moves : options) {
            const std::size_t digit = number / unit % moves.size();
            if (digit > 0) win.moves.push_back(*moves[digit]);
            win.has_idle_move = win.has_idle_move || (digit > 0 && holds_a_win[number - digit * unit]);
            unit *= moves.size();
        }
        holds_a_win[number] = win.has_idle_move;
        Game game = start;
        if (!game.make(win.moves)) continue;
        const bool changes = has_motion(level) || has_bodies(level) || !game.at_rest();
        // Each beam's way is followed back to its light.
        legs += (legs_of_a_tick + game.trace().legs.size()) * static_cast<std::size_t>(changes ? hold : 1) +
                game.trace().legs.size() * game.trace().beams.size();
        if (legs > most_legs) return std::nullopt;
        for (std::size_t taken = 0; taken < win.moves.size() && changes && has_gates(level); ++taken) {
            Game tricked = game;
            tricked.run(hold - 1);
            while (tricked.tick() < end && !tricked.won_at() && tricked.trace().all_houses_lit() &&
                   std::ranges::min(tricked.charges()) < 1 - 1.5 / static_cast<double>(hold))
                tricked.run();
            const Object& piece = *level.objects.find(win.moves[taken].object);
            const Move back{piece.id, piece.position, piece.angle, !piece.on_board()};
            if (tricked.won_at() || !tricked.make({&back, 1})) continue;
            if (light_of_the_win(tricked, tricked.tick() + 1))
                judge.wins_.push_back({.moves = tricked.moves_to_present(), .is_timed = true});
        }
        const std::optional<Trace> light = light_of_the_win(game, end);
        if (!light) continue;
        holds_a_win[number] = true;
        note_ways(level, judge.sorts_, *light, win);
        judge.wins_.push_back(std::move(win));
    }
    return judge;
}

bool PlainJudge::states_an_intent(const Level& level) {
    return level.least_pieces > 0 || std::ranges::any_of(level.objects, [](const Object& object) {
               return (object.must_be_moved && object.is_piece()) || is_to_be_passed(object);
           });
}

bool PlainJudge::breaks_the_intent(const Level& level, const PlainWin& win) const {
    std::map<std::string, int> moves_owed;
    std::map<std::string, int> passes_owed;
    for (const Object& object : level.objects) {
        const std::string& sort = sorts_.at(object.id);
        moves_owed[sort] += (object.must_be_moved && object.is_piece() ? 1 : 0) -
                            static_cast<int>(std::ranges::count(win.moves, object.id, &Move::object));
        passes_owed[sort] +=
            (is_to_be_passed(object) && !win.is_timed ? 1 : 0) - (win.passed.contains(object.id) ? 1 : 0);
    }
    const auto is_owed = [](const auto& entry) { return entry.second > 0; };
    return std::cmp_less(win.moves.size(), level.least_pieces) || std::ranges::any_of(moves_owed, is_owed) ||
           std::ranges::any_of(passes_owed, is_owed);
}

bool PlainJudge::is_shortcut(const Level& level, const PlainWin& win, const PlainWin& meant) const {
    if (states_an_intent(level)) return breaks_the_intent(level, win);
    if (win.moves.size() < meant.moves.size()) return true;
    return !win.is_timed && !win.has_idle_move && !std::ranges::includes(win.ways, meant.ways);
}

}  // namespace moonbeam::test
