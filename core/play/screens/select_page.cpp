#include <fmt/core.h>

#include "core/play/screens/game_screens.hpp"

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

}  // namespace

double GameScreens::add_pack_chooser(Page& page, double top) const {
    constexpr double tab_width = 180;
    if (packs_.size() == 1) return top;
    const auto shows = [](std::size_t pack) {
        return [pack](GameScreens& screens) {
            screens.pack_ = pack;
            screens.first_card_ = 0;
        };
    };
    std::vector<GameButton> tabs;
    double half = tab_width * static_cast<double>(packs_.size()) / 2;
    if (2 * half < size().x) {
        tabs.reserve(packs_.size());
        for (std::size_t i = 0; i < packs_.size(); ++i)
            tabs.push_back({packs_[i].name, shows(i), false, i == pack_});
    } else {
        half = size().x / 2 - button_gap;
        tabs = {{pack().name, shows(pack_), false, true}, {"Next pack", shows((pack_ + 1) % packs_.size())}};
    }
    spread(tabs, {{size().x / 2 - half, top}, {size().x / 2 + half, top + button_height}}, button_gap);
    page.buttons.insert(page.buttons.end(), tabs.begin(), tabs.end());
    return top + row_height;
}

void GameScreens::add_cards(Page& page, const Bounds& room) const {
    constexpr std::size_t most_cards = 12;
    const std::size_t total = pack().levels.size();
    CardGrid grid = grid_for(std::min(total, most_cards), room.size());
    const bool has_pages = total > std::min(most_cards, grid.columns * grid.rows);
    if (has_pages) grid = grid_for(most_cards, room.size() - Vec2{0, row_height});
    const std::size_t per_page = std::min(most_cards, grid.columns * grid.rows);
    const std::size_t first = first_card_ / per_page * per_page;
    const std::size_t count = std::min(per_page, total - std::min(first, total));
    const Vec2 stride = grid.card + Vec2{button_gap, button_gap};
    const double left =
        room.centre().x - (stride.x * static_cast<double>(std::min(grid.columns, total)) - button_gap) / 2;
    bool has_next = false;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t level = first + i;
        const std::size_t row = i / grid.columns;
        const Vec2 corner{left + stride.x * static_cast<double>(i % grid.columns),
                          room.min.y + stride.y * static_cast<double>(row)};
        GameButton card{.area = {corner, corner + grid.card}, .level = level};
        if (is_unlocked(level)) {
            card.chosen = [level](GameScreens& screens) { screens.start(level); };
            card.prominent =
                !has_next && !best_for(pack_, level) && !records_.has_skipped(pack().listing(level).key);
            has_next = has_next || card.prominent;
        }
        page.buttons.push_back(std::move(card));
    }
    if (!has_pages) return;
    std::array<GameButton, 2> turners{{{"Earlier"}, {"Later"}}};
    if (first > 0) turners[0].chosen = [first](GameScreens& screens) { screens.first_card_ = first - 1; };
    if (first + count < total)
        turners[1].chosen = [next = first + count](GameScreens& screens) { screens.first_card_ = next; };
    constexpr double half = 140;
    spread(turners,
           {{room.centre().x - half, room.max.y - button_height}, {room.centre().x + half, room.max.y}},
           button_gap);
    page.buttons.insert(page.buttons.end(), turners.begin(), turners.end());
}

Page GameScreens::select_page() const {
    constexpr double side = 72;
    constexpr double room_for_a_name = 700;
    const Tally sum = tally();
    const std::string stars = fmt::format("{} of {} stars", sum.stars, 3 * sum.levels);
    const double middle = button_gap + button_height / 2;
    Page page;
    page.buttons.push_back({.label = "Back",
                            .chosen = &GameScreens::back,
                            .area = {{button_gap, button_gap}, {button_gap + side, row_height}}});
    page.words.push_back({stars, {size().x - side, middle}, theme::warm});
    if (size().x > room_for_a_name)
        page.words.push_back({line_within(game_name_of(packs_), size().x - 4 * side, large_text),
                              {size().x / 2, middle},
                              theme::text,
                              large_text});
    Bounds room{{button_gap, add_pack_chooser(page, row_height + button_gap)},
                size() - Vec2{button_gap, button_gap}};
    std::vector<std::string> lines = lines_within(trouble_words(), room.size().x, small_text, 3);
    std::ranges::reverse(lines);
    for (std::string& line : lines) {
        page.words.push_back({std::move(line), {size().x / 2, room.max.y - small_text / 2}, theme::warning});
        room.max.y -= small_text * line_spacing;
    }
    add_cards(page, room);
    return page;
}

}  // namespace moonbeam
