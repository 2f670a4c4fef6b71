#include "core/play/screens/sheet.hpp"

#include "core/draw/object_art.hpp"
#include "core/io/note_layout.hpp"

namespace moonbeam {
namespace {

// Of an average letter, in line heights, with a little to spare for the wider fonts of browsers.
constexpr double letter_width = 0.45;

}  // namespace

std::vector<std::string> lines_within(std::string_view text, double width, double height, std::size_t most) {
    const auto letters = static_cast<std::size_t>(std::max(2.0, width / (height * letter_width)));
    std::vector<std::string> lines = wrapped_lines(text, letters, most + 1);
    if (lines.size() <= most) return lines;
    lines.pop_back();
    lines.back() += "…";
    return lines;
}

std::string line_within(std::string_view text, double width, double height) {
    const std::vector<std::string> lines = lines_within(text, width, height, 1);
    return lines.empty() ? "" : lines.front();
}

double GameWindow::menu_width() const {
    // A low window has its buttons in fewer, longer rows.
    constexpr double low_height = 480;
    return std::min(size().x - 2 * button_gap, size().y < low_height ? 760.0 : 480.0);
}

void Sheet::add_row(std::vector<GameButton> row, const Bounds& area, double gap) {
    const double stride = (area.size().x + gap) / static_cast<double>(row.size());
    double left = area.min.x;
    for (GameButton& button : row) {
        button.area = {{left, area.min.y}, {left + stride - gap, area.max.y}};
        buttons.push_back(std::move(button));
        left += stride;
    }
}

void Column::say(std::string_view text, Rgba color, double height) {
    constexpr std::size_t most_lines = 6;
    if (text.empty()) return;
    for (std::string& line : lines_within(text, width_ - 2 * padding, height, most_lines)) {
        sheet_.words.push_back({std::move(line), {0, bottom_ + height * line_spacing / 2}, color, height});
        bottom_ += height * line_spacing;
    }
    bottom_ += button_gap / 2;
}

void Column::show_stars(std::int64_t earned) {
    constexpr double radius = 20;
    sheet_.stars.push_back({{0, bottom_ + radius}, radius, earned});
    bottom_ += 2 * radius + button_gap / 2;
}

void Column::offer(std::vector<GameButton> buttons) {
    double widest = button_height;
    for (const GameButton& button : buttons)
        widest = std::max(widest, static_cast<double>(button.label.size() + 1) * small_text * letter_width);
    const double room = width_ - 2 * padding;
    const auto most_in_a_row =
        static_cast<std::size_t>(std::max(1.0, (room + button_gap) / (widest + button_gap)));
    std::span<GameButton> rest = buttons;
    for (std::size_t rows = (rest.size() + most_in_a_row - 1) / most_in_a_row; rows > 0; --rows) {
        const std::span<GameButton> row = rest.first((rest.size() + rows - 1) / rows);
        sheet_.add_row({row.begin(), row.end()}, {{-room / 2, bottom_}, {room / 2, bottom_ + button_height}});
        rest = rest.subspan(row.size());
        bottom_ += button_height + button_gap;
    }
}

Vec2 Column::size() const {
    return {width_, bottom_ + padding - button_gap};
}

Sheet Column::centred_at(Vec2 centre) const {
    const Vec2 shift = centre - Vec2{0, size().y / 2};
    Sheet sheet = sheet_;
    sheet.plates.push_back({centre - size() / 2, centre + size() / 2});
    for (Sheet::Words& words : sheet.words) words.centre = words.centre + shift;
    for (Sheet::Stars& stars : sheet.stars) stars.centre = stars.centre + shift;
    for (GameButton& button : sheet.buttons) button.area = {button.area.min + shift, button.area.max + shift};
    return sheet;
}

std::optional<Vec2> direction_of_arrow(Key key) {
    constexpr std::array<Vec2, 4> arrows{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    if (key < Key::left || key > Key::down) return std::nullopt;
    return arrows.at(static_cast<char32_t>(key) - static_cast<char32_t>(Key::left));
}

std::size_t neighbour_of(std::span<const GameButton> buttons, std::size_t from, Vec2 direction) {
    constexpr double cost_of_going_aside = 2;
    const Bounds& start = buttons[from].area;
    std::size_t best = from;
    double least = infinity;
    for (std::size_t i = 0; i < buttons.size(); ++i) {
        const Vec2 offset = buttons[i].area.nearest_to(start.centre()) - start.centre();
        const double cost = dot(offset, direction) + cost_of_going_aside * std::abs(cross(offset, direction));
        const bool lies_that_way = dot(offset, direction) >= std::abs(dot(start.size(), direction)) / 2;
        if (!buttons[i].chosen || !lies_that_way || cost >= least) continue;
        best = i;
        least = cost;
    }
    return best;
}

void draw_stars(Sketch& sketch, const Sheet::Stars& stars) {
    for (int i = 0; i < 3; ++i) {
        const Outline star = star_outline(stars.centre + Vec2{(i - 1) * stars.radius * 2.2, 0}, stars.radius);
        const Rgba color = i < stars.earned ? theme::warm : theme::border;
        sketch.fill(star.points, color);
        sketch.stroke(star, color, 1);
    }
}

void draw_all_but_buttons(Sketch& sketch, const Sheet& sheet) {
    for (const Bounds& plate : sheet.plates) {
        sketch.fill(plate, plate_color.faded(0.94));
        sketch.stroke(plate, theme::border, 1);
    }
    for (const Sheet::Words& words : sheet.words)
        sketch.text(words.centre, words.text, words.color, words.height);
    for (const Sheet::Stars& stars : sheet.stars) draw_stars(sketch, stars);
}

void draw_button(Sketch& sketch, const GameButton& button, bool hovered) {
    const Rgba base = button.prominent ? rgb(0x2F5FA8) : button.is_on ? rgb(0x1F6B55) : rgb(0x2A3354);
    sketch.fill(button.area, !button.chosen ? base.faded(0.5)
                             : hovered      ? mix(base, theme::accent, 0.3)
                                            : base);
    sketch.text(button.area.centre(), line_within(button.label, button.area.size().x, small_text),
                button.chosen ? theme::text : theme::text_dim.faded(0.55), small_text);
}

}  // namespace moonbeam
