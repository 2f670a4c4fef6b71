#include <utility>

#include "core/play/screens/game_screens.hpp"

// The screen about the playtest file. It says that the file is kept only once that has happened.
namespace moonbeam {

std::string GameScreens::whereabouts_words() const {
    if (recorder_.is_empty()) return "Nothing has been recorded yet.";
    if (host_.place == GameHost::Place::editor)
        return host_.download
                   ? "It lasts only until you leave this game. Save it, and send it to the designer."
                   : "These plays go to the editor's Plays panel.";
    if (host_.download)
        return recorder_.has_failed() ? "This browser cannot keep it. Save it now: it is lost when you leave."
                                      : "It is kept in this browser. Save it, and send it to the designer.";
    return recorder_.has_failed()
               ? "It cannot be written to its folder. Save it elsewhere now: it is lost when you quit."
               : recorder_.place();
}

std::vector<GameButton> GameScreens::ways_to_send() const {
    const auto download = [](GameScreens& screens) {
        screens.host_.download(screens.recorder_.file_name(), screens.recorder_.whole_text());
        screens.remark_ = "Look for it in your downloads. If this site blocks them, copy it as text instead.";
    };
    const auto save_elsewhere = [](GameScreens& screens) {
        screens.recorder_.keep_elsewhere();
        screens.remark_ = screens.recorder_.has_failed()
                              ? "No other folder takes it. Copy it, and paste it somewhere before you quit."
                              : "It is now kept in this file.";
    };
    const auto copy_text = [](GameScreens& screens) { screens.host_.copy(screens.recorder_.whole_text()); };
    const auto copy_path = [](GameScreens& screens) {
        screens.host_.copy(screens.recorder_.place());
        screens.remark_ = "Copied.";
    };
    std::vector<GameButton> buttons;
    if (host_.download) {
        buttons.push_back({"Save the file", download, true});
    } else if (recorder_.has_failed()) {
        buttons.push_back({"Save elsewhere", save_elsewhere, true});
    }
    if (host_.copy && !buttons.empty()) {
        buttons.push_back({"Copy as text", copy_text});
    } else if (host_.copy && host_.place == GameHost::Place::desktop) {
        buttons.push_back({"Copy the path", copy_path});
    }
    if (recorder_.is_empty()) {
        for (GameButton& button : buttons) button = {button.label};
    }
    return buttons;
}

void GameScreens::choose_new_tester() {
    // A browser has room for one sitting only.
    const bool loses_recording = !recorder_.is_empty() && (host_.download || recorder_.has_failed());
    if ((loses_recording || tally().won > 0) && !std::exchange(is_about_to_erase_, true)) {
        remark_ = loses_recording ? "This clears the stars and erases the recording, so save it first."
                                  : "This clears the stars, and begins another file.";
        remark_ += " Choose New tester again to go on.";
        return;
    }
    begin_next_tester();
    is_about_to_erase_ = false;
    remark_ = "The game and its playtest file begin anew.";
}

Page GameScreens::recording_page() const {
    Column column(menu_width());
    column.say("Your playtest file", theme::text, large_text);
    // A phone has no room for both.
    if (remark_.empty())
        column.say(
            "It has your moves, hints, ratings and notes, and nothing about you but a name that you may "
            "type. It "
            "goes nowhere unless you send it.",
            theme::text_dim);
    column.say(whereabouts_words(), recorder_.has_failed() ? theme::warning : theme::text);
    column.say(remark_, is_about_to_erase_ || recorder_.has_failed() ? theme::warm : theme::player);
    if (!recorder_.has_failed()) column.say(trouble_words(), theme::warning);
    if (!recorder_.tester().empty()) column.say("Tester: " + recorder_.tester());
    std::vector<GameButton> buttons = ways_to_send();
    const bool has_main_button = !buttons.empty() && buttons.front().prominent;
    buttons.push_back(
        {"Type a name", [](GameScreens& screens) {
             screens.question_ = {"Your name, if you like", screens.recorder_.tester(), longest_tester_name};
         }});
    if (underneath_ == Screen::title && host_.place != GameHost::Place::editor)
        buttons.push_back({"New tester", &GameScreens::choose_new_tester});
    buttons.push_back({"Back", &GameScreens::back, !has_main_button});
    column.offer(std::move(buttons));
    return column.centred_at(size() / 2);
}

}  // namespace moonbeam
