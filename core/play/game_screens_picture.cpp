#include <fmt/core.h>

#include "core/draw/object_art.hpp"
#include "core/draw/scene_art.hpp"
#include "core/draw/theme.hpp"
#include "core/game/still.hpp"
#include "core/io/text.hpp"
#include "core/play/game_screens.hpp"
#include "core/play/time_text.hpp"

namespace moonbeam {
namespace {

constexpr Rgba plate_color = rgb(0x1B2238);

std::string fitted(std::string_view text, double width, double height) {
    return printable(shortened(text, static_cast<std::size_t>(std::max(1.0, width / (height * 0.44)))));
}

void draw_stars(Sketch& sketch, Vec2 centre, double size, std::int64_t earned) {
    for (int i = 0; i < 3; ++i) {
        const Outline star = star_outline(centre + Vec2{(i - 1) * size * 2.2, 0}, size);
        const Rgba color = i < earned ? theme::warm : theme::border;
        sketch.fill(star.points, color);
        sketch.stroke(star, color, 1);
    }
}

void draw_lock(Sketch& sketch, Vec2 centre) {
    sketch.arc(centre - Vec2{0, 4}, 9, 160, 220, theme::text_dim, 4);
    sketch.fill(Bounds{centre - Vec2{14, 3}, centre + Vec2{14, 17}}, theme::text_dim);
}

void draw_button(Sketch& sketch, const GameScreens::Button& button, bool hovered) {
    const Rgba base = button.prominent ? rgb(0x2F5FA8) : rgb(0x252D48);
    sketch.fill(button.area, hovered && button.chosen ? mix(base, theme::accent, 0.3) : base);
    sketch.text(button.area.centre(), fitted(button.label, button.area.size().x, 17),
                button.chosen || button.prominent ? theme::text : theme::border, 17);
}

}  // namespace

void GameScreens::draw_card(Sketch& sketch, const Button& card, std::size_t level) const {
    const tl::expected<Level, FileError>& entry = pack().levels[level];
    const Bounds picture{card.area.min, card.area.max - Vec2{0, 36}};
    const Vec2 caption{card.area.centre().x, card.area.max.y - 18};
    sketch.fill(card.area, plate_color);
    if (!entry) {
        sketch.text(picture.centre(), "Cannot be loaded", theme::error, 16);
        return sketch.text(
            caption,
            fitted(std::filesystem::path(entry.error().file).filename().string(), picture.size().x, 16),
            theme::text_dim, 16);
    }
    Sketch thumbnail = sketch.window(picture, entry->bounds(), 0.45);
    const Still still = still_of(*entry, {.total_bounces = 2000});
    draw_scene(thumbnail, still.level, still.trace);
    sketch.unclip();
    if (!card.chosen) {
        sketch.fill(picture, theme::surround.faded(0.6));
        draw_lock(sketch, picture.centre());
    }
    if (const std::optional<Best> best = best_for(level)) {
        sketch.fill(Bounds{picture.max - Vec2{72, 26}, picture.max}, theme::surround.faded(0.8));
        draw_stars(sketch, picture.max - Vec2{36, 12}, 9, best->stars);
    }
    sketch.text(caption,
                fitted(fmt::format("{}. {}", level + 1, pack().listing(level).title), picture.size().x, 17),
                card.chosen ? theme::text : theme::text_dim, 17);
    if (card.chosen && (card.prominent || card.area.contains(pointer_)))
        sketch.stroke(card.area, theme::accent.faded(card.area.contains(pointer_) ? 1 : 0.6), 2);
}

void GameScreens::draw_select(Sketch& sketch) const {
    sketch.gradient({{}, size()}, theme::surround, theme::sky_top);
    sketch.text({size().x / 2, 48}, packs_.size() > 1 ? "Moonbeam" : fitted(pack().name, size().x, 24),
                theme::text, 24);
    if (pack().levels.empty()) sketch.text(size() / 2, "This pack has no levels.", theme::text_dim, 17);
}

void GameScreens::draw_bar(Sketch& sketch) const {
    const Game& game = session_->game();
    sketch.fill(Bounds{{}, {size().x, 52}}, theme::surround);
    sketch.fill(Bounds{{0, size().y - 30}, size()}, theme::surround);
    const bool upright = size().x < size().y;
    if (upright || size().x > 700)
        sketch.text({size().x / 2, upright ? 84.0 : 26.0},
                    fitted(pack().listing(level_).title, upright ? size().x : size().x - 600, 24),
                    theme::text, 24);
    if (screen_ == Screen::won) return;  // The panel has the exact time.
    const Tick left = game.deadline().value_or(0) - game.tick();
    sketch.text({136, 26},
                game.deadline() ? clock_text(std::max<Tick>(0, left + ticks_per_second - 1)) + " left"
                                : clock_text(game.tick()),
                game.deadline() && left < 5 * ticks_per_second ? theme::error : theme::text_dim, 17);
    if (screen_ == Screen::playing)
        sketch.text({size().x / 2, size().y - 15}, printable(session_->hint()), theme::text_dim,
                    std::min(16.0, size().x / 38));
}

void GameScreens::draw_panel(Sketch& sketch) const {
    const Bounds panel = panel_area();
    const auto line = [&](double down) { return Vec2{panel.centre().x, panel.min.y + down}; };
    sketch.fill(Bounds{{}, size()}, theme::surround.faded(screen_ == Screen::won ? 0.3 : 0.65));
    sketch.fill(panel, plate_color.faded(0.95));
    sketch.stroke(panel, theme::border, 1);
    if (screen_ != Screen::won) {
        sketch.text(line(56), screen_ == Screen::paused ? "Paused" : "Out of time", theme::text, 24);
        return sketch.text(line(110), "Z undo · R reset · H hint · Shift for fine control", theme::text_dim,
                           16);
    }
    const Game& game = session_->game();
    const Level& level = game.authored();
    sketch.text(line(32), "The lights are on", theme::warm, 24);
    draw_stars(sketch, line(80), 22, stars_won());
    sketch.text(line(122),
                fmt::format("{}, {}", seconds_text(game.won_at().value_or(0) + 1),
                            count_of(game.moves_to_present().size(), "piece")),
                theme::text, 17);
    std::string goal;
    if (level.star_pieces) goal = count_of(static_cast<std::size_t>(level.star_pieces->x), "piece");
    if (level.star_seconds) goal += (goal.empty() ? "" : " and ") + limit_text(level.star_seconds->x);
    if (stars_won() < 3) sketch.text(line(145), "Three stars: at most " + goal, theme::text_dim, 16);
}

void GameScreens::draw(DisplayList& list) const {
    list.clear();
    if (session_) {
        Sketch board(list, board_view());
        session_->draw(board);
    }
    Sketch sketch(list, {.size = pixels_, .centre = size() / 2, .zoom = scale_, .ui_scale = scale_});
    if (session_) {
        draw_bar(sketch);
    } else {
        draw_select(sketch);
    }
    if (screen_ > Screen::playing) draw_panel(sketch);
    std::optional<FileError> trouble = records_.trouble();
    for (const Button& button : buttons()) {
        const bool hovered = button.area.contains(pointer_);
        if (button.level) {
            draw_card(sketch, button, *button.level);
        } else {
            draw_button(sketch, button, hovered);
        }
        if (hovered && button.level && !pack().levels[*button.level])
            trouble = pack().levels[*button.level].error();
    }
    if (trouble && screen_ != Screen::playing)  // In play, that line has the hint.
        sketch.text({size().x / 2, size().y - 15}, fitted(trouble->message(), size().x, 16), theme::warning,
                    16);
}

}  // namespace moonbeam
