#include "core/play/screens/screen.hpp"

namespace moonbeam {
namespace {

/// About the playtest file. It says that the file is kept only once that has happened.
class RecordingScreen final : public GameScreen {
public:
    // It tries the store once more, so that what it says is true now.
    explicit RecordingScreen(GameServices& game) : GameScreen(game) { recorder_.keep_again(); }

    std::string title() const override {
        return (game_.level ? game_.level->title : game_.playthrough.pack().name) + " - Playtest file";
    }
    void back() override { game_.show_previous(); }
    int depth() const override { return game_.level ? GameScreen::depth() + 1 : 1; }

    Sheet sheet() override {
        Column column(game_.window.menu_width());
        column.say("Your playtest file", theme::text, large_text);
        // A phone has no room for both.
        if (remark_.empty())
            column.say(
                "It has your moves, hints, ratings and notes, and nothing about you but a name that you may "
                "type. It goes nowhere unless you send it.",
                theme::text_dim);
        column.say(whereabouts(), recorder_.has_failed() ? theme::warning : theme::text);
        column.say(remark_, is_about_to_erase_ || recorder_.has_failed() ? theme::warm : theme::player);
        if (!recorder_.has_failed()) column.say(trouble_words(), theme::warning);
        if (!recorder_.tester().empty()) column.say("Tester: " + recorder_.tester());
        std::vector<GameButton> buttons = ways_to_send();
        const bool has_main_button = !buttons.empty() && buttons.front().prominent;
        buttons.push_back({"Type a name", [this] { ask_for_name(); }});
        for (GameButton& button : buttons) button.acts_once = is_about_to_erase_;
        if (!game_.level && host_.place != GameHost::Place::editor)
            buttons.push_back({.label = "New tester",
                               .chosen = [this] { begin_next_tester(); },
                               .acts_once = warns_first()});
        buttons.push_back({"Back", [this] { back(); }, !has_main_button});
        column.offer(std::move(buttons));
        return column.centred_at(game_.window.size() / 2);
    }

private:
    std::string whereabouts() const {
        if (recorder_.is_empty()) return "Nothing has been recorded yet.";
        if (host_.place == GameHost::Place::editor)
            return host_.download
                       ? "It lasts only until you leave this game. Save it, and send it to the designer."
                       : "These plays go to the editor's Plays panel.";
        if (host_.download)
            return recorder_.has_failed()
                       ? "This browser cannot keep it. Save it now: it is lost when you leave."
                       : "It is kept in this browser. Save it, and send it to the designer.";
        return recorder_.has_failed()
                   ? "It cannot be written to its folder. Save it elsewhere now: it is lost when you quit."
                   : recorder_.place();
    }

    std::vector<GameButton> ways_to_send() {
        const auto download = [this] {
            host_.download(recorder_.file_name(), recorder_.whole_text());
            remark_ = "Look for it in your downloads. If this site blocks them, copy it as text instead.";
        };
        const auto save_elsewhere = [this] {
            recorder_.keep_elsewhere();
            remark_ = recorder_.has_failed()
                          ? "No other folder takes it. Copy it, and paste it somewhere before you quit."
                          : "It is now kept in this file.";
        };
        const auto copy_path = [this] {
            host_.copy(recorder_.place());
            remark_ = "Copied.";
        };
        std::vector<GameButton> buttons;
        if (host_.download) {
            buttons.push_back({"Save the file", download, true});
        } else if (recorder_.has_failed()) {
            buttons.push_back({"Save elsewhere", save_elsewhere, true});
        }
        if (host_.copy && !buttons.empty()) {
            buttons.push_back({"Copy as text", [this] { host_.copy(recorder_.whole_text()); }});
        } else if (host_.copy && host_.place == GameHost::Place::desktop) {
            buttons.push_back({"Copy the path", copy_path});
        }
        if (recorder_.is_empty()) {
            for (GameButton& button : buttons) button = {button.label};
        }
        return buttons;
    }

    void ask_for_name() const {
        game_.question = {"Your name, if you like", recorder_.tester(), longest_tester_name,
                          [this](const std::optional<std::string>& name) {
                              if (name) recorder_.set_tester(*name);
                          }};
    }

    // A browser has room for one sitting only.
    bool loses_recording() const {
        return !recorder_.is_empty() && (host_.download || recorder_.has_failed());
    }
    bool warns_first() const {
        return !is_about_to_erase_ && (loses_recording() || game_.playthrough.tally().won > 0);
    }

    void begin_next_tester() {
        is_about_to_erase_ = warns_first();
        if (is_about_to_erase_) {
            remark_ = loses_recording() ? "This clears the stars and erases the recording, so save it first."
                                        : "This clears the stars, and begins another file.";
            remark_ += " Choose New tester again to go on.";
            return;
        }
        recorder_.start_afresh();
        game_.playthrough.begin_next_tester();
        remark_ = "The game and its playtest file begin anew.";
    }

    const GameHost& host_ = game_.host;
    Recorder& recorder_ = game_.recorder;
    std::string remark_;  ///< About what has just been done.
    bool is_about_to_erase_ = false;
};

}  // namespace

std::unique_ptr<GameScreen> recording_screen(GameServices& game) {
    return std::make_unique<RecordingScreen>(game);
}

}  // namespace moonbeam
