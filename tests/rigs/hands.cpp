#include "tests/rigs/hands.hpp"

#include <stdexcept>

#include "core/geometry/angle.hpp"

namespace moonbeam::test {

Vec2 button_named(const GameScreens& screens, std::string_view label) {
    const std::vector<GameButton> buttons = screens.sheet().buttons;
    const auto found = std::ranges::find(buttons, label, &GameButton::label);
    if (found == buttons.end()) throw std::runtime_error("no button " + std::string(label));
    return found->area.centre() * screens.scale();
}

void press_keys(GameScreens& screens, std::initializer_list<Key> keys) {
    for (const Key key : keys) screens.press_key({key});
}

bool shows_words(const GameScreens& screens, std::string_view part) {
    DisplayList list;
    screens.draw(list);
    return std::ranges::any_of(list.texts,
                               [&](const std::string& text) { return text.find(part) != std::string::npos; });
}

bool shows_win(const GameScreens& screens) {
    return screens.shows(result_screen) && screens.session()->game().won_at();
}

void click_button(GameScreens& screens, std::string_view label) {
    if (!screens.shows(play_screen)) screens.advance(1);
    screens.press(button_named(screens, label), {});
    screens.release();
}

void drag_to_solution(GameScreens& screens, const DragPixels& also) {
    const PlaySession& session = *screens.session();
    const BoardFrame board = screens.board();
    const View& view = board.view;
    const auto whole = [](Vec2 pixel) { return Vec2{std::round(pixel.x), std::round(pixel.y)}; };
    const auto drag = [&](Vec2 from, Vec2 to) {
        from = whole(board.to_pixel(from));
        to = whole(board.to_pixel(to));
        screens.press(from, {});
        screens.move(to, {});
        screens.release();
        if (also) also(from, to);
    };
    for (const Move& move : session.game().authored().solution) {
        const std::size_t index = session.game().level().objects.index_of(move.object).value();
        if (move.position) drag(session.place_of(index, view), *move.position);
        if (!move.angle) continue;
        // Further from the piece, a pixel is a finer turn.
        const Vec2 centre = session.place_of(index, view);
        const Vec2 knob = session.knob_of(index, view);
        const Vec2 grabbed = board.to_level(whole(board.to_pixel(knob)));
        const Ray arm{centre, direction_of(heading_of(grabbed - centre) + *move.angle -
                                           session.game().level().objects[index].angle)};
        drag(knob, arm.at(clip_line(arm.origin, arm.direction, {0, 300}, view.visible().grown(-2)).to));
    }
}

void wait_for_end(GameScreens& screens, double frame_seconds) {
    for (int frame = 0; frame * frame_seconds < 60 && screens.shows(play_screen); ++frame)
        screens.advance(frame_seconds);
}

}  // namespace moonbeam::test
