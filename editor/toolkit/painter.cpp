#include "editor/toolkit/painter.hpp"

#include "core/geometry/angle.hpp"
#include "core/geometry/segment.hpp"
#include "editor/toolkit/glyphs.hpp"
#include "editor/toolkit/style.hpp"

// Everything goes to ImGui in small pieces: its indices have 16 bits, and one long primitive would wrap them.
namespace moonbeam::ui {
namespace {

class Painter {
public:
    Painter(ImDrawList& target, Vec2 origin)
        : target_(target), origin_(origin), white_(ImGui::GetFontTexUvWhitePixel()) {}

    void paint(const DisplayList& list, const Command& command) {
        const std::span<const Vec2> points = list.points_of(command);
        const ImU32 color = packed(command.color);
        switch (command.primitive) {
            case Primitive::line:
            case Primitive::outline:
                for (const Vec2 point : points) target_.PathLineTo(at(point));
                return target_.PathStroke(
                    color, command.primitive == Primitive::outline ? ImDrawFlags_Closed : 0, command.size);
            case Primitive::convex:
                for (const Vec2 point : points) target_.PathLineTo(at(point));
                return target_.PathFillConvex(color);
            case Primitive::polygon: return paint_polygon(list, command);
            case Primitive::disc: return target_.AddCircleFilled(at(points[0]), command.size, color);
            case Primitive::glow: return glow(points[0], command.size, command.color);
            case Primitive::gradient: {
                const ImU32 bottom = packed(command.second_color);
                return target_.AddRectFilledMultiColor(at(points[0]), at(points[1]),
                                                       command.sideways ? bottom : color, color,
                                                       command.sideways ? color : bottom, bottom);
            }
            case Primitive::clip:
                return points.empty() ? target_.PopClipRect()
                                      : target_.PushClipRect(at(points[0]), at(points[1]), true);
            case Primitive::text: return text(points[0], list.texts[command.text], command);
        }
    }

private:
    ImVec2 at(Vec2 point) const { return to_imgui(point + origin_); }

    /// What a point of a polygon looks like.
    struct Ink {
        Rgba top;
        Rgba bottom;
        Vec2 highest;
        Vec2 way_down;  ///< To the lowest point.
        const PictureFill* picture = nullptr;
    };

    void paint_polygon(const DisplayList& list, const Command& command) {
        const std::span<const Vec2> points = list.points_of(command);
        const Bounds bounds = bounds_of(points);
        ink_ = {command.color,
                command.shaded ? command.second_color : command.color,
                {bounds.max.x, bounds.min.y},
                command.sideways ? Vec2{-bounds.size().x, 0} : Vec2{0, bounds.size().y},
                command.picture > 0 ? &list.pictures[command.picture - 1] : nullptr};
        if (ink_.picture != nullptr) target_.PushTextureID(textures().of(*ink_.picture));
        polygon(list, command);
        if (ink_.picture != nullptr) target_.PopTextureID();
    }

    void corner(Vec2 point) {
        ImVec2 in_texture = white_;
        if (const PictureFill* fill = ink_.picture) {
            const Vec2 offset = point - fill->origin;
            in_texture = to_imgui(Vec2{cross(offset, fill->down), cross(fill->across, offset)} /
                                  cross(fill->across, fill->down));
        }
        const double depth = dot(point - ink_.highest, ink_.way_down) / dot(ink_.way_down, ink_.way_down);
        target_.PrimWriteVtx(at(point), in_texture,
                             packed(mix(ink_.top, ink_.bottom, std::clamp(depth, 0.0, 1.0))));
    }

    // ImGui fills only convex shapes, so this cuts the polygon into level strips of trapezoids.
    void polygon(const DisplayList& list, const Command& command) {
        std::vector<Segment> edges;
        std::vector<double> heights;
        double rise = 0;
        list.for_each_ring(command, [&](std::span<const Vec2> points) {
            for (std::size_t i = 0; i < points.size(); ++i) {
                const Vec2 a = points[i];
                const Vec2 b = points[(i + 1) % points.size()];
                if (a.y != b.y) edges.push_back(a.y < b.y ? Segment{a, b} : Segment{b, a});
                heights.push_back(a.y);
                rise += std::abs(b.y - a.y);
            }
        });
        // Thousands of long edges would make millions of trapezoids. Their outline hides the coarser strips.
        constexpr double most_crossings = 60'000;
        constexpr double quarter_pixel = 0.25;
        const double thinnest_strip = std::max(quarter_pixel, rise / most_crossings);
        std::ranges::sort(heights);
        std::ranges::sort(edges, std::greater{}, [](const Segment& edge) { return edge.a.y; });
        std::vector<Segment> open;
        double top = heights.front();
        for (const double bottom : heights) {
            if (bottom - top < (bottom == heights.back() ? quarter_pixel : thinnest_strip)) continue;
            const double middle = (top + bottom) / 2;
            for (; !edges.empty() && edges.back().a.y <= middle; edges.pop_back())
                open.push_back(edges.back());
            std::erase_if(open, [&](const Segment& edge) { return edge.b.y <= middle; });
            strip(open, top, bottom);
            top = bottom;
        }
    }

    void strip(std::vector<Segment>& edges, double top, double bottom) {
        const auto crossing = [](const Segment& edge, double y) {
            return Vec2{lerp(edge.a, edge.b, std::clamp((y - edge.a.y) / (edge.b.y - edge.a.y), 0.0, 1.0)).x,
                        y};
        };
        std::ranges::sort(edges, {},
                          [&](const Segment& edge) { return crossing(edge, (top + bottom) / 2).x; });
        for (std::size_t i = 1; i < edges.size(); i += 2) {
            target_.PrimReserve(6, 4);
            for (const unsigned number : {0U, 1U, 2U, 0U, 2U, 3U})
                target_.PrimWriteIdx(static_cast<ImDrawIdx>(target_._VtxCurrentIdx + number));
            for (const Vec2 point : {crossing(edges[i - 1], top), crossing(edges[i], top),
                                     crossing(edges[i], bottom), crossing(edges[i - 1], bottom)})
                corner(point);
        }
    }

    void glow(Vec2 centre, double radius, Rgba color) {
        constexpr int spokes = 20;
        constexpr int rings = glow_falloff.size();
        target_.PrimReserve(spokes * (rings - 1) * 6, spokes * rings);
        const unsigned first = target_._VtxCurrentIdx;
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const Vec2 outward = direction_of(360.0 * spoke / spokes) * (radius / (rings - 1));
            const int here = spoke * rings;
            const int next = (spoke + 1) % spokes * rings;
            for (int ring = 0; ring < rings; ++ring) {
                target_.PrimWriteVtx(at(centre + outward * ring), white_,
                                     packed(color.faded(glow_falloff[static_cast<std::size_t>(ring)])));
                if (ring == 0) continue;
                for (const int corner : {here - 1, here, next, here - 1, next, next - 1}) {
                    target_.PrimWriteIdx(
                        static_cast<ImDrawIdx>(first + static_cast<unsigned>(corner + ring)));
                }
            }
        }
    }

    void text(Vec2 point, const std::string& words, const Command& command) {
        const float height = command.size;
        glyphs().want(words);
        const ImFont* font =
            height > px(body_font_size + 5) ? heading_font() : ImGui::GetIO().Fonts->Fonts.front();
        const Vec2 size = from_imgui(font->CalcTextSizeA(height, FLT_MAX, 0, words.c_str()));
        target_.AddText(font, height, at(point - Vec2{size.x * command.anchor, size.y / 2}),
                        packed(command.color), words.c_str());
    }

    ImDrawList& target_;
    Vec2 origin_;
    ImVec2 white_;
    Ink ink_;
};

}  // namespace

ImTextureID Textures::of(const PictureFill& fill) {
    if (!upload) return ImGui::GetIO().Fonts->TexID;
    for (const Entry& entry : entries_) {
        if (entry.repeats == fill.repeats && entry.picture.lock() == fill.picture) return entry.texture;
    }
    return entries_.emplace_back(Entry{fill.picture, fill.repeats, upload(*fill.picture, fill.repeats)})
        .texture;
}

void Textures::sweep() {
    std::erase_if(entries_, [&](const Entry& entry) {
        const bool is_gone = entry.picture.expired();
        if (is_gone) release(entry.texture);
        return is_gone;
    });
}

Textures& textures() {
    static Textures all;
    return all;
}

void paint(ImDrawList& target, const DisplayList& list, const Bounds& area) {
    target.PushClipRect(to_imgui(area.min), to_imgui(area.max), true);
    Painter painter(target, area.min);
    for (const Command& command : list.commands) painter.paint(list, command);
    target.PopClipRect();
}

}  // namespace moonbeam::ui
