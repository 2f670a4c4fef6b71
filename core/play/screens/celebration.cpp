#include "core/play/screens/celebration.hpp"

#include "core/draw/object_art.hpp"
#include "core/draw/theme.hpp"

namespace moonbeam {

void draw_celebration(Sketch& sketch, const Game& game, double seconds) {
    constexpr std::size_t most_drawn = 200;
    constexpr int stars_from_a_house = 12;
    constexpr double runs_along_a_leg = 2;
    const double done = seconds / celebration_seconds;
    if (done >= 1) return;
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

}  // namespace moonbeam
