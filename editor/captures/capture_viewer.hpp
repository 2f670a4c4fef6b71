#pragma once

#include <unordered_map>

#include "core/capture/capture.hpp"
#include "core/capture/queries.hpp"
#include "core/draw/display_list.hpp"
#include "core/play/session/play_session.hpp"
#include "editor/captures/open_capture.hpp"
#include "editor/shell/camera.hpp"
#include "editor/shell/page.hpp"

// A capture's tab: the frame in view, what is picked in it, and a second capture to compare it with.
namespace moonbeam::editor {

/// The shapes of one frame of a capture, ready to be drawn and asked about.
class FrameCursor {
public:
    /// `capture` is the one that it was last given, with any frames added since.
    void seek(const Capture& capture, std::size_t index);

    std::optional<std::size_t> index() const { return index_; }
    const CaptureScene& scene() const { return scene_; }
    /// Null for a shape that is not there, or that has a fault.
    const Collider* collider_of(ShapeNumber shape) const;
    std::optional<PolygonFault> fault_of(ShapeNumber shape) const;

private:
    std::optional<std::size_t> index_;
    CaptureScene scene_;
    std::unordered_map<ShapeNumber, ReadyShape> ready_;
};

/// The picked shape over the frames round the present one.
struct PickedHistory {
    std::size_t first = 0;  ///< The index of the first sample's frame.
    std::vector<ShapeSample> samples;
};

/// A second capture that is shown over the first.
struct ComparedCapture {
    explicit ComparedCapture(std::unique_ptr<OpenCapture> opened) : source(std::move(opened)) {}

    std::unique_ptr<OpenCapture> source;
    FrameCursor cursor;  ///< It has no index if that capture lacks the present frame.
    Job<CaptureComparison> comparing;
    std::optional<CaptureComparison> comparison;
    std::array<std::uint64_t, 4> compared_for{};  ///< The runs and the sizes of both.
    bool has_jumped = false;
};

class CaptureViewer final : public Page {
public:
    static constexpr PageKind page_kind = PageKind::capture;

    explicit CaptureViewer(std::unique_ptr<OpenCapture> source)
        : Page(page_kind), source_(std::move(source)) {}

    std::string title() const override { return source_->name(); }
    std::string window_title() const override;
    std::filesystem::path path() const override { return source_->path(); }
    /// Takes in what has been read, audited and compared.
    bool update(double now, Grace grace) override;
    bool advance(double seconds) override;
    bool is_busy() const override;

    const OpenCapture& source() const { return *source_; }
    const Capture& capture() const { return source_->capture(); }
    const std::string& name_of(ShapeNumber shape) const { return capture().ids()[shape].text; }
    bool has_frame() const { return cursor_.index().has_value(); }
    /// These three need a frame.
    std::size_t index() const { return *cursor_.index(); }
    const CaptureFrame& frame() const { return capture()[index()]; }
    const FrameCursor& cursor() const { return cursor_; }
    /// Indices of the frames that have a note.
    std::span<const std::size_t> noted_frames() const { return noted_frames_; }

    /// These pause, and stop following.
    void go_to(std::size_t index);
    void step(std::int64_t frames);
    void toggle_play();
    bool is_playing() const { return is_playing_; }
    /// While it follows, the newest frame is shown.
    void follow(bool follows);
    bool follows() const { return follows_; }

    std::optional<ShapeNumber> picked() const { return picked_; }
    /// The other of the picked pair.
    std::optional<ShapeNumber> partner() const { return partner_; }
    bool is_picked_pair(const GameContact& contact) const {
        return partner_ && ShapePair(contact.a, contact.b) == ShapePair(*picked_, *partner_);
    }
    void pick(std::optional<ShapeNumber> shape, std::optional<ShapeNumber> partner = {});
    /// The smallest shape there.
    std::optional<ShapeNumber> shape_at(Vec2 place) const;
    /// The picked pair in the order in which the game lists it, so that normals read as the game wrote them.
    const std::array<ShapeNumber, 2>& pair() const { return pair_; }
    /// Our answer for it in this frame, with their skins.
    const std::optional<Collision>& pair_collision() const { return pair_collision_; }
    const PickedHistory& history() const { return history_; }

    /// Its place in the audit's list.
    std::optional<std::size_t> finding_number() const { return finding_; }
    const AuditFinding* finding() const {
        return finding_ ? &source_->audit().report.findings[*finding_] : nullptr;
    }
    bool is_at_finding() const { return finding_ && finding()->frame == frame().number; }
    /// Goes to its first frame, picks its shapes and shows them.
    void show_finding(std::size_t number);
    /// The next or the previous one from here. False if there is none.
    bool step_finding(bool forwards);

    const ComparedCapture* compared() const { return compared_.get(); }
    /// Null ends the comparison.
    void compare_with(std::unique_ptr<OpenCapture> other);
    void show_difference(const CaptureDifference& difference);

    void show_all();
    void show_picked();
    void show_gap();

    Camera camera = Camera::at_origin();
    double speed = 1;

private:
    void move_to(std::size_t index);
    void take_new_frames();
    bool keep_comparing(double now, Grace grace);
    void seek_compared();
    void study_pair();
    void study_picked();
    std::optional<Vec2> focus() const;

    std::unique_ptr<OpenCapture> source_;
    std::uint64_t run_ = 0;
    std::size_t frames_seen_ = 0;
    std::vector<std::size_t> noted_frames_;
    FrameCursor cursor_;
    bool has_been_framed_ = false;
    bool has_been_steered_ = false;
    bool is_playing_ = false;
    bool follows_ = false;
    TickClock clock_;

    std::optional<ShapeNumber> picked_;
    std::optional<ShapeNumber> partner_;
    std::array<ShapeNumber, 2> pair_{};
    std::optional<Collision> pair_collision_;
    PickedHistory history_;
    std::optional<std::size_t> finding_;
    std::unique_ptr<ComparedCapture> compared_;
};

/// The colour of the capture that is compared.
inline constexpr Rgba compared_color = rgb(0xFFCF70);

/// `hovered` is named.
void draw_capture(DisplayList& list, const CaptureViewer& viewer, const Camera& camera,
                  std::optional<ShapeNumber> hovered = {});

}  // namespace moonbeam::editor
