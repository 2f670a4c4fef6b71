#include "core/play/screens/screen.hpp"

namespace moonbeam {
namespace {

class PauseScreen final : public GameScreen {
public:
    using GameScreen::GameScreen;

    std::string title() const override { return game_.level->title + " - Paused"; }

    bool press_key(const Chord& chord) override {
        if (chord.key != Key::escape && chord.key != key_of('P')) return press_level_key(chord.key);
        game_.show(play_screen);
        return true;
    }

    Sheet sheet() override {
        constexpr double room_for_the_controls = 560;
        LevelInPlay& level = *game_.level;
        GameWindow& window = game_.window;
        Column column(window.menu_width());
        column.say(line_within(level.title, window.menu_width() - 4 * button_gap, large_text), theme::text,
                   large_text);
        const std::string trouble = trouble_words();
        column.say(trouble.empty() ? level.target_words() : trouble,
                   trouble.empty() ? theme::text_dim : theme::warning);
        column.offer(
            {button_to(play_screen, "Resume", true),
             leave_button(),
             {game_.playthrough.is_one_level() ? "Give up" : "Skip level", [this] { game_.skip_level(); }}});
        std::vector<GameButton> settings = settings_buttons();
        if (level.layout().can_lie_sideways)
            settings.push_back({"Turn the board", [&] {
                                    window.wants_sideways = !window.wants_sideways;
                                    level.magnifier = {};
                                }});
        column.offer(std::move(settings));
        add_rating(column);
        if (window.size().y >= room_for_the_controls) column.say(controls(), theme::text_dim);
        return column.centred_at(window.size() / 2);
    }

private:
    std::string_view controls() const {
        if (game_.window.device == Device::touch)
            return "Drag a piece to move it, or its green knob to turn it. Pinch to zoom. Fine slows a drag.";
        return "Tab picks a piece, arrows move it, Q and E turn it, and T takes it from the tray. Shift goes "
               "finely. Z undo, Y redo, R reset, H hint, N note, M sound, F full screen.";
    }
};

}  // namespace

std::unique_ptr<GameScreen> pause_screen(GameServices& game) {
    return std::make_unique<PauseScreen>(game);
}

}  // namespace moonbeam
