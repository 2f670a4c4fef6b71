#include "core/capture/auditor.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/level/count_of.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

bool has_finite_numbers(const CollisionAnswer& answer) {
    return is_finite(answer.normal.value_or(Vec2{})) && std::isfinite(answer.depth.value_or(0));
}

}  // namespace

void Auditor::take(const CaptureFrame& frame) {
    if (report_.too_crowded_at) return;
    stop_if_asked();
    if (!world_.advance(frame)) {
        report_.too_crowded_at = frame.number;
        return;
    }
    frame_before_ = std::exchange(frame_, frame.number);
    for (const ShapeNumber number : world_.changed()) {
        const std::optional<PolygonFault>& fault = world_.find(number)->fault();
        if (!fault) continue;
        const bool is_number = fault->cause != PolygonFault::Cause::not_finite;
        add({.kind = is_number ? FindingKind::bad_shape : FindingKind::not_a_number,
             .shapes = {number},
             .fault = fault->cause});
    }
    std::swap(listed_, listed_before_);
    listed_.clear();
    if (frame.contacts) judge_listed(*frame.contacts);
    judge_unlisted(frame);
    for (const GameRay& ray : frame.rays) {
        if (std::optional<AuditFinding> finding = judge_ray(world_, ray)) add(std::move(*finding));
    }
    ++report_.frames;
    report_.rays += frame.rays.size();
}

void Auditor::judge_listed(std::span<const GameContact> contacts) {
    ++report_.frames_with_contacts;
    report_.contacts += contacts.size();
    for (std::size_t i = 0; i < contacts.size(); ++i) listed_.push_back({{contacts[i].a, contacts[i].b}, i});
    std::ranges::sort(listed_);
    for (auto first = listed_.begin(); first != listed_.end();) {
        const auto end = std::find_if(first, listed_.end(),
                                      [&](const Listing& next) { return next.shapes != first->shapes; });
        judge_listed_pair(contacts, {&*first, static_cast<std::size_t>(end - first)});
        first = end;
    }
}

void Auditor::judge_listed_pair(std::span<const GameContact> contacts, std::span<const Listing> listings) {
    const GameContact& first = contacts[listings.front().index];
    answers_.clear();
    for (const Listing& listing : listings) answers_.push_back(answer_from(contacts[listing.index], first.a));
    if (const auto broken = std::ranges::find_if_not(answers_, has_finite_numbers); broken != answers_.end())
        return add({FindingKind::not_a_number, {first.a, first.b}, *broken});
    const AuditedShape* a = world_.find(first.a);
    const AuditedShape* b = world_.find(first.b);
    if (a == nullptr || b == nullptr)
        return add({FindingKind::false_contact, {first.a, first.b}, answers_.front()});
    if (a == b || a->fault() || b->fault() || !must_collide(*a->traits, *b->traits)) return;

    const JudgedPair pair{*a, *b, world_.header()};
    std::optional<AuditFinding> finding = judge_contacts(pair, answers_);
    if (!finding || finding->kind != FindingKind::false_contact) {
        const auto is_for_the_surface = [&](const CollisionAnswer& answer) {
            return answers_for_the_surface(world_, pair, answer);
        };
        if (finding && std::ranges::all_of(answers_, is_for_the_surface) && cover_of_way_out(world_, pair))
            finding.reset();
        for (const CollisionAnswer& answer : answers_) {
            std::optional<AuditFinding> seam = find_seam(world_, pair, answer);
            if (!seam || is_held_anyway(contacts, *seam)) continue;
            finding = std::move(seam);
            break;
        }
    }
    if (finding) add(std::move(*finding));
}

// A shape that leans on a wall also meets the covered edge of the floor tile below, which changes nothing.
bool Auditor::is_held_anyway(std::span<const GameContact> contacts, const AuditFinding& seam) const {
    constexpr double same_direction = 0.05;
    const AuditedShape& mover = *world_.find(*seam.snagged);
    const Vec2 push = normalized(*seam.game->normal) * (seam.snagged == seam.shapes.front() ? 1 : -1);
    bool held = false;
    world_.for_each_static_near(
        mover.collider().bounds().grown(mover.traits->skin), [&](const AuditedShape& wall) {
            for (const Listing& listing : std::ranges::equal_range(
                     listed_, ShapePair(mover.number, wall.number), {}, &Listing::shapes)) {
                const CollisionAnswer answer = answer_from(contacts[listing.index], mover.number);
                held =
                    held || (answer.normal && distance(normalized(*answer.normal), push) < same_direction &&
                             must_collide(*mover.traits, *wall.traits) &&
                             !find_seam(world_, {mover, wall, world_.header()}, answer));
            }
        });
    return held;
}

void Auditor::judge_unlisted(const CaptureFrame& frame) {
    std::vector<ShapePair> ignored = frame.ignored;
    std::ranges::sort(ignored);
    for (AuditWorld::NearPair& near : world_.near_pairs()) {
        if (near.overlaps == false || is_listed(near.shapes) ||
            std::ranges::binary_search(ignored, near.shapes))
            continue;
        const JudgedPair pair{*world_.find(near.shapes.low), *world_.find(near.shapes.high), world_.header()};
        if (std::optional<AuditFinding> tunnel = find_tunnel(pair, was_listed(near.shapes));
            tunnel && !is_a_bounce(*tunnel, ignored))
            add(std::move(*tunnel));
        if (!frame.contacts) continue;
        if (!near.overlaps) near.overlaps = truly_overlap(pair);
        if (*near.overlaps && had_to_stop(pair) && !is_left_to_a_neighbour(pair) &&
            !fold({FindingKind::missed_contact, near.shapes}))
            add(pair.finding(FindingKind::missed_contact));
    }
}

// `ignored` is sorted.
bool Auditor::is_a_bounce(const AuditFinding& tunnel, std::span<const ShapePair> ignored) const {
    const AuditedShape& mover = *world_.find(tunnel.shapes.front());
    return can_have_bounced_round(world_, mover, *world_.find(tunnel.shapes.back()), [&](ShapeNumber other) {
        const ShapePair pair(mover.number, other);
        if (std::ranges::binary_search(ignored, pair)) return PairListing::ignored;
        return is_listed(pair) ? PairListing::contact : PairListing::none;
    });
}

bool Auditor::is_left_to_a_neighbour(const JudgedPair& pair) const {
    const std::optional<ShapeNumber> cover = cover_of_way_out(world_, pair);
    const ShapeNumber mover = pair.a.traits->is_static ? pair.b.number : pair.a.number;
    return cover && is_listed({mover, *cover});
}

// A one-way shape stops only what came from its front, and what it held already.
bool Auditor::had_to_stop(const JudgedPair& pair) const {
    if (!front_of(pair.a, 0) && !front_of(pair.b, 0)) return true;
    if (!pair.a.before || !pair.b.before) return false;
    const Collision before = collide_parts(pair.a.collider_before(), pair.b.collider_before());
    return meet_face_on(pair.a, pair.b, before) &&
           meet_face_on(pair.a, pair.b, collide_parts(pair.a.collider(), pair.b.collider())) &&
           (before.depth <= pair.tolerance() || was_listed({pair.a.number, pair.b.number}));
}

// True if a finding with this key needs no entry of its own, and so need not be worked out.
bool Auditor::fold(const FindingKey& key) {
    if (const auto latest = latest_.find(key); latest != latest_.end()) {
        AuditFinding& earlier = report_.findings[latest->second];
        if (earlier.last_frame == frame_before_ && frame_before_ != frame_) {
            earlier.last_frame = frame_;
            ++earlier.frames;
        }
        if (earlier.last_frame == frame_) return true;
    }
    if (report_.findings.size() < max_findings) return false;
    ++report_.left_out;
    return true;
}

void Auditor::add(AuditFinding finding) {
    const FindingKey key = key_of(finding);
    if (fold(key)) return;
    finding.frame = finding.last_frame = frame_;
    latest_.insert_or_assign(key, report_.findings.size());
    report_.findings.push_back(std::move(finding));
}

std::optional<AuditFinding> judge_answer(std::span<const Collider> shapes, const CollisionAnswer& answer,
                                         double tolerance) {
    const auto with_mover = [&](ShapeNumber mover) -> std::optional<AuditFinding> {
        CaptureFrame frame{.contacts = {{{0, 1, answer.normal, answer.depth}}}};
        for (ShapeNumber i = 0; i < shapes.size(); ++i) {
            const auto geometry = std::make_shared<Geometry>(shapes[i].geometry());
            frame.edits.push_back({i, std::make_shared<ShapeTraits>(ShapeTraits{geometry, i != mover})});
            frame.moves.push_back({i, false, shapes[i].transform()});
            if (i > 1) frame.ignored.emplace_back(mover, i);
        }
        // An answer with a negative depth says itself that the shapes are apart.
        const double gap = answer.depth.value_or(0) < 0 ? distance(shapes[0], shapes[1]) : 0;
        Auditor auditor({.tolerance = tolerance, .margin = gap});
        auditor.take(frame);
        const std::vector<AuditFinding>& findings = auditor.report().findings;
        return findings.empty() ? std::nullopt : std::optional(findings.front());
    };
    // Either may be the one that moves. A seam, or an answer for the whole surface, needs only one way round.
    std::optional<AuditFinding> first = with_mover(1);
    if (shapes.size() == 2 || (first && first->kind == FindingKind::seam)) return first;
    const std::optional<AuditFinding> second = with_mover(0);
    return first || (second && second->kind == FindingKind::seam) ? second : first;
}

std::string crowding_text(std::int64_t frame) {
    return fmt::format("frame {} has more than the limit of {} pairs of shapes near each other", frame,
                       max_near_pairs);
}

std::string coverage_text(const AuditReport& report) {
    std::string text = fmt::format("{} with {} and {}", count_of(report.frames, "frame"),
                                   count_of(report.contacts, "contact"), count_of(report.rays, "ray"));
    if (const std::size_t silent = report.frames - report.frames_with_contacts; silent > 0)
        text += fmt::format("; contacts are not recorded in {}", count_of(silent, "frame"));
    return text;
}

}  // namespace moonbeam
