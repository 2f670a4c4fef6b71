#include <fmt/core.h>

#include "core/io/note_layout.hpp"
#include "core/io/text.hpp"
#include "core/play/screens/celebration.hpp"
#include "core/play/screens/game_screens.hpp"
#include "core/play/session/time_text.hpp"

// What surrounds a level: the tools and the advice, the pause menu and the result.
namespace moonbeam {
namespace {

constexpr double edge_gap = 4;
constexpr double bar_height = button_height + 2 * edge_gap;
constexpr double tool_width = 64;
constexpr double line_height = small_text * line_spacing;
constexpr double result_width = 320;

std::string target_words(const Level& level) {
    std::string goal;
    if (level.star_pieces) goal = count_of(static_cast<std::size_t>(level.star_pieces->x), "piece");
    if (level.star_seconds) goal += (goal.empty() ? "" : " and ") + limit_text(level.star_seconds->x);
    return goal.empty() ? "" : "Three stars: at most " + goal;
}

// All of the level's notes as one text, if any of them would be smaller than the game's own words.
std::string notes_if_unreadable(const Level& level, double points_per_unit) {
    constexpr std::size_t most_bytes = 2000;
    std::string text;
    bool are_readable = true;
    for (const Object& object : level.objects) {
        const Note* note = object.as<Note>();
        if (note == nullptr || text.size() > most_bytes) continue;
        are_readable =
            are_readable &&
            note_text_height(note->text_size / Note::usual_text_size) * points_per_unit >= small_text;
        text += (text.empty() ? "" : " ") + note->text;
    }
    std::ranges::replace(text, '\n', ' ');
    return are_readable ? "" : text;
}

// They may take up to half of the window.
std::vector<std::string> footer_lines(std::string_view words, const Bounds& footer, Vec2 window) {
    return lines_within(words, footer.size().x, small_text,
                        static_cast<std::size_t>(window.y / 2 / line_height));
}

std::string clock_words(const Game& game) {
    if (!game.deadline()) return clock_text(game.tick());
    return clock_text(std::max<Tick>(0, *game.deadline() - game.tick() + ticks_per_second - 1)) + " left";
}

}  // namespace

GameScreens::PlayLayout GameScreens::play_layout() const {
    using Form = PlayLayout::Form;
    constexpr double least_wide_width = 760;
    constexpr double least_wide_height = 480;
    constexpr double least_gain_from_lying_sideways = 1.3;
    const Level& level = session_->game().authored();
    PlayLayout layout{size().y < least_wide_height && size().x > size().y ? Form::low
                      : size().x < least_wide_width                       ? Form::tall
                                                                          : Form::wide};
    Bounds room{{0, bar_height}, size() - Vec2{0, layout.form == Form::tall ? bar_height : 0}};
    if (layout.form == Form::low)
        room = {{tool_width + 2 * edge_gap, 0}, size() - Vec2{tool_width + 2 * edge_gap, 0}};
    const auto keep_lines = [&](std::size_t advice) {
        const double top = room.max.y - static_cast<double>(advice + 1) * line_height - edge_gap;
        layout.footer = {{room.min.x + edge_gap, top}, room.max - Vec2{edge_gap, 0}};
        layout.board = {room.min, {room.max.x, top}};
    };
    const auto zoom = [&](bool is_sideways) {
        return BoardFrame::of(layout.board, 1, level.size, session_->has_tray() ? tray_height : 0,
                              is_sideways, {})
            .view.zoom;
    };
    const std::size_t usual_lines = layout.form == Form::tall ? 2 : 1;
    keep_lines(usual_lines);
    layout.can_lie_sideways =
        layout.form == Form::tall && zoom(true) > least_gain_from_lying_sideways * zoom(false);
    layout.is_sideways = layout.can_lie_sideways && wants_sideways_;
    layout.notes = notes_if_unreadable(level, layout.is_sideways ? 0 : zoom(false));
    // Only the words that stay get room, so that the board does not move under a finger.
    const std::string staying = layout.notes.empty() ? session_->task_words() : layout.notes;
    keep_lines(std::max(usual_lines, footer_lines(staying, layout.footer, size()).size()));
    return layout;
}

BoardFrame GameScreens::board() const {
    const PlayLayout layout = play_layout();
    Bounds area = layout.board;
    if (screen_ == Screen::lost || (screen_ == Screen::won && !is_celebrating())) {
        // The board makes room, so that the result covers none of the light.
        const Bounds card = result_page().plates.front();
        const Bounds free{{},
                          size().x > size().y ? Vec2{card.min.x - button_gap, size().y}
                                              : Vec2{size().x, card.min.y - button_gap}};
        const double done =
            screen_ == Screen::lost
                ? 1
                : std::min(1.0, (now_ - won_since_ - celebration_seconds) / seconds_to_make_room);
        area = {lerp(area.min, free.min, done), lerp(area.max, free.max, done)};
    }
    return BoardFrame::of({area.min * scale_, area.max * scale_}, scale_, session_->game().level().size,
                          session_->has_tray() ? tray_height : 0, layout.is_sideways, magnifier_);
}

std::vector<GameButton> GameScreens::tool_buttons() const {
    std::vector<GameButton> tools;
    const auto add = [&](std::string label, bool usable, std::function<void(GameScreens&)> chosen) {
        tools.push_back(
            {std::move(label), usable && screen_ == Screen::playing ? std::move(chosen) : nullptr});
    };
    add("Hint", session_->has_hint(), &GameScreens::take_hint);
    add("Note", true, &GameScreens::begin_note);
    add("Undo", session_->can_undo(), &GameScreens::undo);
    add("Redo", session_->can_redo(), [](GameScreens& screens) { screens.session_->redo(); });
    add("Reset", session_->has_moved() || !session_->is_waiting(), &GameScreens::reset);
    if (device_ != Device::touch) return tools;
    // It comes first, so that the others stay where they are when a finger first touches a laptop's screen.
    add("Fine", true, [](GameScreens& screens) { screens.is_fine_ = !screens.is_fine_; });
    tools.back().is_on = is_fine_;
    std::ranges::rotate(tools, tools.end() - 1);
    return tools;
}

void GameScreens::add_footer(Page& page, const PlayLayout& layout) const {
    const Bounds& footer = layout.footer;
    const std::optional<std::string> news = session_->news();
    std::string advice = news ? *news : session_->advice();
    const bool shows_notes =
        !news && !layout.notes.empty() && (device_ != Device::keys || !session_->chosen_piece());
    if (shows_notes) advice = layout.notes;
    if (screen_ == Screen::pinning)
        advice = device_ == Device::touch  ? "Now tap the place that your note is about."
                 : device_ == Device::keys ? "Tab picks a piece, and Enter pins your note to it."
                                           : "Now click the place that your note is about.";
    if (question_) advice.clear();
    std::vector<std::string> lines = footer_lines(advice, footer, size());
    // Passing words that need more room than there is lie over the board's edge.
    const double top =
        std::min(footer.min.y, footer.max.y - static_cast<double>(lines.size() + 1) * line_height - edge_gap);
    if (top < footer.min.y - line_height / 2)
        page.plates.push_back(
            {{footer.min.x, top}, {footer.max.x, footer.max.y - line_height - edge_gap / 2}});
    Vec2 centre{footer.centre().x, top + edge_gap / 2 + line_height / 2};
    for (std::string& line : lines) {
        page.words.push_back(
            {std::move(line), centre, news || screen_ == Screen::pinning ? theme::warm : theme::text});
        centre.y += line_height;
    }

    std::string status = target_words(session_->game().authored());
    const std::string recording =
        recorder_.has_failed() ? "Recording is not being kept: see Menu" : "Recording your moves";
    const std::string both = status + " · " + recording;
    const bool both_fit = line_within(both, footer.size().x, small_text) == both;
    if (status.empty() || recorder_.has_failed() || (!both_fit && !session_->is_waiting())) {
        status = recording;
    } else if (both_fit) {
        status = both;
    }
    page.words.push_back({line_within(status, footer.size().x, small_text),
                          {footer.centre().x, footer.max.y - edge_gap / 2 - line_height / 2},
                          recorder_.has_failed() ? theme::warning : theme::text_dim});
}

Page GameScreens::play_page() const {
    using Form = PlayLayout::Form;
    const PlayLayout layout = play_layout();
    const Game& game = session_->game();
    const Bounds corner{{edge_gap, edge_gap}, {edge_gap + tool_width, edge_gap + button_height}};
    Page page;
    page.buttons.push_back({.label = "Menu", .chosen = &GameScreens::pause, .area = corner});
    if (screen_ == Screen::pinning) {
        page.buttons.back().label = "Done";
        page.buttons.back().chosen = [](GameScreens& screens) { screens.pin_note({}); };
    }
    std::vector<GameButton> tools = tool_buttons();
    const double tools_width = (tool_width + edge_gap) * static_cast<double>(tools.size());
    Vec2 clock{corner.max.x + tool_width * 0.7, corner.centre().y};
    Interval name{clock.x + tool_width * 0.7, size().x - tools_width - button_gap};
    if (layout.form == Form::wide) {
        spread(tools, {{size().x - tools_width, corner.min.y}, {size().x - edge_gap, corner.max.y}},
               edge_gap);
    } else if (layout.form == Form::tall) {
        spread(tools, {{edge_gap, size().y - edge_gap - button_height}, size() - Vec2{edge_gap, edge_gap}},
               edge_gap);
        clock.x = size().x - tool_width * 0.6;
        name = {corner.max.x + button_gap, size().x - tool_width * 1.2};
    } else {
        // The last three go on the right. All stay high up, clear of the thumbs that hold the phone.
        constexpr std::size_t on_the_right = 3;
        const std::size_t on_the_left = tools.size() - on_the_right;
        for (std::size_t i = 0; i < tools.size(); ++i) {
            const auto row = static_cast<double>(i < on_the_left ? i + 1 : i - on_the_left + 1);
            const Vec2 shift{i < on_the_left ? 0 : size().x - tool_width - 2 * edge_gap,
                             row * (button_height + button_gap)};
            tools[i].area = {corner.min + shift, corner.max + shift};
        }
        clock.x = size().x - corner.centre().x;
    }
    page.buttons.insert(page.buttons.end(), tools.begin(), tools.end());
    const bool is_nearly_over = game.deadline() && *game.deadline() - game.tick() < 5 * ticks_per_second;
    page.words.push_back({clock_words(game), clock, is_nearly_over ? theme::error : theme::text_dim});
    if (layout.form != Form::low) {
        const double height = layout.form == Form::wide ? large_text : small_text + 3;
        page.words.push_back({line_within(pack().listing(level_).title, name.to - name.from, height),
                              {(name.from + name.to) / 2, clock.y},
                              theme::text,
                              height});
    }
    add_footer(page, layout);
    if (screen_ == Screen::pinning && !question_) {
        const Vec2 centre{layout.board.centre().x, layout.board.min.y + button_height / 2 + button_gap};
        const Vec2 half{std::min(layout.board.size().x, result_width) / 2, button_height / 2};
        page.plates.push_back({centre - half, centre + half});
        page.words.push_back({"Where does your note belong?", centre, theme::warm, small_text + 3});
    }
    return page;
}

void GameScreens::add_rating(Column& column) const {
    column.say("Did you like it? 5 is the best.", theme::text_dim);
    std::vector<GameButton> marks;
    marks.reserve(best_rating);
    for (std::int64_t mark = 1; mark <= best_rating; ++mark) {
        marks.push_back({std::to_string(mark), [mark](GameScreens& screens) { screens.rate(mark); }, false,
                         mark == rating_});
    }
    column.offer(std::move(marks));
}

Page GameScreens::pause_page() const {
    constexpr double room_for_the_controls = 560;
    Column column(menu_width());
    column.say(line_within(pack().listing(level_).title, menu_width() - 4 * button_gap, large_text),
               theme::text, large_text);
    column.say(trouble_words().empty() ? target_words(session_->game().authored()) : trouble_words(),
               trouble_words().empty() ? theme::text_dim : theme::warning);
    std::vector<GameButton> ways{
        {"Resume", [](GameScreens& screens) { screens.show(Screen::playing); }, true},
        {is_one_level() ? "Title" : "Levels", &GameScreens::leave_level},
        {is_one_level() ? "Give up" : "Skip level", &GameScreens::skip}};
    column.offer(std::move(ways));
    std::vector<GameButton> settings = settings_buttons();
    if (play_layout().can_lie_sideways)
        settings.push_back({"Turn the board", [](GameScreens& screens) {
                                screens.wants_sideways_ = !screens.wants_sideways_;
                                screens.magnifier_ = {};
                            }});
    column.offer(std::move(settings));
    add_rating(column);
    if (size().y >= room_for_the_controls)
        column.say(
            device_ == Device::touch
                ? "Drag a piece to move it, or its green knob to turn it. Pinch to zoom. Fine slows a drag."
                : "Tab picks a piece, arrows move it, Q and E turn it, and T takes it from the tray. Shift "
                  "goes "
                  "finely. Z undo, Y redo, R reset, H hint, N note, M sound, F full screen.",
            theme::text_dim);
    return column.centred_at(size() / 2);
}

Page GameScreens::result_page() const {
    const bool is_beside = size().x > size().y;
    const Game& game = session_->game();
    Column column(is_beside ? result_width : menu_width());
    std::vector<GameButton> ways{{is_one_level() ? "Title" : "Levels", &GameScreens::leave_level},
                                 {"Note", &GameScreens::begin_note}};
    GameButton onward{"Try again", &GameScreens::reset, true};
    if (game.won_at()) {
        // On a phone that lies flat, there is no room for it.
        constexpr double room_for_a_headline = 380;
        if (size().y >= room_for_a_headline) column.say("The lights are on", theme::warm, large_text);
        column.show_stars(stars_won());
        const std::size_t hints = session_->hints_taken();
        column.say(fmt::format("{}, {}{}", seconds_text(*game.won_at() + 1),
                               count_of(game.moves_to_present().size(), "piece"),
                               hints > 0 ? ", " + count_of(hints, "hint") : ""));
        if (stars_won() < 3 && trouble_words().empty())
            column.say(target_words(game.authored()), theme::text_dim);
        ways.push_back({"Again", &GameScreens::reset});
        onward = {next_level()                ? "Next level"
                  : pack_ + 1 < packs_.size() ? "Next pack"
                                              : "Finish",
                  &GameScreens::go_on, true};
    } else {
        column.say("Out of time", theme::text, large_text);
        ways.push_back({"Skip", &GameScreens::skip});
    }
    column.say(trouble_words(), theme::warning);
    add_rating(column);
    column.offer(std::move(ways));
    std::vector<GameButton> last_row{onward};
    // The ending offers the file too, but a tester who was asked to play one pack of several never gets
    // there.
    if (game.won_at() && !next_level() && pack_ + 1 < packs_.size())
        last_row.insert(last_row.begin(), {"Playtest file", &GameScreens::open_recording});
    column.offer(std::move(last_row));
    const Vec2 in_the_corner = size() - column.size() / 2 - Vec2{button_gap, button_gap};
    return column.centred_at(is_beside ? Vec2{in_the_corner.x, size().y / 2}
                                       : Vec2{size().x / 2, in_the_corner.y});
}

}  // namespace moonbeam
