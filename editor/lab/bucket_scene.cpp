#include <fmt/core.h>

#include "core/draw/scene_art.hpp"
#include "core/game/game.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/lab_scene.hpp"

namespace moonbeam::editor {
namespace {

class BucketScene final : public LabScene {
public:
    BucketScene() {
        choices = {{"Throw from", {"The side", "Above", "Below"}}};
        figures = {segment_figure({520, 430}, {660, 430})};
    }

    void press(const Pointer& pointer, const View& view) override {
        game_.reset();
        // All of the bucket is its handle, though only its mouth is a figure.
        grabbed_at_ = pointer.at - lerp(mouth().a, mouth().b, 0.5);
        if (bounds_of(level().objects[1]).grown(view.points(8)).contains(pointer.at))
            return LabScene::press({pointer.at - grabbed_at_, {}}, view);
        pull_ = {pointer.at, pointer.at};
    }
    void move(const Pointer& pointer) override {
        if (!pull_) return LabScene::move({pointer.at - grabbed_at_, pointer.keys});
        pull_->b = pointer.at;
    }
    void release() override {
        LabScene::release();
        if (!pull_) return;
        game_.emplace(level());
        pull_.reset();
        scored_ = false;
        ++throws_;
        trail_ = {start()};
    }

    bool step() override {
        if (!game_ || game_->at_rest()) return false;
        const Vec2 from = ball().position;
        game_->run();
        constexpr std::size_t most_trail_points = 600;
        if (trail_.size() < most_trail_points) trail_.push_back(ball().position);
        if (!scored_ && enters_from_above(mouth(), {from, ball().position})) {
            scored_ = true;
            ++score_;
        }
        return true;
    }

    void draw(Sketch& sketch) const override {
        draw_scene(sketch, game_ ? game_->level() : level(), {});
        for (std::size_t i = 0; i < trail_.size(); i += 3)
            sketch.disc(trail_[i], sketch.points(1.5), theme::ball.faded(0.5));
        sketch.dashed({0, mouth().a.y}, {lab_area.max.x, mouth().a.y}, second_color.faded(0.5),
                      sketch.points(1));
        sketch.line(mouth().a, mouth().b, scored_ ? theme::player : second_color, sketch.points(2.5));
        const Object now = ball();
        const Vec2 velocity = now.body()->velocity;
        sketch.dashed(now.position - normalized(velocity) * 2000, now.position + normalized(velocity) * 2000,
                      first_color.faded(0.5), sketch.points(1));
        sketch.arrow(now.position, now.position + velocity / power, first_color, sketch.points(2));
        if (const std::optional<Vec2> point = crossing())
            sketch.ring(*point, sketch.points(7), touches(mouth(), *point) ? theme::player : theme::warning,
                        sketch.points(2));
        sketch.text({lab_area.centre().x, 40},
                    throws_ == 0 ? "Drag the way that the ball should go, and let go" : score(),
                    scored_ ? theme::player : theme::text, sketch.points(22));
    }

    std::vector<Reading> readings() const override {
        const Object now = ball();
        const std::optional<Vec2> point = crossing();
        return {{"Score", fmt::format("{} of {}", score_, throws_), theme::warm},
                {"Position", short_text(now.position)},
                {"Velocity", short_text(now.body()->velocity), first_color},
                {"Lines cross", point ? short_text(*point) : "nowhere"},
                {"In the mouth", point && touches(mouth(), *point) ? "yes" : "no"},
                {"From above", now.position.y < mouth().a.y && now.body()->velocity.y > 0 ? "yes" : "no"}};
    }

    std::string score() const override { return fmt::format("Score {}", score_); }

    std::string test_case() const override {
        const Segment path{ball().position, ball().position + ball().body()->velocity * tick_seconds};
        return doctest_case("the ball's next step and the bucket's mouth", "core/geometry/segment.hpp",
                            {fmt::format("const Segment path = {};", code_of(path)),
                             fmt::format("const Segment mouth = {};", code_of(mouth())),
                             "const bool scores = path.a.y < mouth.a.y && intersect(path, mouth).point;",
                             fmt::format("CHECK(scores == {});", enters_from_above(mouth(), path))});
    }

private:
    static constexpr double power = 4;  // Speed for each unit dragged.

    Segment mouth() const { return figures[0].segment(); }
    Vec2 start() const {
        return std::array<Vec2, 3>{{{120, 480}, {590, 140}, {720, 660}}}[choices[0].chosen];
    }
    Object ball() const { return (game_ ? game_->level() : level()).objects[0]; }

    Level level() const {
        Level made;
        made.size = lab_area.max;
        made.gravity = {0, 900};
        made.objects.add({"ball", Ball{{pull_ ? (pull_->b - pull_->a) * power : Vec2{}, {}, 0.45}},
                          CircleShape{14}, start()});
        made.objects.add(
            {"bucket", Wall{},
             PathShape{{mouth().a, mouth().a + Vec2{20, 130}, mouth().b + Vec2{-20, 130}, mouth().b}}});
        return made;
    }

    // Not in the slope form, which has no answer for a ball that falls straight down.
    std::optional<Vec2> crossing() const {
        const Object now = ball();
        const Vec2 velocity = now.body()->velocity;
        return velocity.y != 0
                   ? std::optional(now.position + velocity * ((mouth().a.y - now.position.y) / velocity.y))
                   : std::nullopt;
    }

    void changed(std::size_t /*index*/) override {
        game_.reset();
        trail_.clear();
    }

    std::optional<Game> game_;
    std::optional<Segment> pull_;
    Vec2 grabbed_at_;
    std::vector<Vec2> trail_;
    bool scored_ = false;
    int score_ = 0;
    int throws_ = 0;
};

}  // namespace

bool enters_from_above(const Segment& mouth, const Segment& path) {
    return path.a.y < mouth.a.y && intersect(path, mouth).point.has_value();
}

ScenePointer make_bucket_scene() {
    return std::make_unique<BucketScene>();
}

}  // namespace moonbeam::editor
