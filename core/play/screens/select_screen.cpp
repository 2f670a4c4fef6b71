#include <fmt/core.h>

#include "core/play/screens/screen.hpp"

namespace moonbeam {
namespace {

constexpr double row_height = button_height + button_gap;

struct CardGrid {
    std::size_t columns = 1;
    std::size_t rows = 1;
    Vec2 card;
};

// The largest cards of which `count` fit, or else as many as fit of the smallest.
CardGrid grid_for(std::size_t count, Vec2 room) {
    constexpr double widest = 300;
    constexpr double narrowest = 140;
    constexpr double caption = 32;
    constexpr double step = 4;
    CardGrid grid;
    for (int narrower = 0; widest - narrower * step >= narrowest; ++narrower) {
        const double width = widest - narrower * step;
        grid.card = {width, width * 9 / 16 + caption};
        grid.columns = static_cast<std::size_t>(std::max(1.0, (room.x + button_gap) / (width + button_gap)));
        grid.rows =
            static_cast<std::size_t>(std::max(1.0, (room.y + button_gap) / (grid.card.y + button_gap)));
        if (grid.columns * grid.rows >= count && width <= room.x) break;
    }
    return grid;
}

void draw_lock(Sketch& sketch, Vec2 centre) {
    sketch.arc(centre - Vec2{0, 4}, 9, 160, 220, theme::text_dim, 4);
    sketch.fill(Bounds{centre - Vec2{14, 3}, centre + Vec2{14, 17}}, theme::text_dim);
}

/// A card for each level of one pack. It shows the page on which the playthrough stands.
class SelectScreen final : public GameScreen {
public:
    using GameScreen::GameScreen;

    std::string title() const override { return playthrough_.pack().name; }
    bool advance(double seconds) override { return playthrough_.watch_records(seconds); }

    void draw_behind(DisplayList& list) const override {
        Sketch sketch = game_.window.sketch(list);
        draw_pack_sky(sketch);
    }

    Sheet sheet() override {
        constexpr double side = 72;
        constexpr double room_for_a_name = 700;
        const Vec2 size = game_.window.size();
        const Playthrough::Tally sum = playthrough_.tally();
        const double middle = button_gap + button_height / 2;
        Sheet sheet{.buttons = {button_to(title_screen, "Back")}};
        sheet.buttons.back().area = {{button_gap, button_gap}, {button_gap + side, row_height}};
        sheet.words.push_back(
            {fmt::format("{} of {} stars", sum.stars, 3 * sum.levels), {size.x - side, middle}, theme::warm});
        if (size.x > room_for_a_name)
            sheet.words.push_back(
                {line_within(game_name_of(playthrough_.packs()), size.x - 4 * side, large_text),
                 {size.x / 2, middle},
                 theme::text,
                 large_text});
        Bounds room{{button_gap, add_pack_chooser(sheet, row_height + button_gap)},
                    size - Vec2{button_gap, button_gap}};
        std::vector<std::string> lines = lines_within(trouble_words(), room.size().x, small_text, 3);
        std::ranges::reverse(lines);
        for (std::string& line : lines) {
            sheet.words.push_back(
                {std::move(line), {size.x / 2, room.max.y - small_text / 2}, theme::warning});
            room.max.y -= small_text * line_spacing;
        }
        add_cards(sheet, room);
        return sheet;
    }

private:
    std::function<void()> going_to(std::size_t pack, std::size_t level = 0) const {
        return [this, pack, level] { playthrough_.go_to(pack, level); };
    }

    /// Gives the top of the room that is left.
    double add_pack_chooser(Sheet& sheet, double top) const {
        constexpr double tab_width = 180;
        const std::vector<Playlist>& packs = playthrough_.packs();
        if (packs.size() == 1) return top;
        const std::size_t present = playthrough_.pack_number();
        const double middle = game_.window.size().x / 2;
        std::vector<GameButton> tabs;
        double half = tab_width * static_cast<double>(packs.size()) / 2;
        if (half < middle) {
            tabs.reserve(packs.size());
            for (std::size_t i = 0; i < packs.size(); ++i)
                tabs.push_back({packs[i].name, going_to(i), false, i == present});
        } else {
            half = middle - button_gap;
            tabs = {{packs[present].name, going_to(present), false, true},
                    {"Next pack", going_to((present + 1) % packs.size())}};
        }
        sheet.add_row(std::move(tabs), {{middle - half, top}, {middle + half, top + button_height}});
        return top + row_height;
    }

    void add_cards(Sheet& sheet, const Bounds& room) const {
        constexpr std::size_t most_cards = 12;
        const std::size_t total = playthrough_.pack().levels.size();
        CardGrid grid = grid_for(std::min(total, most_cards), room.size());
        const bool has_pages = total > std::min(most_cards, grid.columns * grid.rows);
        if (has_pages) grid = grid_for(most_cards, room.size() - Vec2{0, row_height});
        const std::size_t per_page = std::min(most_cards, grid.columns * grid.rows);
        const std::size_t first = playthrough_.level_number() / per_page * per_page;
        const std::size_t count = std::min(per_page, total - std::min(first, total));
        const Vec2 stride = grid.card + Vec2{button_gap, button_gap};
        const double left = room.centre().x -
                            (stride.x * static_cast<double>(std::min(grid.columns, total)) - button_gap) / 2;
        bool has_next = false;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t level = first + i;
            const std::size_t row = i / grid.columns;
            const Vec2 corner{left + stride.x * static_cast<double>(i % grid.columns),
                              room.min.y + stride.y * static_cast<double>(row)};
            GameButton card{.area = {corner, corner + grid.card},
                            .draw = std::bind_front(&SelectScreen::draw_card, this, level)};
            if (playthrough_.is_unlocked(level)) {
                card.chosen = [this, level] { game_.start_level(level); };
                card.prominent =
                    !has_next && !playthrough_.best_for(level) && !playthrough_.has_skipped(level);
                has_next = has_next || card.prominent;
            }
            sheet.buttons.push_back(std::move(card));
        }
        if (!has_pages) return;
        constexpr double half = 140;
        const std::size_t pack = playthrough_.pack_number();
        sheet.add_row(
            {{"Earlier", first > 0 ? going_to(pack, first - 1) : nullptr},
             {"Later", first + count < total ? going_to(pack, first + count) : nullptr}},
            {{room.centre().x - half, room.max.y - button_height}, {room.centre().x + half, room.max.y}});
    }

    void draw_card(std::size_t level, Sketch& sketch, const GameButton& card, bool hovered) const {
        const Playlist& pack = playthrough_.pack();
        const tl::expected<Level, FileError>& entry = pack.levels[level];
        const Bounds picture{card.area.min, {card.area.max.x, card.area.min.y + card.area.size().x * 9 / 16}};
        sketch.fill(card.area, plate_color);
        sketch.text(
            {card.area.centre().x, (picture.max.y + card.area.max.y) / 2},
            line_within(fmt::format("{}. {}", level + 1, entry ? pack.listing(level).title : "Missing"),
                        picture.size().x, small_text),
            card.chosen ? theme::text : theme::text_dim, small_text);
        if (!entry) return sketch.text(picture.centre(), "Cannot be played", theme::text_dim, small_text);
        draw_still(sketch, picture, *entry, entry->bounds(), 0.45);
        if (!card.chosen) {
            sketch.fill(picture, theme::surround.faded(0.6));
            draw_lock(sketch, picture.centre());
        }
        const std::optional<Best> best = playthrough_.best_for(level);
        const Bounds badge{picture.max - Vec2{72, 26}, picture.max};
        if (best || playthrough_.has_skipped(level)) {
            sketch.fill(badge, theme::surround.faded(0.8));
            if (best) draw_stars(sketch, {badge.centre(), 9, best->stars});
            if (!best) sketch.text(badge.centre(), "skipped", theme::text_dim, small_text);
        }
        if (card.chosen && (card.prominent || hovered))
            sketch.stroke(card.area, theme::accent.faded(hovered ? 1 : 0.6), 2);
    }

    Playthrough& playthrough_ = game_.playthrough;
};

}  // namespace

std::unique_ptr<GameScreen> select_screen(GameServices& game) {
    return std::make_unique<SelectScreen>(game);
}

}  // namespace moonbeam
