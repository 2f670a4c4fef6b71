#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/play/screens/game_screens.hpp"

// The title and the ending.
namespace moonbeam {

double GameScreens::menu_width() const {
    // A low window has its buttons in fewer, longer rows.
    constexpr double low_height = 480;
    return std::min(size().x - 2 * button_gap, size().y < low_height ? 760.0 : 480.0);
}

std::vector<GameButton> GameScreens::settings_buttons() const {
    std::vector<GameButton> buttons{{"Playtest file", &GameScreens::open_recording}};
    if (host_.play)
        buttons.push_back({records_.is_muted() ? "Sound: off" : "Sound: on", [](GameScreens& screens) {
                               screens.records_.set_muted(!screens.records_.is_muted());
                           }});
    if (host_.toggle_full_screen)
        buttons.push_back({"Full screen", [](GameScreens& screens) { screens.host_.toggle_full_screen(); }});
    if (host_.quit)
        buttons.push_back({host_.place == GameHost::Place::editor ? "To the editor" : "Quit",
                           [](GameScreens& screens) { screens.host_.quit(); }});
    return buttons;
}

std::string GameScreens::trouble_words() const {
    if (records_.has_unsaved_win())
        return recorder_.has_failed()
                   ? "Your progress cannot be saved here, nor can your playtest file."
                   : "Your progress cannot be saved here. It lasts until you close the game.";
    if (recorder_.has_failed()) return "Your playtest file cannot be kept here. Save it before you leave.";
    if (records_.has_lost_earlier_wins()) return "Your earlier progress could not be read.";
    return records_.has_lost_replay() ? "The replay of your last play could not be saved." : "";
}

Page GameScreens::title_page() const {
    constexpr double title_text = 40;
    const Tally sum = tally();
    Column column(menu_width());
    column.say(line_within(game_name_of(packs_), 2 * menu_width(), title_text), theme::warm, title_text);
    column.say(sum.levels == 0 ? "This game has no levels."
               : sum.won == 0  ? "Steer the light onto every house."
                               : fmt::format("{} of {} stars", sum.stars, 3 * sum.levels));
    std::vector<GameButton> ways_in;
    if (sum.levels > 0)
        ways_in.push_back(
            {sum.won > 0 && sum.won < sum.levels ? "Continue" : "Play", &GameScreens::continue_game, true});
    if (!is_one_level())
        ways_in.push_back({"Levels", [](GameScreens& screens) { screens.show(Screen::select); }});
    column.offer(std::move(ways_in));
    column.offer(settings_buttons());
    column.say("Your moves are recorded in a playtest file. It goes nowhere unless you send it.",
               theme::text_dim);
    column.say(trouble_words(), theme::warning);
    return column.centred_at(size() / 2);
}

Page GameScreens::ending_page() const {
    const Tally sum = tally();
    Column column(menu_width());
    column.say(sum.won == sum.levels ? "Every house is lit" : "The end", theme::warm, large_text);
    if (sum.won == sum.levels) column.show_stars(sum.stars / static_cast<std::int64_t>(sum.levels));
    column.say(fmt::format("You have won {} of {}, with {} of {} stars.", sum.won,
                           count_of(sum.levels, "level"), sum.stars, 3 * sum.levels));
    column.say(
        "Thank you for playing. If you are testing this game, its designer would like your playtest file.",
        theme::text_dim);
    column.say(trouble_words(), theme::warning);
    column.offer({{is_one_level() ? "Title" : "Levels", &GameScreens::leave_level},
                  {"Playtest file", &GameScreens::open_recording, true}});
    return column.centred_at(size() / 2);
}

}  // namespace moonbeam
