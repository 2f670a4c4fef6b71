#include "editor/model/play/arcade.hpp"

namespace moonbeam::editor {
namespace {

constexpr double bar_height = 52;
constexpr double footer_height = 30;

Bounds area_at(Vec2 corner, Vec2 size) {
    return {corner, corner + size};
}

}  // namespace

View Arcade::board_view() const {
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

std::vector<Arcade::Button> Arcade::select_buttons() const {
    std::vector<Button> buttons;
    const double tab_width = std::min(200.0, (size().x - 40) / static_cast<double>(packs_.size()));
    for (std::size_t i = 0; packs_.size() > 1 && i < packs_.size(); ++i) {
        const double left =
            size().x / 2 + tab_width * (static_cast<double>(i) - static_cast<double>(packs_.size()) / 2);
        const auto show = [i](Arcade& arcade) {
            arcade.pack_ = i;
            arcade.page_ = 0;
        };
        buttons.push_back({packs_[i].name, area_at({left + 4, 92}, {tab_width - 8, 36}),
                           i == pack_ ? std::function<void(Arcade&)>() : show, i == pack_});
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
            button.chosen = [level](Arcade& arcade) { arcade.start(level); };
            button.prominent = !next_found && !best_for(level);
            next_found = next_found || button.prominent;
        }
        buttons.push_back(std::move(button));
    }
    if (page_ > 0)
        buttons.push_back(
            {"Earlier", area_at({gap, size().y - 52}, {110, 36}), [](Arcade& arcade) { --arcade.page_; }});
    if (first + count < pack().levels.size()) {
        buttons.push_back({"Later", area_at({size().x - gap - 110, size().y - 52}, {110, 36}),
                           [](Arcade& arcade) { ++arcade.page_; }});
    }
    return buttons;
}

std::vector<Arcade::Button> Arcade::bar_buttons() const {
    std::vector<Button> buttons{{"Levels", area_at({10, 9}, {76, 34}), &Arcade::leave_level}};
    double left = size().x - 4 * 72 - 4;
    const auto add = [&](std::string label, bool usable, std::function<void(Arcade&)> chosen) {
        buttons.push_back(
            {std::move(label), area_at({left, 9}, {66, 34}), usable ? std::move(chosen) : nullptr});
        left += 72;
    };
    add("Hint", session_->has_hint(), [](Arcade& arcade) { arcade.session_->reveal_hint(); });
    add("Undo", session_->can_undo(), [](Arcade& arcade) { arcade.session_->undo(); });
    add("Reset", true, [](Arcade& arcade) { arcade.start(arcade.level_); });
    add("Pause", true, &Arcade::pause);
    return buttons;
}

Bounds Arcade::panel_area() const {
    return area_at(size() / 2 - Vec2{220, 115}, {440, 230});
}

std::vector<Arcade::Button> Arcade::panel_buttons() const {
    std::vector<Button> buttons{{"Levels", {}, &Arcade::leave_level},
                                {screen_ == Screen::lost ? "Try again" : "Play again",
                                 {},
                                 [](Arcade& arcade) { arcade.start(arcade.level_); }}};
    if (screen_ == Screen::paused)
        buttons.push_back({"Resume", {}, [](Arcade& arcade) { arcade.screen_ = Screen::playing; }});
    if (screen_ == Screen::won && (next_level() || pack_ + 1 < packs_.size()))
        buttons.push_back({next_level() ? "Next level" : "Next pack", {}, &Arcade::go_on});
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
                        [](Arcade& arcade) { arcade.save_replay(arcade.session_->replay()); }});
    return buttons;
}

std::vector<Arcade::Button> Arcade::buttons() const {
    if (screen_ == Screen::select) return select_buttons();
    return screen_ == Screen::playing ? bar_buttons() : panel_buttons();
}

}  // namespace moonbeam::editor
