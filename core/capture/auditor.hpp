#pragma once

#include <map>

#include "core/capture/rules.hpp"

namespace moonbeam {

/// Further findings are only counted.
inline constexpr std::size_t max_findings = 100'000;

struct AuditReport {
    std::vector<AuditFinding> findings;  ///< By their first frames.
    std::size_t left_out = 0;            ///< Frames of findings past `max_findings`.
    std::size_t frames = 0;
    std::size_t frames_with_contacts = 0;
    std::size_t contacts = 0;
    std::size_t rays = 0;
    /// The frame with more than `max_near_pairs`, at which the audit stopped.
    std::optional<std::int64_t> too_crowded_at;
};

/// Works each frame of a capture out again, and keeps where the game's answers differ.
class Auditor {
public:
    explicit Auditor(const CaptureHeader& header) : world_(header) {}

    /// Frames come in their order.
    void take(const CaptureFrame& frame);
    const AuditReport& report() const { return report_; }

private:
    struct Listing {
        ShapePair shapes;
        std::size_t index = 0;  ///< Among the frame's contacts.

        auto operator<=>(const Listing&) const = default;
    };

    bool is_listed(ShapePair pair) const {
        return std::ranges::binary_search(listed_, pair, {}, &Listing::shapes);
    }
    bool was_listed(ShapePair pair) const {
        return std::ranges::binary_search(listed_before_, pair, {}, &Listing::shapes);
    }
    void judge_listed(std::span<const GameContact> contacts);
    void judge_listed_pair(std::span<const GameContact> contacts, std::span<const Listing> listings);
    bool is_held_anyway(std::span<const GameContact> contacts, const AuditFinding& seam) const;
    void judge_unlisted(const CaptureFrame& frame);
    bool is_a_bounce(const AuditFinding& tunnel, std::span<const ShapePair> ignored) const;
    bool is_left_to_a_neighbour(const JudgedPair& pair) const;
    bool had_to_stop(const JudgedPair& pair) const;
    bool fold(const FindingKey& key);
    void add(AuditFinding finding);

    AuditWorld world_;
    AuditReport report_;
    std::int64_t frame_ = 0;
    std::int64_t frame_before_ = 0;
    std::vector<Listing> listed_;
    std::vector<Listing> listed_before_;
    std::vector<CollisionAnswer> answers_;
    std::map<FindingKey, std::size_t> latest_;  ///< Places in the report.
};

/// What is wrong with one answer about the first two of `shapes`, which belong to no capture and are numbered
/// by their places. The others count as static neighbours, so that a seam is found too.
std::optional<AuditFinding> judge_answer(std::span<const Collider> shapes, const CollisionAnswer& answer,
                                         double tolerance);

std::string crowding_text(std::int64_t frame);
/// "600 frames with 1200 contacts and 3 rays", and what the capture gave no means to judge.
std::string coverage_text(const AuditReport& report);

}  // namespace moonbeam
