#include <fmt/core.h>

#include "core/play/screens/screen.hpp"

namespace moonbeam {
namespace {

class TitleScreen final : public GameScreen {
public:
    using GameScreen::GameScreen;

    std::string title() const override { return game_.playthrough.pack().name + " - Start"; }
    int depth() const override { return 0; }
    bool advance(double seconds) override { return game_.playthrough.watch_records(seconds); }

    bool press_key(const Chord& chord) override {
        if (chord.key != Key::escape || game_.host.place != GameHost::Place::editor) return false;
        game_.host.quit();
        return true;
    }

    Sheet sheet() override {
        constexpr double title_text = 40;
        const Playthrough::Tally sum = game_.playthrough.tally();
        const double width = game_.window.menu_width();
        Column column(width);
        column.say(line_within(game_name_of(game_.playthrough.packs()), 2 * width, title_text), theme::warm,
                   title_text);
        column.say(sum.levels == 0 ? "This game has no levels."
                   : sum.won == 0  ? "Steer the light onto every house."
                                   : fmt::format("{} of {} stars", sum.stars, 3 * sum.levels));
        std::vector<GameButton> ways_in;
        if (sum.levels > 0)
            ways_in.push_back(
                {sum.won > 0 && sum.won < sum.levels ? "Continue" : "Play", [this] { go_in(); }, true});
        if (!game_.playthrough.is_one_level()) ways_in.push_back(button_to(select_screen, "Levels"));
        column.offer(std::move(ways_in));
        column.offer(settings_buttons());
        column.say("Your moves are recorded in a playtest file. It goes nowhere unless you send it.",
                   theme::text_dim);
        column.say(trouble_words(), theme::warning);
        return column.centred_at(game_.window.size() / 2);
    }

private:
    void go_in() const {
        if (game_.playthrough.go_to_level_to_win() || game_.playthrough.is_one_level())
            return game_.start_level(game_.playthrough.level_number());
        game_.show(select_screen);
    }
};

}  // namespace

std::unique_ptr<GameScreen> title_screen(GameServices& game) {
    return std::make_unique<TitleScreen>(game);
}

}  // namespace moonbeam
