#include <fmt/core.h>

#include "editor/lab/case_text.hpp"
#include "editor/lab/lab_scene.hpp"

namespace moonbeam::editor {
namespace {

class SegmentsScene final : public LabScene {
public:
    SegmentsScene() {
        choices = {{"Preset", {"Crossing", "Touching", "Collinear", "Apart"}}};
        changed(0);
    }

    void draw(Sketch& sketch) const override {
        std::array<SideTest, 4> sides;
        const SegmentMeeting meeting = ask(sides);
        for (std::size_t i = 0; i < 2; ++i) {
            const Segment segment = figures[i].segment();
            const Rgba color = i == 0 ? first_color : second_color;
            const Vec2 far = normalized(segment.b - segment.a) * 2000;
            sketch.dashed(segment.a - far, segment.b + far, color.faded(0.3), sketch.points(1));
            sketch.line(segment.a, segment.b, color, sketch.points(i == 0 ? 5 : 2.5));
        }
        for (std::size_t end = 0; end < sides.size(); ++end)
            sketch.label(figures[end / 2].points[end % 2] + Vec2{0, sketch.points(end < 2 ? -20 : 20)},
                         fmt::format("{} {}", "ABCD"[end], sign_text(sides[end].sign)),
                         end < 2 ? first_color : second_color);
        if (meeting.point) sketch.ring(*meeting.point, sketch.points(10), theme::error, sketch.points(2));
    }

    std::vector<Reading> readings() const override {
        std::array<SideTest, 4> sides;
        const SegmentMeeting meeting = ask(sides);
        std::vector<Reading> rows{
            {"Case", name_of(meeting.relation), meeting.point ? theme::error : theme::player},
            {"Point", meeting.point ? short_text(*meeting.point) : "none"}};
        constexpr std::array products{"CD × CA", "CD × CB", "AB × AC", "AB × AD"};
        for (std::size_t end = 0; end < sides.size(); ++end)
            rows.push_back({products[end],
                            fmt::format("{}   sign {}", sides[end].product + 0.0, sign_text(sides[end].sign)),
                            end < 2 ? first_color : second_color});
        return rows;
    }

    std::string test_case() const override {
        const SegmentMeeting meeting = intersect(figures[0].segment(), figures[1].segment());
        return doctest_case(
            "two segments", "core/geometry/segment.hpp",
            {fmt::format("const SegmentMeeting meeting = intersect({}, {});", code_of(figures[0].segment()),
                         code_of(figures[1].segment())),
             fmt::format("CHECK(meeting.relation == SegmentRelation::{});", name_of(meeting.relation)),
             meeting.point ? fmt::format("CHECK(meeting.point == Vec2{});", code_of(*meeting.point))
                           : "CHECK_FALSE(meeting.point);"});
    }

private:
    static const char* sign_text(int sign) { return sign > 0 ? "+" : sign < 0 ? "–" : "0"; }
    static const char* name_of(SegmentRelation relation) {
        return std::array{"apart", "crossing", "touching", "collinear"}[static_cast<std::size_t>(relation)];
    }
    SegmentMeeting ask(std::array<SideTest, 4>& sides) const {
        return intersect(figures[0].segment(), figures[1].segment(), sides);
    }

    void changed(std::size_t /*index*/) override {
        constexpr std::array<Segment, 4> second{{{{260, 180}, {520, 540}},
                                                 {{300, 140}, {400, 350}},
                                                 {{500, 300}, {700, 200}},
                                                 {{260, 120}, {360, 280}}}};
        figures = {segment_figure({200, 450}, {600, 250}),
                   segment_figure(second[choices[0].chosen].a, second[choices[0].chosen].b)};
    }
};

}  // namespace

ScenePointer make_segments_scene() {
    return std::make_unique<SegmentsScene>();
}

}  // namespace moonbeam::editor
