#include "core/play/screens/game_screens.hpp"

#include "core/io/text.hpp"

namespace moonbeam {

GameScreens::GameScreens(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> progress,
                         std::unique_ptr<SittingStore> sittings, GameHost host)
    : game_(std::make_unique<GameServices>(std::move(packs), std::move(progress), std::move(sittings),
                                           std::move(host))) {
    change_screen();
}

void GameScreens::change_screen() {
    if (!game_->take_change()) return;
    game_->question.reset();
    screen_ = game_->shown()(*game_);
    focus_.reset();
    contacts_.clear();
    click_not_to_repeat_.reset();
}

void GameScreens::resize(Vec2 pixels, double scale) {
    // Only in a window smaller than any phone does everything shrink.
    constexpr double least_short_side = 320;
    constexpr double least_long_side = 480;
    game_->window.pixels = pixels;
    game_->window.scale = std::max(0.01, std::min({scale, std::min(pixels.x, pixels.y) / least_short_side,
                                                   std::max(pixels.x, pixels.y) / least_long_side}));
}

bool GameScreens::advance(double seconds) {
    game_->window.now += seconds;
    const bool has_news = screen_->advance(seconds);
    change_screen();
    return has_news;
}

void GameScreens::answer(const std::optional<std::string>& text) {
    if (const std::optional<Question> asked = std::exchange(game_->question, std::nullopt))
        asked->answered(text);
    change_screen();
}

void GameScreens::pause() {
    screen_->pause();
    change_screen();
}

void GameScreens::back() {
    screen_->back();
    change_screen();
}

void GameScreens::leave_level() {
    game_->leave_level();
    change_screen();
}

void GameScreens::use(Device device) {
    game_->window.device = device;
    if (game_->level) game_->level->session.use(device);
    if (device != Device::keys) focus_.reset();
}

void GameScreens::move(Vec2 pixel, Modifiers keys) {
    game_->window.keys = keys;
    if (pixel == std::exchange(mouse_at_, pixel)) return;
    if (game_->window.device == Device::keys) use(Device::mouse);
    if (contacts_.empty()) screen_->hover(pixel);
    slide(mouse, pixel);
}

void GameScreens::press(Vec2 pixel, Modifiers keys) {
    use(Device::mouse);
    move(pixel, keys);
    begin_contact(mouse, pixel);
}

void GameScreens::touch(int finger, Vec2 pixel) {
    use(Device::touch);
    begin_contact(finger, pixel);
}

void GameScreens::begin_contact(int id, Vec2 pixel) {
    using Press = GameScreen::Press;
    cancel(id);
    const double now = game_->window.now;
    const bool is_second_click = click_not_to_repeat_ && now - clicked_at_ < seconds_of_a_double_click &&
                                 distance(*click_not_to_repeat_, pixel) < finger_radius * scale();
    if (question() || is_second_click) return;
    const bool is_on_button = std::ranges::any_of(
        sheet().buttons, [&](const GameButton& button) { return button.area.contains(pixel / scale()); });
    const Press press = is_on_button ? Press::followed : screen_->press(id, pixel);
    if (press == Press::followed) contacts_.push_back({id, is_on_button, pixel, pixel, now});
    change_screen();
    if (press != Press::used_up) return;
    click_not_to_repeat_ = pixel;
    clicked_at_ = now;
}

void GameScreens::slide(int finger, Vec2 pixel) {
    const auto contact = std::ranges::find(contacts_, finger, &Contact::id);
    if (contact == contacts_.end()) return;
    contact->at = pixel;
    if (!contact->is_on_button) screen_->slide(finger, pixel);
    change_screen();
}

void GameScreens::end_contact(int id, bool chooses) {
    // A finger that stays longer was only resting there.
    constexpr double longest_tap_seconds = 1.5;
    const auto found = std::ranges::find(contacts_, id, &Contact::id);
    if (found == contacts_.end()) return;
    const Contact contact = *found;
    contacts_.erase(found);
    if (id != mouse && game_->window.now - contact.since > longest_tap_seconds) chooses = false;
    if (!contact.is_on_button) screen_->lift(id, contact.at, chooses);
    // Only when it is let go does a browser let a touch start a download or fill the screen.
    if (contact.is_on_button && chooses) click(contact);
    change_screen();
}

void GameScreens::click(const Contact& contact) {
    for (const GameButton& button : sheet().buttons) {
        if (!button.area.contains(contact.start / scale()) || !button.area.contains(contact.at / scale()))
            continue;
        ScreenMaker* const before = game_->shown();
        choose(button);
        change_screen();
        if (shows(before) && !button.acts_once) return;
        click_not_to_repeat_ = contact.at;
        clicked_at_ = game_->window.now;
        return;
    }
}

void GameScreens::choose(const GameButton& button) {
    if (!button.chosen) return;
    button.chosen();
    game_->play(Sound::click);
}

bool GameScreens::press_key(const Chord& chord) {
    const Key key = chord.key;
    if (question() || key == Key::none) return false;
    if (key == Key::tab || key == Key::enter || direction_of_arrow(key)) use(Device::keys);
    if (key == key_of('M')) {
        game_->playthrough.records.toggle_muted();
    } else if (key == key_of('F') && game_->host.toggle_full_screen) {
        game_->host.toggle_full_screen();
    } else if (!screen_->press_key(chord) && !press_button_key(chord)) {
        if (key != Key::escape) return false;
        screen_->back();
    }
    change_screen();
    return true;
}

bool GameScreens::press_button_key(const Chord& chord) {
    const Sheet shown = sheet();
    const std::vector<GameButton>& buttons = shown.buttons;
    const auto is_usable = [](const GameButton& button) { return static_cast<bool>(button.chosen); };
    if (!shown.takes_keys || std::ranges::none_of(buttons, is_usable)) return false;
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
            if (is_at_the_end && game_->host.place == GameHost::Place::page) return false;
            place = (place + (chord.keys.shift ? buttons.size() - 1 : 1)) % buttons.size();
        } while (!is_usable(buttons[place]));
        focus_ = place;
    } else {
        return false;
    }
    return true;
}

std::string GameScreens::title() const {
    return printable(screen_->title()) + " - Moonbeam";
}

void GameScreens::draw(DisplayList& list) const {
    list.clear();
    screen_->draw_behind(list);
    Sketch sketch = game_->window.sketch(list);
    const Sheet shown = sheet();
    draw_all_but_buttons(sketch, shown);
    const Device device = game_->window.device;
    for (std::size_t i = 0; i < shown.buttons.size(); ++i) {
        const GameButton& button = shown.buttons[i];
        const bool is_pressed = std::ranges::any_of(contacts_, [&](const Contact& contact) {
            return contact.is_on_button && button.area.contains(contact.at / scale());
        });
        button.draw(sketch, button,
                    is_pressed || (device == Device::mouse && button.area.contains(mouse_at_ / scale())));
        if (device == Device::keys && (focus_ ? focus_ == i : button.prominent))
            sketch.stroke(button.area.grown(2), theme::text, 2);
    }
}

}  // namespace moonbeam
