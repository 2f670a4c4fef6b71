#include <fmt/core.h>

#include <random>

#include "core/collision/circles_and_boxes.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/lab_scene.hpp"

namespace moonbeam::editor {
namespace {

// A thing in the shooter: its look is a polygon about its position.
struct Craft {
    const Polygon* look = nullptr;
    Vec2 position;
    Vec2 velocity;

    Polygon corners() const {
        Polygon placed = *look;
        for (Vec2& corner : placed) corner = corner + position;
        return placed;
    }
    Circle circle() const {
        return {position, length(std::ranges::max(*look, {}, [](Vec2 corner) { return length(corner); }))};
    }
};

class ShooterScene final : public LabScene {
public:
    ShooterScene() {
        choices = {{"Hit shapes", {"Boxes", "Circles", "Polygons"}},
                   {"Time", {"Running", "Slow", "Stop at a hit"}}};
    }

    void press(const Pointer& pointer, const View& /*view*/) override {
        move(pointer);
        firing_ = true;
        fire();
    }
    void move(const Pointer& pointer) override {
        if (!stopped_) ship_.position.x = std::clamp(pointer.at.x, 30.0, lab_area.max.x - 30);
    }
    void release() override { firing_ = false; }
    void press_key(Key key) override {
        if (key == key_of(' ')) fire();
        if (key == Key::left || key == Key::right)
            move({ship_.position + Vec2{key == Key::left ? -20.0 : 20.0, 0}, {}});
    }

    bool step() override {
        if (!started_ || stopped_ || (choices[1].chosen == 1 && ++slow_ticks_ % 5 != 0)) return false;
        if (++ticks_ % 50 == 0)
            enemies_.push_back({&enemy_look_,
                                {60 + static_cast<double>(random_() % 680), -30},
                                {0, 1.2 + static_cast<double>(random_() % 10) / 10}});
        if (firing_ && ticks_ - fired_at_ >= 12) fire();
        for (std::vector<Craft>* group : {&enemies_, &bullets_}) {
            for (Craft& craft : *group) craft.position = craft.position + craft.velocity;
            std::erase_if(*group,
                          [](const Craft& craft) { return !lab_area.grown(40).contains(craft.position); });
        }
        std::erase_if(enemies_, [&](const Craft& enemy) { return is_hit(enemy); });
        return true;
    }

    void draw(Sketch& sketch) const override {
        draw_craft(sketch, ship_, first_color);
        for (const Craft& enemy : enemies_) draw_craft(sketch, enemy, second_color);
        for (const Craft& bullet : bullets_) draw_craft(sketch, bullet, theme::warm);
        if (last_hit_) {
            Sketch faint = sketch.faded(stopped_ ? 1 : 0.35);
            for (const Craft& craft : *last_hit_) draw_craft(faint, craft, theme::error);
        }
        sketch.text({lab_area.centre().x, 40},
                    !started_  ? "Point to steer, and click to fire"
                    : stopped_ ? "Click to go on"
                               : score(),
                    theme::text, sketch.points(22));
    }

    std::vector<Reading> readings() const override {
        std::vector<Reading> rows{{"Hits", std::to_string(hits_), theme::warm},
                                  {"Crashes", std::to_string(crashes_)}};
        for (std::size_t kind = 0; last_hit_ && kind < choices[0].options.size(); ++kind) {
            const Separation found = ask(last_hit_->front(), last_hit_->back(), static_cast<HitShape>(kind));
            rows.push_back({choices[0].options[kind],
                            fmt::format("last hit: {} {:.4g}", found.overlaps() ? "depth" : "a miss by",
                                        std::abs(found.depth)),
                            verdict_of(found).color});
        }
        return rows;
    }

    std::string score() const override { return fmt::format("Hits {}", hits_); }

    std::string test_case() const override {
        if (!last_hit_) return {};
        const Craft& a = last_hit_->front();
        const Craft& b = last_hit_->back();
        if (hit_shape() == HitShape::polygon) return outlines_case({a.corners(), true}, {b.corners(), true});
        const auto code = [&](const Craft& craft) {
            return hit_shape() == HitShape::box ? code_of(bounds_of(craft.corners()))
                                                : code_of(craft.circle());
        };
        return separation_case("core/collision/circles_and_boxes.hpp", {},
                               fmt::format("separation({}, {})", code(a), code(b)), ask(a, b, hit_shape()));
    }

private:
    enum class HitShape : std::uint8_t { box, circle, polygon };

    HitShape hit_shape() const { return static_cast<HitShape>(choices[0].chosen); }

    static Separation ask(const Craft& a, const Craft& b, HitShape shape) {
        if (shape == HitShape::box) return separation(bounds_of(a.corners()), bounds_of(b.corners()));
        if (shape == HitShape::circle) return separation(a.circle(), b.circle());
        return separation(Convex{*a.look, a.position}, Convex{*b.look, b.position});
    }

    void draw_craft(Sketch& sketch, const Craft& craft, Rgba color) const {
        sketch.fill(craft.corners(), color.faded(0.8));
        if (hit_shape() == HitShape::box)
            sketch.stroke(bounds_of(craft.corners()), theme::player, sketch.points(1));
        if (hit_shape() == HitShape::circle)
            sketch.ring(craft.position, craft.circle().radius, theme::player, sketch.points(1));
        if (hit_shape() == HitShape::polygon)
            sketch.stroke(Outline{craft.corners(), true}, theme::player, sketch.points(1.5));
    }

    void fire() {
        started_ = true;
        stopped_ = false;
        fired_at_ = ticks_;
        bullets_.push_back({&bullet_look_, ship_.position - Vec2{0, 36}, {0, -9}});
    }

    bool is_hit(const Craft& enemy) {
        const auto strikes = [&](const Craft& craft) { return ask(craft, enemy, hit_shape()).overlaps(); };
        const auto bullet = std::ranges::find_if(bullets_, strikes);
        if (bullet == bullets_.end() && !strikes(ship_)) return false;
        last_hit_ = {bullet != bullets_.end() ? *bullet : ship_, enemy};
        ++(bullet != bullets_.end() ? hits_ : crashes_);
        if (bullet != bullets_.end()) bullets_.erase(bullet);
        stopped_ = choices[1].chosen == 2;
        return true;
    }

    void changed(std::size_t index) override { stopped_ = stopped_ && index == 0; }

    const Polygon ship_look_{{0, -30}, {26, 20}, {-26, 20}};
    const Polygon enemy_look_{{-18, -22}, {18, -22}, {34, -8}, {0, 26}, {-34, -8}};
    const Polygon bullet_look_{{0, -9}, {4, 0}, {0, 9}, {-4, 0}};
    Craft ship_{&ship_look_, {400, 650}, {}};
    std::vector<Craft> enemies_{{&enemy_look_, {400, 130}, {0, 1.2}},
                                {&enemy_look_, {180, 220}, {0, 1.4}},
                                {&enemy_look_, {640, 170}, {0, 1.3}}};
    std::vector<Craft> bullets_;
    std::optional<std::array<Craft, 2>> last_hit_;
    std::minstd_rand random_{8};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same game each time.
    std::int64_t ticks_ = 0;
    std::int64_t slow_ticks_ = 0;
    std::int64_t fired_at_ = 0;
    int hits_ = 0;
    int crashes_ = 0;
    bool started_ = false;
    bool stopped_ = false;
    bool firing_ = false;
};

}  // namespace

ScenePointer make_shooter_scene() {
    return std::make_unique<ShooterScene>();
}

}  // namespace moonbeam::editor
