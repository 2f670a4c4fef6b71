#include "core/play/game_screens.hpp"

namespace moonbeam {
namespace {

constexpr double bar_height = 52;
constexpr double footer_height = 30;

Bounds area_at(Vec2 corner, Vec2 size) {
    return {corner, corner + size};
}

}  // namespace

View GameScreens::board_view() const {
    const Level& level = session_->game().authored();
    const double tray = session_->has_tray() ? 72 : 0;
    const double top = bar_height * scale_;
    const double bottom = (footer_height + tray) * scale_;
    View view{.size = {pixels_.x, std::max(1.0, pixels_.y - top - bottom)}, .ui_scale = scale_};
    view.fit(level.bounds(), 8);
    // The picture reaches from the window's top to the footer, with the tray under the level.
    view.size.y += top + tray * scale_;
    view.centre.y += (tray * scale_ - top) / 2 / view.zoom;
    return view;
}

std::vector<GameScreens::Button> GameScreens::select_buttons() const {
    std::vector<Button> buttons;
    const double tab_width = std::min(200.0, (size().x - 40) / static_cast<double>(packs_.size()));
    for (std::size_t i = 0; packs_.size() > 1 && i < packs_.size(); ++i) {
        const double left =
            size().x / 2 + tab_width * (static_cast<double>(i) - static_cast<double>(packs_.size()) / 2);
        const auto show = [i](GameScreens& screens) {
            screens.pack_ = i;
            screens.page_ = 0;
        };
        buttons.push_back({packs_[i].name, area_at({left + 4, 92}, {tab_width - 8, 36}),
                           i == pack_ ? std::function<void(GameScreens&)>() : show, i == pack_});
    }

    const std::size_t first = page_ * cards_per_page;
    const std::size_t count = std::min(cards_per_page, pack().levels.size() - first);
    constexpr double gap = 16;
    const double top = packs_.size() > 1 ? 156 : 80;
    const int columns = size().x < size().y ? 2 : 4;
    const double rows = std::max(1.0, std::ceil(static_cast<double>(count) / columns));
    const double width = std::max(
        40.0,
        std::min({300.0, (size().x - gap) / columns - gap,
                  ((size().y - top - (pack().levels.size() > cards_per_page ? 60 : 10)) / rows - gap - 36) *
                      16 / 9}));
    const Vec2 card{width, width * 9 / 16 + 36};
    bool next_found = false;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t level = first + i;
        const auto [row, column] = std::div(static_cast<int>(i), columns);
        const Vec2 corner{size().x / 2 + (column - columns / 2.0) * (card.x + gap) + gap / 2,
                          top + row * (card.y + gap)};
        Button button{"", area_at(corner, card), {}, false, level};
        if (is_unlocked(level)) {
            button.chosen = [level](GameScreens& screens) { screens.start(level); };
            button.prominent = !next_found && !best_for(level);
            next_found = next_found || button.prominent;
        }
        buttons.push_back(std::move(button));
    }
    if (page_ > 0)
        buttons.push_back({"Earlier", area_at({gap, size().y - 52}, {110, 36}),
                           [](GameScreens& screens) { --screens.page_; }});
    if (first + count < pack().levels.size()) {
        buttons.push_back({"Later", area_at({size().x - gap - 110, size().y - 52}, {110, 36}),
                           [](GameScreens& screens) { ++screens.page_; }});
    }
    return buttons;
}

std::vector<GameScreens::Button> GameScreens::bar_buttons() const {
    std::vector<Button> buttons{{"Levels", area_at({10, 9}, {76, 34}), &GameScreens::leave_level}};
    double left = size().x - 4 * 72 - 4;
    const auto add = [&](std::string label, bool usable, std::function<void(GameScreens&)> chosen) {
        buttons.push_back(
            {std::move(label), area_at({left, 9}, {66, 34}), usable ? std::move(chosen) : nullptr});
        left += 72;
    };
    add("Hint", session_->has_hint(), [](GameScreens& screens) { screens.session_->reveal_hint(); });
    add("Undo", session_->can_undo(), [](GameScreens& screens) { screens.session_->undo(); });
    add("Reset", true, [](GameScreens& screens) { screens.start(screens.level_); });
    add("Pause", true, &GameScreens::pause);
    return buttons;
}

Bounds GameScreens::panel_area() const {
    return area_at(size() / 2 - Vec2{220, 115}, {440, 230});
}

std::vector<GameScreens::Button> GameScreens::panel_buttons() const {
    std::vector<Button> buttons{{"Levels", {}, &GameScreens::leave_level},
                                {screen_ == Screen::lost ? "Try again" : "Play again",
                                 {},
                                 [](GameScreens& screens) { screens.start(screens.level_); }}};
    if (screen_ == Screen::paused)
        buttons.push_back({"Resume", {}, [](GameScreens& screens) { screens.screen_ = Screen::playing; }});
    if (screen_ == Screen::won && (next_level() || pack_ + 1 < packs_.size()))
        buttons.push_back({next_level() ? "Next level" : "Next pack", {}, &GameScreens::go_on});
    buttons.back().prominent = true;
    const Bounds panel = panel_area();
    for (std::size_t i = 0; i < buttons.size(); ++i) {
        const double left =
            panel.centre().x + 132 * (static_cast<double>(i) - static_cast<double>(buttons.size()) / 2);
        buttons[i].area = area_at({left + 4, panel.max.y - 62}, {124, 40});
    }
    if (save_replay)
        buttons.insert(buttons.begin(),
                       {"Save replay", area_at({panel.centre().x - 62, panel.max.y + 10}, {124, 40}),
                        [](GameScreens& screens) { screens.save_replay(screens.session_->replay()); }});
    return buttons;
}

std::vector<GameScreens::Button> GameScreens::buttons() const {
    if (screen_ == Screen::select) return select_buttons();
    return screen_ == Screen::playing ? bar_buttons() : panel_buttons();
}

}  // namespace moonbeam
