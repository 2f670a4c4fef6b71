#pragma once

#include "core/geometry/angle.hpp"
#include "core/io/level_file.hpp"
#include "core/play/session/play_session.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {

/// "latch" and "cloud-and-linger", in which a switch must be lit before the house, or the shipped
/// "two-locks".
inline Level level_in_steps(const std::string& name) {
    const std::string folder =
        name == "two-locks" ? MOONBEAM_LEVELS "/showcase/" : MOONBEAM_TESTS_FOLDER "/core/game/ordered/";
    return load_level(folder + name + ".json").value().level;
}

/// Works a session with the pointer at a person's pace, so that the beam sweeps over whatever lies between.
/// It stops at the end of the play.
struct SlowHand {
    explicit SlowHand(const Level& level) : session(level) {
        // There is room under the level for the tray.
        view.size = level.size + Vec2{0, 2 * tray_height};
        view.centre = level.size / 2;
    }

    const Game& game() const { return session.game(); }
    bool is_over() const { return game().won_at() || game().out_of_time(); }

    void wait(double seconds) {
        for (Tick left = std::llround(seconds * ticks_per_second); left > 0 && !is_over(); --left) frame();
    }

    void turn_by(std::size_t piece, double by, double seconds) {
        const Vec2 centre = session.place_of(piece, view);
        const Vec2 arm = session.knob_of(piece, view) - centre;

        drag(seconds,
             [&](double share) { return centre + direction_of(heading_of(arm) + by * share) * length(arm); });
    }
    /// The short way round.
    void turn(std::size_t piece, double angle, double seconds) {
        turn_by(piece, turn_between(game().piece(piece).angle, angle), seconds);
    }
    void turn(std::string_view id, double angle, double seconds) {
        turn(game().level().objects.index_of(id).value(), angle, seconds);
    }

    void carry(std::size_t piece, Vec2 position, double seconds) {
        const Object& object = game().piece(piece);
        const Vec2 from = session.place_of(piece, view);
        const Vec2 to = position + (object.on_board() ? from - object.position
                                                      : bounds_of(object).centre() - object.position);
        drag(seconds, [&](double share) { return from + (to - from) * share; });
    }
    void put_away(std::size_t piece, double seconds) {
        carry(piece, {view.visible().centre().x, view.visible().max.y - tray_height / 2}, seconds);
    }

    PlaySession session;
    View view;

private:
    void frame() { session.advance(1.0 / ticks_per_second); }

    template <class Path>
    void drag(double seconds, const Path& path) {
        const Tick frames = std::max<Tick>(1, std::llround(seconds * ticks_per_second));
        session.press({path(0.0)}, view);
        for (Tick i = 1; i <= frames && !is_over(); ++i) {
            session.move({path(static_cast<double>(i) / static_cast<double>(frames))}, view);
            frame();
        }
        session.release();
    }
};

}  // namespace moonbeam::test
