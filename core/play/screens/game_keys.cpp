#include "core/play/screens/celebration.hpp"
#include "core/play/screens/game_screens.hpp"

namespace moonbeam {
namespace {

std::optional<Vec2> direction_of_arrow(Key key) {
    constexpr std::array<Vec2, 4> arrows{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    if (key < Key::left || key > Key::down) return std::nullopt;
    return arrows.at(static_cast<char32_t>(key) - static_cast<char32_t>(Key::left));
}

}  // namespace

bool GameScreens::press_play_key(const Chord& chord) {
    const Key key = chord.key;
    const bool shift = chord.keys.shift;
    if (const std::optional<Vec2> arrow = direction_of_arrow(key)) {
        const std::optional<std::size_t> piece = session_->chosen_piece();
        const bool slides = piece && session_->game().authored().objects[*piece].player.can_move();
        session_->nudge(slides && board().is_sideways ? Vec2{arrow->y, -arrow->x} : *arrow, shift);
    } else if (key == Key::tab) {
        session_->choose_next(shift);
    } else if (key == key_of('Q') || key == key_of('E')) {
        session_->turn(key == key_of('E') ? 1 : -1, shift);
    } else if (key == key_of('T')) {
        session_->swap_with_tray();
    } else if (key == key_of('Y') || (key == key_of('Z') && shift)) {
        session_->redo();
    } else if (key == key_of('Z')) {
        undo();
    } else if (key == key_of('H')) {
        take_hint();
    } else if (key == key_of('N')) {
        begin_note();
    } else if (key == Key::escape && session_->dragging()) {
        session_->cancel_drag();
    } else if (key == Key::escape || key == key_of('P') || key == key_of(' ')) {
        pause();
    } else {
        return false;
    }
    return true;
}

bool GameScreens::press_menu_key(const Chord& chord) {
    const std::vector<GameButton> buttons = page().buttons;
    const auto is_usable = [](const GameButton& button) { return static_cast<bool>(button.chosen); };
    if (std::ranges::none_of(buttons, is_usable)) return false;
    auto usual =
        std::ranges::find_if(buttons, [](const GameButton& each) { return each.prominent && each.chosen; });
    if (usual == buttons.end()) usual = std::ranges::find_if(buttons, is_usable);
    std::size_t place =
        std::min(focus_.value_or(static_cast<std::size_t>(usual - buttons.begin())), buttons.size() - 1);
    if (chord.key == Key::enter || chord.key == key_of(' ')) {
        choose(buttons[place]);
    } else if (const std::optional<Vec2> arrow = direction_of_arrow(chord.key)) {
        focus_ = neighbour_of(buttons, place, *arrow);
    } else if (chord.key == Key::tab) {
        do {
            const bool is_at_the_end = place == (chord.keys.shift ? 0 : buttons.size() - 1);
            // Past the last button, Tab takes a browser's focus out of the game.
            if (is_at_the_end && host_.place == GameHost::Place::page) return false;
            place = (place + (chord.keys.shift ? buttons.size() - 1 : 1)) % buttons.size();
        } while (!is_usable(buttons[place]));
        focus_ = place;
    } else {
        return false;
    }
    return true;
}

bool GameScreens::press_key(const Chord& chord) {
    const Key key = chord.key;
    if (question_ || key == Key::none) return false;
    if (key == Key::tab || key == Key::enter || direction_of_arrow(key)) use(Device::keys);
    const bool is_in_level = screen_ == Screen::playing || screen_ == Screen::paused ||
                             screen_ == Screen::won || screen_ == Screen::lost;
    if (key == key_of('M')) {
        records_.set_muted(!records_.is_muted());
    } else if (key == key_of('F') && host_.toggle_full_screen) {
        host_.toggle_full_screen();
    } else if (key == key_of('R') && is_in_level) {
        reset();
    } else if (screen_ == Screen::playing) {
        return press_play_key(chord);
    } else if (is_in_level && key >= key_of('1') && key <= key_of(static_cast<char>('0' + best_rating))) {
        rate(static_cast<char32_t>(key) - U'0');
    } else if (screen_ == Screen::pinning && key == Key::enter) {
        const std::optional<std::size_t> piece = session_->chosen_piece();
        pin_note(piece && device_ == Device::keys ? std::optional(session_->place_of(*piece, board().view))
                                                  : std::nullopt);
    } else if (screen_ == Screen::pinning && key == Key::escape) {
        pin_note({});
    } else if (screen_ == Screen::pinning && key == Key::tab) {
        session_->choose_next(chord.keys.shift);
    } else if (screen_ == Screen::paused && (key == Key::escape || key == key_of('P'))) {
        show(Screen::playing);
    } else if (key == Key::escape && screen_ == Screen::title && host_.place == GameHost::Place::editor) {
        host_.quit();
    } else if (key == Key::escape) {
        back();
    } else if (is_celebrating() && (key == Key::enter || key == key_of(' '))) {
        won_since_ = now_ - celebration_seconds;
    } else {
        return press_menu_key(chord);
    }
    return true;
}

}  // namespace moonbeam
