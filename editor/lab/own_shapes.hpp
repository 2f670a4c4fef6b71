#pragma once

#include "core/capture/finding.hpp"
#include "core/collision/time_of_impact.hpp"
#include "core/draw/display_list.hpp"
#include "core/paste/paste.hpp"
#include "editor/shapes/shape_words.hpp"
#include "editor/shell/camera.hpp"

namespace moonbeam::editor {

/// Pastes are refused past this many shapes in all, because every pair is worked out on each change.
inline constexpr std::size_t max_own_shapes = 500;

/// One field of the Lab's own-shapes scene, and what was read from it.
struct OwnPaste {
    std::string name;
    std::string typed;
    std::string complaint;
    Paste paste;
    std::optional<std::size_t> answer;  ///< To its question.
    bool is_from_a_capture = false;     ///< Its name and the answer go with its text.

    bool is_in_doubt() const { return !paste.question.empty() && !answer; }
};

struct OwnShape {
    std::size_t paste = 0;
    std::string name;
    PlacedGeometry pasted;
    tl::expected<Collider, PolygonFault> collider;  ///< Where it has been dragged to.
    std::optional<Transform> end;                   ///< Of its motion.

    Transform start() const { return collider ? collider->transform() : pasted.transform; }
};

/// What the developer's own code says of the pair, as it was typed.
struct OwnAnswer {
    std::string normal;
    std::string depth;
    std::string fraction;
};

/// What the library says of the pair.
struct PairResult {
    Collision collision;
    bool moves = false;
    std::optional<FirstTouch> touch;
};

/// A shape for the scene from elsewhere, such as a capture.
struct ShapeToStudy {
    std::string name;
    PlacedGeometry shape;
    std::optional<Transform> end;
};

/// The Lab's scene for a developer's own shapes. One pair of them is studied at a time.
class OwnShapes {
public:
    enum class Picture : std::uint8_t { shapes, axes, minkowski };

    OwnShapes();
    /// The first two are the pair.
    OwnShapes(std::span<const ShapeToStudy> shapes, const CaptureHeader& header,
              const CollisionAnswer& answer);

    std::span<const OwnPaste> pastes() const { return pastes_; }
    std::span<const OwnShape> shapes() const { return shapes_; }
    /// Null if there are too few shapes.
    const OwnShape* of_pair(std::size_t side) const {
        return pair_[side] < shapes_.size() ? &shapes_[pair_[side]] : nullptr;
    }
    /// Nothing unless both of the pair are sound.
    const std::optional<PairResult>& result() const { return result_; }
    /// Every pair that overlaps.
    std::span<const std::array<std::size_t, 2>> overlaps() const { return overlaps_; }
    bool is_in_doubt() const;
    /// Within which the developer's answer counts as the same as ours.
    double tolerance() const;

    void type(std::size_t paste, std::string typed);
    void answer_question(std::size_t paste, std::size_t reading);
    void add_paste();
    void remove_paste(std::size_t paste);
    /// Undoes all dragging of its shapes.
    void put_back(std::size_t paste);
    void choose(std::size_t side, std::size_t shape);
    void place(std::size_t shape, const Transform& transform);
    void set_end(std::size_t shape, const std::optional<Transform>& end);
    /// Gives it a motion that carries it past the other of the pair.
    void set_off(std::size_t shape);

    /// False if there is nothing to drag there. With `turns`, the drag turns the shape about its middle.
    bool press(Vec2 place, bool turns);
    void drag_to(Vec2 place);
    void release() { grab_.reset(); }
    bool is_dragging() const { return grab_.has_value(); }

    Picture picture() const { return picture_; }
    void show(Picture picture);
    void show_all();
    void show_gap();

    Camera camera = Camera::at_origin();
    OwnAnswer own_answer;

private:
    struct Grab {
        std::size_t shape = 0;
        bool end = false;
        bool turns = false;
        Vec2 from;
        Transform start;
    };

    void read_shapes_of(std::size_t paste);
    void work_out();

    std::vector<OwnPaste> pastes_;
    std::vector<OwnShape> shapes_;
    std::array<std::size_t, 2> pair_{0, 1};
    std::optional<PairResult> result_;
    std::vector<std::array<std::size_t, 2>> overlaps_;
    std::optional<double> tolerance_;
    std::optional<Grab> grab_;
    Picture picture_ = Picture::shapes;
    std::size_t pastes_made_ = 0;
};

/// The numbers in a typed text, whatever stands between them.
std::vector<double> numbers_in(std::string_view typed);

// What the own-shapes scene shows: its picture, and its words.

void draw_own_shapes(DisplayList& list, const OwnShapes& scene, const Camera& camera);

/// The library's answer for the pair.
std::vector<Reading> own_readings(const OwnShapes& scene);
/// What is right or wrong with the developer's own answer. Empty while none is typed.
std::vector<Reading> answer_readings(const OwnShapes& scene);
/// What was read from a paste, a line for each of its first shapes.
std::string echo_of(const OwnShapes& scene, std::size_t paste);
/// The pair and its answer as a doctest case. Empty while there is none.
std::string own_test_case(const OwnShapes& scene);

}  // namespace moonbeam::editor
