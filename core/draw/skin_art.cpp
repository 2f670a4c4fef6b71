#include "core/draw/looks.hpp"

#include "core/io/text.hpp"

namespace moonbeam {
namespace {

// Null while it is still being read, and where pictures are not shown at all.
const PictureFile* file_of(const Sketch& sketch, const PicturePath& picture) {
    if (picture.empty() || sketch.pictures() == nullptr) return nullptr;
    const auto found = sketch.pictures()->find(picture.path);
    return found == sketch.pictures()->end() ? nullptr : &found->second;
}

void draw_placeholder(Sketch& sketch, const std::array<Vec2, 4>& corners, const PicturePath& picture) {
    constexpr std::size_t longest_name = 28;
    const Rgba color = theme::guide.faded(0.55);
    sketch.fill(corners, theme::guide.faded(0.1));
    sketch.stroke({{corners.begin(), corners.end()}, true}, color, sketch.points(1.2));
    sketch.dashed(corners[0], corners[2], color, sketch.points(1));
    sketch.dashed(corners[1], corners[3], color, sketch.points(1));
    if (distance(corners[0], corners[1]) > sketch.points(40))
        sketch.label(
            lerp(corners[0], corners[2], 0.5),
            printable(shortened(picture.path.substr(picture.path.find_last_of("/\\") + 1), longest_name)),
            theme::guide);
}

// How much of the lit picture shows. A house's fades in as it fills.
double lit_share(const Object& object, Glow glow) {
    if (const auto* gate = std::get_if<Gate>(&object.kind)) return gate->open ? 1 : 0;
    constexpr double at_first_light = 0.35;
    if (!glow.lit) return 0;
    return object.is<House>() ? at_first_light + (1 - at_first_light) * glow.charge : 1;
}

void draw_picture_on(Sketch& sketch, const Object& object, const Outline& outline, const PicturePath& path) {
    const std::shared_ptr<const Picture>& picture = file_of(sketch, path)->picture;
    const Bounds area = skin_area(object, picture ? picture->size() : Vec2{3, 1});
    std::array<Vec2, 4> corners = area.corners();
    for (Vec2& corner : corners) corner = to_level(object, corner);
    if (!picture) return draw_placeholder(sketch, corners, path);
    const double tile = object.look.tile;
    Vec2 size = tile > 0 ? picture->size() * (tile / picture->size().x) : area.size();
    if (object.look.flip_picture) size.x = -size.x;
    const Vec2 origin{object.look.flip_picture ? area.max.x : area.min.x, area.min.y};
    const Vec2 at = to_level(object, origin);
    const PictureFill fill{picture, at, to_level(object, origin + Vec2{size.x, 0}) - at,
                           to_level(object, origin + Vec2{0, size.y}) - at, tile > 0};
    // A picture that is cut to a polygon shows just where light stops.
    const bool is_cut = outline.closed && (std::holds_alternative<PathShape>(object.shape) || tile > 0);
    sketch.fill(is_cut ? outline : Outline{{corners.begin(), corners.end()}, true}, fill);
}

}  // namespace

Bounds skin_area(const Object& object, Vec2 picture_size) {
    constexpr double width_of_a_point = 64;
    Object upright;
    upright.shape = object.shape;
    const Bounds shape = bounds_of(upright);
    Vec2 size = shape.size();
    if (size == Vec2{}) size.x = object.look.tile > 0 ? object.look.tile : width_of_a_point;
    if (size.y == 0)
        size.y = (object.look.tile > 0 ? object.look.tile : size.x) * picture_size.y / picture_size.x;
    if (size.x == 0) size.x = size.y * picture_size.x / picture_size.y;
    return box_about(shape.centre(), size / 2);
}

bool draw_backdrop(Sketch& sketch, const LevelHeader& level) {
    const PictureFile* file = file_of(sketch, level.backdrop);
    if (file == nullptr) return false;
    const std::array<Vec2, 4> corners = level.bounds().corners();
    if (!file->picture) {
        draw_placeholder(sketch, corners, level.backdrop);
        return true;
    }
    // It keeps its proportions, and what sticks out is cut off.
    const Vec2 own = file->picture->size();
    const Vec2 size = own * std::max(level.size.x / own.x, level.size.y / own.y);
    sketch.fill(box_outline(level.bounds()),
                PictureFill{file->picture, (level.size - size) / 2, {size.x, 0}, {0, size.y}});
    return true;
}

bool draw_skin(Sketch& sketch, const Object& object, const Outline& outline, Glow glow) {
    const Look& look = object.look;
    const double lit = lit_share(object, glow);
    const bool has_lit = file_of(sketch, look.lit_picture) != nullptr;
    if (has_lit && lit == 1) {
        draw_picture_on(sketch, object, outline, look.lit_picture);
        return true;
    }
    if (file_of(sketch, look.picture) == nullptr) return false;
    constexpr double opacity_of_an_open_gate = 0.2;
    Sketch dark = sketch.faded(object.looks_like<Gate>() && lit == 1 ? opacity_of_an_open_gate : 1);
    draw_picture_on(dark, object, outline, look.picture);
    Sketch bright = sketch.faded(lit);
    if (has_lit && lit > 0) draw_picture_on(bright, object, outline, look.lit_picture);
    return true;
}

}  // namespace moonbeam
