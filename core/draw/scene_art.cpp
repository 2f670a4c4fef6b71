#include "core/draw/scene_art.hpp"

#include "core/draw/beam_art.hpp"
#include "core/draw/detail_filter.hpp"
#include "core/draw/looks.hpp"
#include "core/draw/object_art.hpp"
#include "core/draw/theme.hpp"
#include "core/level/layers.hpp"
#include "core/level/prefabs.hpp"

namespace moonbeam {
namespace {

void draw_grid(Sketch& sketch, const Bounds& board, double spacing) {
    constexpr std::int64_t major_every = 5;
    while (spacing < sketch.points(8)) spacing *= major_every;
    const Bounds area = board.clipped_to(sketch.view().visible());
    if (area.empty()) return;
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
        const auto last = static_cast<std::int64_t>(area.max.*axis / spacing);
        for (auto i = static_cast<std::int64_t>(std::ceil(area.min.*axis / spacing)); i <= last; ++i) {
            Bounds rule = area;
            rule.min.*axis = static_cast<double>(i) * spacing - 0.5 / sketch.view().zoom;
            rule.max.*axis = rule.min.*axis + 1 / sketch.view().zoom;
            sketch.fill(rule, theme::grid.faded(i % major_every == 0 ? 0.1 : 0.045));
        }
    }
}

Glow glow_of(const Trace& trace, const SceneStyle& style, const Object& object, ObjectIndex index) {
    const Reception* light = object.facts().goal != GoalRole::none ? trace.light_on(index) : nullptr;
    if (light == nullptr) return {};
    if (object.is<Switch>() && !style.switch_charges.empty()) {
        const double left = style.switch_charges[static_cast<std::size_t>(light - trace.sensors.data())];
        if (left > 0) return {true, left};
    }
    if (!light->lit) return {};
    if (style.charges.empty() || !object.is<House>()) return {true, 1};
    return {true, style.charges[static_cast<std::size_t>(light - trace.houses.data())]};
}

// Empty where the order of the file will do.
std::vector<ObjectIndex> back_to_front(const Level& level, const Layers& layers) {
    if (layers.all().size() == 1 && level.objects.census().scenery == 0) return {};
    std::vector<std::vector<ObjectIndex>> by_depth(3 * layers.all().size());
    for (ObjectIndex i = 0; i < level.objects.size(); ++i)
        by_depth[depth_of(level.objects[i], layers)].push_back(i);
    std::vector<ObjectIndex> order;
    for (const std::vector<ObjectIndex>& some : by_depth) order.insert(order.end(), some.begin(), some.end());
    return order;
}

// Draws one object of a scene as its layer, its look and the style have it.
class ObjectPainter {
public:
    ObjectPainter(Sketch& sketch, const Level& level, const Trace& trace, const SceneStyle& style)
        : sketch_(sketch), level_(level), trace_(trace), style_(style), layers_(level) {
        // The start of a name such as "door1/a" would not tell a copy's own channel from another's.
        for (std::size_t i = 0; i < level.objects.size() && level.objects.census().gates > 0; ++i) {
            const std::string* channel = channel_in(level.objects[i]);
            if (channel != nullptr && channel->find('/') != std::string::npos)
                channel_numbers_.try_emplace(*channel, channel_numbers_.size() + 1);
        }
    }

    const Layers& layers() const { return layers_; }
    bool shows(const Object& object) const {
        if (style_.hides_notes && object.is<Note>()) return false;
        if (style_.hides_tray && !object.on_board()) return false;
        return style_.editing ? !layers_.is_hidden(object) : object.on_board() && !object.is_reference();
    }

    void draw(ObjectIndex index) {
        constexpr double opacity_in_the_tray = 0.4;
        constexpr double opacity_of_marked_scenery = 0.75;
        const Object& object = level_.objects[index];
        const bool is_marked = style_.marks_scenery && !object.looks_like<Note>();
        trace_outline(object, outline_);
        double opacity = object.look.opacity * layers_.of(object).opacity;
        if (!object.on_board()) opacity *= opacity_in_the_tray;
        if (is_marked && object.scenery && !object.is_reference()) opacity *= opacity_of_marked_scenery;
        const bool recedes =
            object.scenery && object.look.shown == Shown::behind && !object.looks_like<Note>();
        Sketch own = recedes ? sketch_.hazy().faded(opacity) : sketch_.faded(opacity);
        Glow glow = glow_of(trace_, style_, object, index);
        if (const std::string* channel = channel_in(object);
            channel != nullptr && channel_numbers_.contains(*channel))
            glow.channel_number = channel_numbers_[*channel];
        draw_object(own, object, outline_, glow);
        if (object.is_piece()) draw_rights(object.on_board() ? sketch_ : own, object);
        if (is_marked) mark(object, opacity);
    }

private:
    // Scenery is dashed, and whatever light meets has a whole line where its art may not show its shape.
    void mark(const Object& object, double opacity) {
        if (object.scenery && object.looks_like<Light>())
            sketch_.ring(object.position, moon_radius(sketch_.view()) * 1.3, theme::motion.faded(0.6),
                         sketch_.points(1));
        if (object.scenery) sketch_.dashed(outline_, theme::motion.faded(0.6), sketch_.points(1));
        if (object.facts().material && object.on_board() && (object.has_picture() || opacity < 1))
            sketch_.stroke(outline_, theme::text.faded(0.7), sketch_.points(1.2));
    }

    Sketch& sketch_;
    const Level& level_;
    const Trace& trace_;
    const SceneStyle& style_;
    Layers layers_;
    std::map<std::string_view, std::size_t> channel_numbers_;
    Outline outline_;
};

}  // namespace

void draw_scene(Sketch& unthemed, const Level& level, const Trace& trace, const SceneStyle& style) {
    Sketch sketch = unthemed.with(level.theme);
    draw_sky(sketch, level);
    if (style.grid > 0 && level.cell == 0) draw_grid(sketch, level.bounds(), style.grid);
    if (style.editing) sketch.stroke(level.bounds(), theme::border, sketch.points(1));

    ObjectPainter painter(sketch, level, trace, style);
    const std::vector<ObjectIndex> order = back_to_front(level, painter.layers());
    std::vector<ObjectIndex> over_beams;
    std::vector<ObjectIndex> in_front;
    DetailFilter filter(sketch, level.objects.size());
    for (ObjectIndex place = 0; place < level.objects.size(); ++place) {
        const ObjectIndex i = order.empty() ? place : order[place];
        const Object& object = level.objects[i];
        if (!painter.shows(object) || filter.take(object, plain_color(object, {}, sketch.palette())))
            continue;
        if (object.scenery && object.look.shown == Shown::front) {
            in_front.push_back(i);
        } else if (!has_shape(object.kind) && !object.scenery) {
            over_beams.push_back(i);
        } else {
            painter.draw(i);
        }
    }
    filter.finish();
    draw_beams(sketch, trace, style.most_legs);
    for (const ObjectIndex i : over_beams) painter.draw(i);
    draw_hits(sketch, trace);
    for (const ObjectIndex i : in_front) painter.draw(i);
    if (style.editing) return;
    // What drifts out of the level is out of the picture.
    const Bounds all = sketch.view().visible().grown(1);
    for (const Bounds& side :
         {Bounds{all.min, {all.max.x, 0}}, Bounds{all.min, {0, all.max.y}},
          Bounds{{level.size.x, all.min.y}, all.max}, Bounds{{all.min.x, level.size.y}, all.max}}) {
        sketch.fill(side, theme::surround);
    }
}

void draw_ghosts(Sketch& sketch, const Level& shown, const Level& other, const Trace& other_trace) {
    Sketch ghost = sketch.with(shown.theme).faded(0.28);
    const Layers layers(shown);
    other.objects.for_each_difference(shown.objects, [&](std::size_t i) {
        const Object& object = other.objects[i];
        if (object != shown.objects[i] && !layers.is_hidden(object) && object.on_board())
            draw_object(ghost, object);
    });
    constexpr std::size_t too_many_legs_to_dash = 100;
    for (const Leg& leg : other_trace.legs) {
        if (other_trace.legs.size() < too_many_legs_to_dash) {
            ghost.dashed(leg.from, leg.to, sketch.palette().of(leg.color), sketch.points(1.3));
        } else if (other_trace.legs.size() <= most_glowing_legs) {
            ghost.line(leg.from, leg.to, sketch.palette().of(leg.color).faded(0.5), sketch.points(1));
        }
    }
}

}  // namespace moonbeam
