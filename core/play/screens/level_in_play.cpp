#include "core/play/screens/level_in_play.hpp"

#include "core/draw/object_art.hpp"
#include "core/io/note_layout.hpp"
#include "core/io/text.hpp"
#include "core/play/session/time_text.hpp"

namespace moonbeam {
namespace {

constexpr double edge_gap = 4;
constexpr double bar_height = button_height + 2 * edge_gap;
constexpr double tool_width = 64;
constexpr double line_height = small_text * line_spacing;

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

LevelInPlay::LevelInPlay(const Playlist& pack, std::size_t level, const GameWindow& window)
    : title(pack.listing(level).title),
      session(*pack.levels[level]),
      pictures_(pack.pictures),
      window_(window) {
    session.use(window.device);
    session.hold_clock();
    // Those that are lit from the start do not chime.
    houses_lit = game().trace().houses.size();
}

int LevelInPlay::stars_won() const {
    return stars_for(game().authored(), game().won_at().value_or(0), game().moves_to_present().size());
}

std::string LevelInPlay::target_words() const {
    const Level& level = game().authored();
    std::string goal;
    if (level.star_pieces) goal = count_of(static_cast<std::size_t>(level.star_pieces->x), "piece");
    if (level.star_seconds) goal += (goal.empty() ? "" : " and ") + limit_text(level.star_seconds->x);
    return goal.empty() ? "" : "Three stars: at most " + goal;
}

PlayLayout LevelInPlay::layout() const {
    using Form = PlayLayout::Form;
    constexpr double least_wide_width = 760;
    constexpr double least_wide_height = 480;
    constexpr double least_gain_from_lying_sideways = 1.3;
    const Vec2 size = window_.size();
    const Level& level = game().authored();
    PlayLayout layout{size.y < least_wide_height && size.x > size.y ? Form::low
                      : size.x < least_wide_width                   ? Form::tall
                                                                    : Form::wide};
    Bounds room{{0, bar_height}, size - Vec2{0, layout.form == Form::tall ? bar_height : 0}};
    if (layout.form == Form::low)
        room = {{tool_width + 2 * edge_gap, 0}, size - Vec2{tool_width + 2 * edge_gap, 0}};
    const auto keep_lines = [&](std::size_t advice) {
        const double top = room.max.y - static_cast<double>(advice + 1) * line_height - edge_gap;
        layout.footer = {{room.min.x + edge_gap, top}, room.max - Vec2{edge_gap, 0}};
        layout.board = {room.min, {room.max.x, top}};
    };
    const auto zoom = [&](bool is_sideways) {
        return BoardFrame::of(layout.board, 1, level.size, session.has_tray() ? tray_height : 0, is_sideways,
                              {})
            .view.zoom;
    };
    const std::size_t usual_lines = layout.form == Form::tall ? 2 : 1;
    keep_lines(usual_lines);
    layout.can_lie_sideways =
        layout.form == Form::tall && zoom(true) > least_gain_from_lying_sideways * zoom(false);
    layout.is_sideways = layout.can_lie_sideways && window_.wants_sideways;
    layout.notes = notes_if_unreadable(level, layout.is_sideways ? 0 : zoom(false));
    // Only the words that stay get room, so that the board does not move under a finger.
    const std::string staying = layout.notes.empty() ? session.task_words() : layout.notes;
    keep_lines(std::max(usual_lines, footer_lines(staying, layout.footer, size).size()));
    return layout;
}

BoardFrame LevelInPlay::board(std::optional<Bounds> area) const {
    const PlayLayout place = layout();
    const Bounds points = area.value_or(place.board);
    return BoardFrame::of({points.min * window_.scale, points.max * window_.scale}, window_.scale,
                          game().level().size, session.has_tray() ? tray_height : 0, place.is_sideways,
                          magnifier);
}

void LevelInPlay::add_footer(Sheet& sheet, const Bounds& footer, const Surround& surround) const {
    std::vector<std::string> lines = footer_lines(surround.advice, footer, window_.size());
    // Passing words that need more room than there is lie over the board's edge.
    const double top =
        std::min(footer.min.y, footer.max.y - static_cast<double>(lines.size() + 1) * line_height - edge_gap);
    if (top < footer.min.y - line_height / 2)
        sheet.plates.push_back(
            {{footer.min.x, top}, {footer.max.x, footer.max.y - line_height - edge_gap / 2}});
    Vec2 centre{footer.centre().x, top + edge_gap / 2 + line_height / 2};
    for (std::string& line : lines) {
        sheet.words.push_back({std::move(line), centre, surround.advice_color});
        centre.y += line_height;
    }

    std::string status = target_words();
    const std::string recording =
        surround.recording_has_failed ? "Recording is not being kept: see Menu" : "Recording your moves";
    const std::string both = status + " · " + recording;
    const bool both_fit = line_within(both, footer.size().x, small_text) == both;
    if (status.empty() || surround.recording_has_failed || (!both_fit && !session.attempt().is_waiting())) {
        status = recording;
    } else if (both_fit) {
        status = both;
    }
    sheet.words.push_back({line_within(status, footer.size().x, small_text),
                           {footer.centre().x, footer.max.y - edge_gap / 2 - line_height / 2},
                           surround.recording_has_failed ? theme::warning : theme::text_dim});
}

Sheet LevelInPlay::sheet(Surround surround) const {
    using Form = PlayLayout::Form;
    const PlayLayout place = layout();
    const Vec2 size = window_.size();
    const Bounds corner{{edge_gap, edge_gap}, {edge_gap + tool_width, edge_gap + button_height}};
    surround.corner.area = corner;
    Sheet sheet{.buttons = {surround.corner}};
    std::vector<GameButton> tools = std::move(surround.tools);
    const double tools_width = (tool_width + edge_gap) * static_cast<double>(tools.size());
    Vec2 clock{corner.max.x + tool_width * 0.7, corner.centre().y};
    Interval name{clock.x + tool_width * 0.7, size.x - tools_width - button_gap};
    if (place.form == Form::wide) {
        sheet.add_row(std::move(tools),
                      {{size.x - tools_width, corner.min.y}, {size.x - edge_gap, corner.max.y}}, edge_gap);
    } else if (place.form == Form::tall) {
        sheet.add_row(std::move(tools),
                      {{edge_gap, size.y - edge_gap - button_height}, size - Vec2{edge_gap, edge_gap}},
                      edge_gap);
        clock.x = size.x - tool_width * 0.6;
        name = {corner.max.x + button_gap, size.x - tool_width * 1.2};
    } else {
        // The last three go on the right. All stay high up, clear of the thumbs that hold the phone.
        constexpr std::size_t on_the_right = 3;
        const std::size_t on_the_left = tools.size() - on_the_right;
        for (std::size_t i = 0; i < tools.size(); ++i) {
            const auto row = static_cast<double>(i < on_the_left ? i + 1 : i - on_the_left + 1);
            const Vec2 shift{i < on_the_left ? 0 : size.x - tool_width - 2 * edge_gap,
                             row * (button_height + button_gap)};
            tools[i].area = {corner.min + shift, corner.max + shift};
            sheet.buttons.push_back(std::move(tools[i]));
        }
        clock.x = size.x - corner.centre().x;
    }
    const bool is_nearly_over =
        game().deadline() && *game().deadline() - game().tick() < 5 * ticks_per_second;
    sheet.words.push_back({clock_words(game()), clock, is_nearly_over ? theme::error : theme::text_dim});
    if (place.form != Form::low) {
        const double height = place.form == Form::wide ? large_text : small_text + 3;
        sheet.words.push_back({line_within(title, name.to - name.from, height),
                               {(name.from + name.to) / 2, clock.y},
                               theme::text,
                               height});
    }
    add_footer(sheet, place.footer, surround);
    return sheet;
}

void LevelInPlay::draw(DisplayList& list, const BoardFrame& frame, const Look& look) const {
    Sketch inside = Sketch(list, frame.view).with(pictures_);
    session.draw(inside, !look.hides_notes && layout().notes.empty());
    if (look.effect) look.effect(inside);
    for (const Vec2 pin : pins) draw_pin(inside, pin);
    frame.place(list);

    // This covers what a zoom has pushed over the board's edges.
    Sketch sketch = window_.sketch(list);
    const Vec2 size = window_.size();
    const Bounds area{frame.area.min / window_.scale, frame.area.max / window_.scale};
    for (const Bounds& side : {Bounds{{}, {size.x, area.min.y}}, Bounds{{}, {area.min.x, size.y}},
                               Bounds{{area.max.x, 0}, size}, Bounds{{0, area.max.y}, size}})
        sketch.fill(side, theme::surround);
    if (look.is_dimmed) sketch.fill(area, theme::surround.faded(0.5));
}

}  // namespace moonbeam
