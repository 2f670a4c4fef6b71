#include <fmt/core.h>

#include "core/draw/object_art.hpp"
#include "core/io/text.hpp"
#include "core/play/screens/screen.hpp"
#include "core/play/session/time_text.hpp"

// The end of a level and the end of the game, which celebrate alike.
namespace moonbeam {
namespace {

// For how long the finished light has the screen to itself.
constexpr double celebration_seconds = 1.8;
constexpr double seconds_to_make_room = 0.3;

// Sparks run along the beams, and stars rise from each house. `seconds` counts from the win.
void draw_celebration(Sketch& sketch, const Game& game, double seconds) {
    constexpr std::size_t most_drawn = 200;
    constexpr int stars_from_a_house = 12;
    constexpr double runs_along_a_leg = 2;
    const double done = seconds / celebration_seconds;
    if (!game.won_at() || done >= 1) return;
    const double strength = 1 - done * done;
    const std::vector<Leg>& legs = game.trace().legs;
    for (std::size_t i = 0; i < std::min(legs.size(), most_drawn); ++i) {
        sketch.line(legs[i].from, legs[i].to, theme::of(legs[i].color).faded(0.22 * strength),
                    sketch.points(12));
        const Vec2 spark = lerp(legs[i].from, legs[i].to, std::fmod(done * runs_along_a_leg, 1));
        sketch.glow(spark, sketch.points(20), theme::window_lit.faded(strength));
    }
    // They start fast and slow down.
    const double reach = sketch.points(110) * (1 - (1 - done) * (1 - done));
    const std::vector<Reception>& houses = game.trace().houses;
    for (std::size_t i = 0; i < std::min(houses.size(), most_drawn); ++i) {
        const Vec2 centre = bounds_of(game.level().objects[houses[i].object]).centre();
        sketch.glow(centre, 1.5 * reach, theme::warm.faded(0.6 * strength));
        for (int star = 0; star < stars_from_a_house; ++star) {
            const Vec2 way = direction_of(360.0 * star / stars_from_a_house) * (star % 2 == 0 ? 1 : 0.7);
            sketch.fill(star_outline(centre + way * reach, sketch.points(8)).points,
                        theme::warm.faded(strength));
        }
    }
}

/// After a win, or when the time has run out.
class ResultScreen final : public GameScreen {
public:
    using GameScreen::GameScreen;

    std::string title() const override { return level_.title + (is_won_ ? " - Won" : " - Out of time"); }

    bool advance(double /*seconds*/) override {
        const double drawn_until = std::exchange(last_frame_, window_.now) - level_.won_since;
        return is_won_ && drawn_until < celebration_seconds + seconds_to_make_room;
    }

    bool press_key(const Chord& chord) override {
        if (!is_celebrating() || (chord.key != Key::enter && chord.key != key_of(' ')))
            return press_level_key(chord.key);
        end_celebration();
        return true;
    }

    Press press(int /*finger*/, Vec2 /*pixel*/) override {
        // The click that was under way at the win must not cut the celebration short.
        if (!is_celebrating() || window_.now - level_.won_since < seconds_of_a_double_click)
            return Press::ignored;
        end_celebration();
        return Press::used_up;
    }

    // The board makes room, so that the result covers none of the light.
    BoardFrame board() const override {
        if (is_celebrating()) return level_.board();
        const Bounds usual = level_.layout().board;
        const Bounds plate = card().plates.front();
        const Vec2 size = window_.size();
        const Bounds free{{},
                          size.x > size.y ? Vec2{plate.min.x - button_gap, size.y}
                                          : Vec2{size.x, plate.min.y - button_gap}};
        const double since_celebration = window_.now - level_.won_since - celebration_seconds;
        const double done = is_won_ ? std::min(1.0, since_celebration / seconds_to_make_room) : 1;
        return level_.board(Bounds{lerp(usual.min, free.min, done), lerp(usual.max, free.max, done)});
    }

    void draw_behind(DisplayList& list) const override {
        const auto celebrate = [&](Sketch& sketch) {
            draw_celebration(sketch, level_.game(), window_.now - level_.won_since);
        };
        level_.draw(list, board(), {.hides_notes = !is_celebrating(), .effect = celebrate});
    }

    Sheet sheet() override { return is_celebrating() ? Sheet{} : card(); }

private:
    Sheet card() const {
        constexpr double width_beside_the_board = 320;
        const Playthrough& playthrough = game_.playthrough;
        const Vec2 size = window_.size();
        const bool is_beside = size.x > size.y;
        const auto again = [this] { game_.reset_level(); };
        const auto go_on = [this] { game_.go_on(); };
        Column column(is_beside ? width_beside_the_board : window_.menu_width());
        if (is_won_) add_score(column);
        if (!is_won_) column.say("Out of time", theme::text, large_text);
        column.say(trouble_words(), theme::warning);
        add_rating(column);
        column.offer(
            {leave_button(), button_to(note_screen, "Note"),
             is_won_ ? GameButton{"Again", again} : GameButton{"Skip", [this] { game_.skip_level(); }}});
        if (!is_won_) {
            column.offer({{"Try again", again, true}});
        } else if (playthrough.next_level() || !playthrough.has_later_pack()) {
            column.offer({{playthrough.next_level() ? "Next level" : "Finish", go_on, true}});
        } else {
            // The ending offers the file too, but a tester who was asked to play one pack of several never
            // gets there.
            column.offer({button_to(recording_screen, "Playtest file"), {"Next pack", go_on, true}});
        }
        const Vec2 in_the_corner = size - column.size() / 2 - Vec2{button_gap, button_gap};
        return column.centred_at(is_beside ? Vec2{in_the_corner.x, size.y / 2}
                                           : Vec2{size.x / 2, in_the_corner.y});
    }

    // The same subtraction in both, so that rounding cannot leave it running.
    bool is_celebrating() const { return is_won_ && level_.won_since > window_.now - celebration_seconds; }
    void end_celebration() { level_.won_since = window_.now - celebration_seconds; }

    void add_score(Column& column) const {
        // On a phone that lies flat, there is no room for it.
        constexpr double room_for_a_headline = 380;
        if (window_.size().y >= room_for_a_headline) column.say("The lights are on", theme::warm, large_text);
        column.show_stars(level_.stars_won());
        const Game& game = level_.game();
        const std::size_t hints = level_.session.attempt().hints().count();
        column.say(fmt::format("{}, {}{}", seconds_text(*game.won_at() + 1),
                               count_of(game.moves_to_present().size(), "piece"),
                               hints > 0 ? ", " + count_of(hints, "hint") : ""));
        if (level_.stars_won() < 3 && trouble_words().empty())
            column.say(level_.target_words(), theme::text_dim);
    }

    const GameWindow& window_ = game_.window;
    LevelInPlay& level_ = *game_.level;
    bool is_won_ = level_.game().won_at().has_value();
    double last_frame_ = window_.now;
};

class EndingScreen final : public GameScreen {
public:
    using GameScreen::GameScreen;

    std::string title() const override { return game_.playthrough.pack().name + " - The end"; }

    void draw_behind(DisplayList& list) const override {
        const auto celebrate = [&](Sketch& sketch) {
            draw_celebration(sketch, game_.level->game(), game_.window.now - shown_since_);
        };
        game_.level->draw(list, board(), {.is_dimmed = true, .effect = celebrate});
    }

    Sheet sheet() override {
        const Playthrough::Tally sum = game_.playthrough.tally();
        Column column(game_.window.menu_width());
        column.say(sum.won == sum.levels ? "Every house is lit" : "The end", theme::warm, large_text);
        if (sum.won == sum.levels) column.show_stars(sum.stars / static_cast<std::int64_t>(sum.levels));
        column.say(fmt::format("You have won {} of {}, with {} of {} stars.", sum.won,
                               count_of(sum.levels, "level"), sum.stars, 3 * sum.levels));
        column.say(
            "Thank you for playing. If you are testing this game, its designer would like your playtest "
            "file.",
            theme::text_dim);
        column.say(trouble_words(), theme::warning);
        column.offer({leave_button(), button_to(recording_screen, "Playtest file", true)});
        return column.centred_at(game_.window.size() / 2);
    }

private:
    double shown_since_ = game_.window.now;
};

}  // namespace

std::unique_ptr<GameScreen> result_screen(GameServices& game) {
    return std::make_unique<ResultScreen>(game);
}

std::unique_ptr<GameScreen> ending_screen(GameServices& game) {
    return std::make_unique<EndingScreen>(game);
}

}  // namespace moonbeam
