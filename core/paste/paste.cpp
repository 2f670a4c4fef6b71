#include "core/paste/paste.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "core/io/json.hpp"
#include "core/io/text.hpp"
#include "core/io/to_data.hpp"
#include "core/paste/shapes.hpp"

namespace moonbeam::pasted {
namespace {

/// Within this, no product of two coordinates overflows.
constexpr double largest_pasted = 1e100;

struct DoubtWords {
    std::string_view question;
    std::string_view remedy;  ///< How to leave no doubt.
};

DoubtWords words_for(Doubt doubt) {
    switch (doubt) {
        case Doubt::blank_lines: return {"does a blank line start another shape", "each shape in brackets"};
        case Doubt::frame:
            return {"are the points still to be moved by the position", R"("points" and "position")"};
        case Doubt::box_or_segment: return {"what do the four numbers describe", "RECT or SEGMENT"};
        case Doubt::box_numbers: return {"what do the box's numbers give", R"("min" and "max")"};
        case Doubt::anchor:
            return {"is the box placed by its corner or by its centre", R"("center" or "min")"};
        case Doubt::half_sizes: return {"are the box's sizes half or full", R"("size" or "extents")"};
        case Doubt::capsule_height: return {"how is the capsule's height measured", "a capsule's two points"};
        case Doubt::angle: return {"is the angle in degrees or in radians", R"("degrees" or "radians")"};
        case Doubt::rotation:
            return {"is the rotation in degrees or in radians", R"("degrees" or "radians")"};
    }
    return {};
}

std::string_view label_for(Answer answer) {
    switch (answer) {
        case Answer::several: return "several shapes";
        case Answer::one: return "one shape";
        case Answer::local: return "still to be moved";
        case Answer::world: return "already in place";
        case Answer::segment: return "a segment";
        case Answer::corner_and_size: return "corner and size";
        case Answer::centre_and_size: return "centre and size";
        case Answer::two_corners: return "two corners of a box";
        case Answer::corner: return "corner";
        case Answer::centre: return "centre";
        case Answer::half: return "half sizes";
        case Answer::full: return "full sizes";
        case Answer::tip_to_tip: return "tip to tip";
        case Answer::between_centres: return "between the centres";
        case Answer::degrees: return "degrees";
        case Answer::radians: return "radians";
    }
    return {};
}

std::string capitalized_phrase(std::string text) {
    if (!text.empty()) text.front() = static_cast<char>(text.front() - 'a' + 'A');
    return text;
}

struct Candidate {
    Answers answers;
    Shapes shapes;
};

void check_sizes(const Shapes& shapes) {
    const auto fits = [](Vec2 v) {
        return std::abs(v.x) <= largest_pasted && std::abs(v.y) <= largest_pasted;
    };
    for (const auto& [geometry, transform] : shapes) {
        if (!std::ranges::all_of(geometry.points, fits) || !fits(transform.position) ||
            !fits({geometry.radius, transform.angle}))
            complain({}, "the shape reaches past the limit of 1e100");
    }
}

/// Adds the answers that differ from those of a reading in one of the doubts that it raised.
void add_other_answers(Answers start, const Answers& used, std::deque<Answers>& waiting) {
    for (const Answers::Raised& raised : used.raised()) {
        for (const Answer choice : std::span(raised.choices).subspan(1)) {
            waiting.push_back(start);
            waiting.back().give(raised.doubt, choice);
        }
        start.give(raised.doubt, raised.choices.front());
    }
}

/// The different readings, the likeliest first. It stops at one more than can be offered.
std::vector<Candidate> candidates_of(const Term& root) {
    std::vector<Candidate> found;
    std::optional<Complaint> first_complaint;
    for (std::deque<Answers> waiting(1); !waiting.empty() && found.size() <= max_paste_readings;
         waiting.pop_front()) {
        Answers answers = waiting.front();
        try {
            Shapes shapes = shapes_of(root, answers);
            check_sizes(shapes);
            if (std::ranges::find(found, shapes, &Candidate::shapes) == found.end())
                found.push_back({answers, std::move(shapes)});
        } catch (const Complaint& complaint) {
            // An answer that makes no shape is not the right one.
            if (!first_complaint) first_complaint = complaint;
        }
        add_other_answers(waiting.front(), answers, waiting);
    }
    if (found.empty()) throw Complaint(*first_complaint);
    if (found.front().shapes.empty()) complain({}, "there are no coordinates");
    return found;
}

/// Those on which the candidates disagree.
std::vector<Doubt> open_doubts(const std::vector<Candidate>& candidates) {
    std::vector<Doubt> open;
    for (std::size_t i = 0; i < doubt_count; ++i) {
        const auto doubt = static_cast<Doubt>(i);
        std::optional<Answer> seen;
        for (const Candidate& candidate : candidates) {
            const std::optional<Answer> answer = candidate.answers.given(doubt);
            if (seen && answer && seen != answer) {
                open.push_back(doubt);
                break;
            }
            if (answer) seen = answer;
        }
    }
    return open;
}

std::string joined_words(const std::vector<Doubt>& doubts, std::string_view DoubtWords::*part,
                         std::string_view between) {
    std::vector<std::string_view> parts;
    parts.reserve(doubts.size());
    for (const Doubt doubt : doubts) parts.push_back(words_for(doubt).*part);
    return fmt::format("{}", fmt::join(parts, between));
}

Paste offer(std::vector<Candidate> candidates) {
    const std::vector<Doubt> open = open_doubts(candidates);
    if (candidates.size() > max_paste_readings)
        complain({}, "this can be read in too many ways; write " +
                         joined_words(open, &DoubtWords::remedy, ", and "));
    Paste paste;
    if (!open.empty())
        paste.question = capitalized_phrase(joined_words(open, &DoubtWords::question, ", and ")) + "?";
    for (Candidate& candidate : candidates) {
        std::vector<std::string_view> labels;
        for (const Doubt doubt : open) {
            if (const auto answer = candidate.answers.given(doubt)) labels.push_back(label_for(*answer));
        }
        paste.readings.push_back(
            {capitalized_phrase(fmt::format("{}", fmt::join(labels, ", "))), std::move(candidate.shapes)});
    }
    return paste;
}

void drop_key(Term& group, std::string_view key) {
    std::erase_if(group.items, [&](const Term& item) { return item.key == key; });
    for (Term& item : group.items) drop_key(item, key);
}

Paste offer_without_unknown_keys(Term root) {
    constexpr std::size_t most_skipped_keys = 40;
    for (std::vector<std::string> skipped;;) {
        try {
            Paste paste = offer(candidates_of(root));
            paste.skipped_keys = std::move(skipped);
            return paste;
        } catch (const Complaint& complaint) {
            if (complaint.unknown_key.empty() || skipped.size() == most_skipped_keys) throw;
            skipped.emplace_back(complaint.unknown_key);
            drop_key(root, complaint.unknown_key);
        }
    }
}

FileError located(const Complaint& complaint, std::string_view text) {
    if (complaint.place == nullptr) return {complaint.cause};
    const std::string_view before(text.data(), static_cast<std::size_t>(complaint.place - text.data()));
    std::size_t column = 1;
    for (std::string_view line = before.substr(before.rfind('\n') + 1); !line.empty(); ++column)
        take_character(line);
    return {fmt::format("column {}: {}", column, complaint.cause),
            static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1)};
}

}  // namespace
}  // namespace moonbeam::pasted

namespace moonbeam {

tl::expected<Paste, FileError> read_paste(const std::string& text) {
    if (text.size() > max_paste_bytes)
        return tl::make_unexpected(
            FileError{fmt::format("longer than the limit of {} bytes", max_paste_bytes)});
    const std::string plain = pasted::plain_text(text);
    try {
        return pasted::offer_without_unknown_keys(pasted::tree_of(plain));
    } catch (const pasted::Complaint& complaint) {
        return tl::make_unexpected(pasted::located(complaint, plain));
    }
}

std::string paste_text(const PlacedGeometry& shape) {
    const auto& [geometry, transform] = shape;
    Data::Map map;
    put(map, "points", geometry.points);
    if (geometry.radius != 0) put(map, "radius", geometry.radius);
    if (geometry.chain) put(map, "chain", true);
    if (transform.position != Vec2{}) put(map, "position", transform.position);
    if (transform.angle != 0) put(map, "degrees", transform.angle);
    return json_text({std::move(map)});
}

}  // namespace moonbeam
