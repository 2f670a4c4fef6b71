#include <fmt/core.h>

#include "core/draw/object_art.hpp"
#include "core/draw/scene_art.hpp"
#include "core/game/still.hpp"
#include "core/play/screens/celebration.hpp"
#include "core/play/screens/game_screens.hpp"

namespace moonbeam {
namespace {

constexpr Rgba plate_color = rgb(0x161C30);

void draw_lock(Sketch& sketch, Vec2 centre) {
    sketch.arc(centre - Vec2{0, 4}, 9, 160, 220, theme::text_dim, 4);
    sketch.fill(Bounds{centre - Vec2{14, 3}, centre + Vec2{14, 17}}, theme::text_dim);
}

void draw_level_in(Sketch& sketch, const Bounds& area, const Bounds& shown, const Level& level,
                   const Pictures& pictures, double detail) {
    Sketch inside = sketch.window(area, shown, detail).with(pictures);
    const Still still = still_of(level, {.total_bounces = 2000});
    draw_scene(inside, still.level, still.trace, {.hides_notes = true});
    sketch.unclip();
}

}  // namespace

void GameScreens::draw_card(Sketch& sketch, const GameButton& card, bool hovered) const {
    const std::size_t level = *card.level;
    const tl::expected<Level, FileError>& entry = pack().levels[level];
    const Bounds picture{card.area.min, {card.area.max.x, card.area.min.y + card.area.size().x * 9 / 16}};
    sketch.fill(card.area, plate_color);
    sketch.text({card.area.centre().x, (picture.max.y + card.area.max.y) / 2},
                line_within(fmt::format("{}. {}", level + 1, entry ? pack().listing(level).title : "Missing"),
                            picture.size().x, small_text),
                card.chosen ? theme::text : theme::text_dim, small_text);
    if (!entry) return sketch.text(picture.centre(), "Cannot be played", theme::text_dim, small_text);
    draw_level_in(sketch, picture, entry->bounds(), *entry, pack().pictures, 0.45);
    if (!card.chosen) {
        sketch.fill(picture, theme::surround.faded(0.6));
        draw_lock(sketch, picture.centre());
    }
    const std::optional<Best> best = best_for(pack_, level);
    const Bounds badge{picture.max - Vec2{72, 26}, picture.max};
    if (best || records_.has_skipped(pack().listing(level).key)) {
        sketch.fill(badge, theme::surround.faded(0.8));
        if (best) draw_stars(sketch, {badge.centre(), 9, best->stars});
        if (!best) sketch.text(badge.centre(), "skipped", theme::text_dim, small_text);
    }
    if (card.chosen && (card.prominent || hovered))
        sketch.stroke(card.area, theme::accent.faded(hovered ? 1 : 0.6), 2);
}

void GameScreens::draw_backdrop(Sketch& sketch) const {
    const Bounds all{{}, size()};
    const auto first =
        std::ranges::find_if(pack().levels, [](const auto& level) { return level.has_value(); });
    const bool has_a_look = first != pack().levels.end();
    sketch.gradient(all, theme::surround, has_a_look ? palette_of((*first)->theme).sky_top : theme::sky_top);
    if (!has_a_look || screen_ == Screen::select) return;
    // The part of the first level that fills the window.
    const Level& level = **first;
    const Vec2 half = size() * std::min(level.size.x / size().x, level.size.y / size().y) / 2;
    draw_level_in(sketch, all, {level.size / 2 - half, level.size / 2 + half}, level, pack().pictures, 1);
    sketch.fill(all, theme::surround.faded(0.25));
}

void GameScreens::draw_board(DisplayList& list) const {
    const BoardFrame frame = board();
    Sketch sketch = Sketch(list, frame.view).with(pack().pictures);
    const bool has_shrunk = screen_ == Screen::won || screen_ == Screen::lost;
    session_->draw(sketch, play_layout().notes.empty() && (!has_shrunk || is_celebrating()));
    if (session_->game().won_at())
        draw_celebration(sketch, session_->game(),
                         now_ - (screen_ == Screen::ending ? shown_since_ : won_since_));
    for (const Vec2 pin : pins_) draw_pin(sketch, pin);
    frame.place(list);
}

void GameScreens::draw(DisplayList& list) const {
    list.clear();
    if (session_) draw_board(list);
    Sketch sketch(list, {.size = pixels_, .centre = size() / 2, .zoom = scale_, .ui_scale = scale_});
    if (session_) {
        const Bounds pixels = board().area;
        const Bounds area{pixels.min / scale_, pixels.max / scale_};
        for (const Bounds& side : {Bounds{{}, {size().x, area.min.y}}, Bounds{{}, {area.min.x, size().y}},
                                   Bounds{{area.max.x, 0}, size()}, Bounds{{0, area.max.y}, size()}})
            sketch.fill(side, theme::surround);
        if (screen_ == Screen::paused || screen_ == Screen::ending || screen_ == Screen::recording)
            sketch.fill(area, theme::surround.faded(0.5));
    } else {
        draw_backdrop(sketch);
    }
    const Page shown = page();
    for (const Bounds& plate : shown.plates) {
        sketch.fill(plate, plate_color.faded(0.94));
        sketch.stroke(plate, theme::border, 1);
    }
    for (const Page::Words& words : shown.words)
        sketch.text(words.centre, words.text, words.color, words.height);
    for (const Page::Stars& stars : shown.stars) draw_stars(sketch, stars);
    for (std::size_t i = 0; i < shown.buttons.size(); ++i) {
        const GameButton& button = shown.buttons[i];
        const bool is_pressed = std::ranges::any_of(contacts_, [&](const Contact& contact) {
            return contact.role == Contact::Role::pressing && button.area.contains(contact.at / scale_);
        });
        const bool hovered =
            is_pressed || (device_ == Device::mouse && button.area.contains(mouse_at_ / scale_));
        if (button.level) {
            draw_card(sketch, button, hovered);
        } else {
            draw_button(sketch, button, hovered);
        }
        if (device_ == Device::keys && (focus_ ? focus_ == i : button.prominent))
            sketch.stroke(button.area.grown(2), theme::text, 2);
    }
}

}  // namespace moonbeam
