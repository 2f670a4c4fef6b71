#include <fmt/core.h>

#include <random>

#include "core/collision/pair_strategies.hpp"
#include "core/draw/debug_art.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/lab_scene.hpp"

namespace moonbeam::editor {
namespace {

class ManyBallsScene final : public LabScene {
public:
    ManyBallsScene() {
        choices = {{"Strategy", {"All ordered pairs", "Without self", "Each pair once", "Broad phase"}},
                   {"Balls", {"6", "24", "100"}}};
        changed(1);
    }

    void draw(Sketch& sketch) const override {
        const std::vector<Circle> balls = circles();
        const PairSearch search = search_pairs(balls, strategy());
        draw_broad_phase(sketch, search.cell_size, search.boxes);
        for (const Circle& ball : balls) {
            sketch.disc(ball.centre, ball.radius, first_color.faded(0.25));
            sketch.ring(ball.centre, ball.radius, first_color, sketch.points(1.4));
        }
        const Rgba ink =
            theme::text.faded(std::clamp(60.0 / static_cast<double>(search.tests.size() + 1), 0.03, 0.7));
        for (const auto& [first, second] : search.tests) {
            // To one side, so that the two orders of a pair show as two lines.
            const Vec2 aside =
                left_of(normalized(balls[second].centre - balls[first].centre)) * sketch.points(2.5);
            if (first == second) {
                sketch.ring(balls[first].centre - Vec2{0, 9}, 9, ink, sketch.points(1));
            } else {
                sketch.line(balls[first].centre + aside, balls[second].centre + aside, ink, sketch.points(1));
            }
        }
        for (const auto& [first, second] : search.contacts)
            sketch.line(balls[first].centre, balls[second].centre, theme::error, sketch.points(3));
    }

    std::vector<Reading> readings() const override {
        std::vector<Reading> rows;
        for (std::size_t i = 0; i < choices[0].options.size(); ++i) {
            const PairSearch search = search_pairs(circles(), static_cast<PairStrategy>(i));
            rows.push_back({choices[0].options[i],
                            fmt::format("{} tests, {} contacts", search.tests.size(), search.contacts.size()),
                            i == choices[0].chosen ? theme::warm : theme::text_dim});
        }
        return rows;
    }

    std::string test_case() const override {
        std::vector<std::string> lines{"const std::vector<Circle> balls{"};
        for (const Circle& ball : circles()) lines.push_back("    " + code_of(ball) + ",");
        lines.emplace_back("};");
        const PairSearch search = search_pairs(circles(), strategy());
        lines.push_back(fmt::format(
            "const PairSearch search = search_pairs(balls, PairStrategy::{});",
            std::array{"all_ordered", "without_self", "each_once", "broad_phase"}[choices[0].chosen]));
        lines.push_back(fmt::format("CHECK(search.tests.size() == {});", search.tests.size()));
        lines.push_back(fmt::format("CHECK(search.contacts.size() == {});", search.contacts.size()));
        return doctest_case("pairs of balls", "core/collision/pair_strategies.hpp", lines);
    }

private:
    PairStrategy strategy() const { return static_cast<PairStrategy>(choices[0].chosen); }
    std::vector<Circle> circles() const {
        std::vector<Circle> balls(figures.size());
        std::ranges::transform(figures, balls.begin(), &Figure::circle);
        return balls;
    }

    void changed(std::size_t index) override {
        if (index != 1) return;
        figures = {circle_figure({200, 200}, 60), circle_figure({290, 240}, 50),
                   circle_figure({600, 160}, 45), circle_figure({620, 480}, 70),
                   circle_figure({520, 550}, 60), circle_figure({190, 520}, 50)};
        if (choices[1].chosen == 0) return;
        figures.resize(choices[1].chosen == 1 ? 24 : 100);
        std::minstd_rand random(6);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same picture each time.
        const auto below = [&](unsigned count) { return static_cast<double>(random() % count); };
        for (Figure& ball : figures) {
            const Vec2 centre{50 + below(700), 50 + below(600)};
            ball = circle_figure(centre, (choices[1].chosen == 1 ? 25 : 10) + below(14));
        }
    }
};

}  // namespace

ScenePointer make_many_balls_scene() {
    return std::make_unique<ManyBallsScene>();
}

}  // namespace moonbeam::editor
