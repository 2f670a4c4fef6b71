#include "app/canvas/canvas.hpp"

#include <emscripten.h>

#include <algorithm>
#include <array>
#include <cstdlib>

// clang-format off
EM_JS(void, page_paint, (int primitive, const moonbeam::Rgba* colors, double size, const moonbeam::Vec2* points, int count, const char* text, double anchor, bool shaded, bool sideways, int picture, bool repeats, const moonbeam::Vec2* frame, const std::uint32_t* holes, int hole_count), {
    const fill = picture < 0 ? null : { number: picture, repeats, frame: HEAPF64.subarray(frame / 8, frame / 8 + 6) };
    paint(primitive, HEAPU8.subarray(colors, colors + 8), size, HEAPF64.subarray(points / 8, points / 8 + 2 * count), { text: UTF8ToString(text), anchor, shaded, sideways, picture: fill, holeStarts: HEAPU32.subarray(holes / 4, holes / 4 + hole_count) });
});
// clang-format on

namespace moonbeam::web {

void paint_on_canvas(const DisplayList& list) {
    for (const Command& command : list.commands) {
        const std::array colors{command.color, command.second_color};
        const PictureFill fill = command.picture > 0 ? list.pictures[command.picture - 1] : PictureFill{};
        const std::array frame{fill.origin, fill.across, fill.down};
        page_paint(static_cast<int>(command.primitive), colors.data(), command.size,
                   list.points_of(command).data(), static_cast<int>(command.point_count),
                   command.primitive == Primitive::text ? list.texts[command.text].c_str() : "",
                   command.anchor, command.shaded, command.sideways,
                   fill.picture ? static_cast<int>(fill.picture->number) : -1, fill.repeats, frame.data(),
                   list.hole_starts_of(command).data(), static_cast<int>(command.hole_count));
    }
}

Key key_named(std::string_view name) {
    using Named = std::pair<std::string_view, Key>;
    constexpr std::array<Named, 16> named{{{"ESCAPE", Key::escape},
                                           {"ENTER", Key::enter},
                                           {"TAB", Key::tab},
                                           {"BACKSPACE", Key::backspace},
                                           {"DELETE", Key::del},
                                           {"ARROWLEFT", Key::left},
                                           {"ARROWRIGHT", Key::right},
                                           {"ARROWUP", Key::up},
                                           {"ARROWDOWN", Key::down},
                                           {"PAGEUP", Key::page_up},
                                           {"PAGEDOWN", Key::page_down},
                                           {"HOME", Key::home},
                                           {"END", Key::end},
                                           {"F1", Key::f1},
                                           {"F2", Key::f2},
                                           {"F5", Key::f5}}};
    const auto* found = std::ranges::find(named, name, &Named::first);
    if (found != named.end()) return found->second;
    return name.size() == 1 ? key_of(name.front()) : Key::none;
}

std::string taken_from_page(char* allocated) {
    std::string text = allocated;
    std::free(allocated);
    return text;
}

}  // namespace moonbeam::web
