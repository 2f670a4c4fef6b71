#include "core/io/capture/capture_reader.hpp"

#include <fmt/core.h>

#include <numbers>

#include "core/capture/frame.hpp"
#include "core/io/file_type.hpp"
#include "core/io/text.hpp"
#include "core/system/parallel.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 20U;
constexpr std::size_t max_capture_warnings = 20;

std::vector<std::string_view> blocks_of_lines(std::string_view text) {
    std::vector<std::string_view> blocks;
    while (!text.empty()) {
        blocks.push_back(text.substr(0, std::min(text.find('\n', block_bytes), text.size() - 1) + 1));
        text.remove_prefix(blocks.back().size());
    }
    return blocks;
}

ShapeTraits with_keys(ShapeTraits traits, TraitKeys keys) {
    const Geometry none;
    const Geometry& old = traits.geometry ? *traits.geometry : none;
    const double radius = keys.radius.value_or(old.radius);
    const bool chain = keys.chain.value_or(old.chain);
    // Many games write every key on every frame.
    if (radius != old.radius || chain != old.chain || (keys.points && *keys.points != old.points))
        traits.geometry =
            std::make_shared<Geometry>(Geometry{std::move(keys.points).value_or(old.points), radius, chain});
    traits.is_static = keys.is_static.value_or(traits.is_static);
    traits.sensor = keys.sensor.value_or(traits.sensor);
    traits.one_sided = keys.one_sided.value_or(traits.one_sided);
    traits.facing = keys.facing.value_or(traits.facing);
    traits.body = keys.body.value_or(traits.body);
    traits.category = keys.category.value_or(traits.category);
    traits.mask = keys.mask.value_or(traits.mask);
    traits.group = keys.group.value_or(traits.group);
    traits.skin = keys.skin.value_or(traits.skin);
    return traits;
}

}  // namespace

std::span<char> CaptureReader::room(std::size_t count) {
    buffer_.resize(std::max(buffer_.size(), pending_ + count + line_parser_padding));
    return std::span(buffer_).subspan(pending_, count);
}

CaptureBatch CaptureReader::take(std::string_view text, bool at_end) {
    std::ranges::copy(text, room(text.size()).begin());
    return take(text.size(), at_end);
}

CaptureBatch CaptureReader::take(std::size_t count, bool at_end) {
    CaptureBatch batch;
    if (notes_.error) return batch;
    std::string_view text(buffer_.data(), pending_ + count);
    if (text.substr(0, text.find('\n')).size() > max_capture_line_bytes)
        fail(fmt::format("the line is longer than the limit of {} MiB", max_capture_line_bytes >> 20U),
             lines_ + 1);
    if (!header_ && !notes_.error) text.remove_prefix(take_header(text, at_end));
    if (header_ && !notes_.error) {
        const std::string_view last = text.substr(text.rfind('\n') + 1);
        const bool waits = !at_end || breaks_off(last);
        take_lines(text.substr(0, text.size() - (waits ? last.size() : 0)), batch);
        text = waits ? last : std::string_view();
        if (cut_ && !is_blank(text)) fail(cut_->cause, cut_->line);
        notes_.cut_line = cut_ ? cut_->line : at_end && waits ? lines_ + 1 : 0;
    }
    std::ranges::copy(std::string(text), buffer_.begin());
    pending_ = text.size();
    return batch;
}

// Gives the number of bytes that it used.
std::size_t CaptureReader::take_header(std::string_view text, bool at_end) {
    constexpr std::string_view blanks_and_byte_order_mark = " \t\r\n\xEF\xBB\xBF";
    const std::size_t start = std::min(text.size(), text.find_first_not_of(blanks_and_byte_order_mark));
    lines_ += static_cast<std::uint32_t>(std::ranges::count(text.substr(0, start), '\n'));
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    const bool has_end = start + line.size() < text.size();
    if (!has_end && (!at_end || line.empty() || breaks_off(line))) return start;
    std::vector<FileError> warnings;
    const tl::expected<CaptureHeader, FileError> header = parse_header_line(line, warnings);
    if (header) {
        header_ = *header;
        for (FileError& warning : warnings) warn(std::move(warning));
    } else if (const FileType type = type_of_bytes(text);
               type == FileType::unknown || type == FileType::capture) {
        fail(header.error().cause, lines_ + 1);
    } else {
        fail(fmt::format("this is {}, not a capture", describe(type)));
    }
    return start + line.size();
}

void CaptureReader::take_lines(std::string_view text, CaptureBatch& batch) {
    const std::vector<std::string_view> texts = blocks_of_lines(text);
    std::vector<ParsedBlock> blocks(texts.size());
    parallel_for(texts.size(), core_count(),
                 [&](std::size_t, std::size_t i) { blocks[i] = parse_frame_lines(texts[i]); });
    for (ParsedBlock& block : blocks) {
        if (cut_ && (block.error || !block.frames.empty())) fail(cut_->cause, cut_->line);
        if (!notes_.error) take_block(std::move(block), batch);
    }
}

void CaptureReader::take_block(ParsedBlock block, CaptureBatch& batch) {
    for (FileError& warning : block.warnings) {
        if (!block.error || warning.line < block.error->line) warn(std::move(warning));
    }
    numbers_of_block_.assign(block.ids.size(), std::nullopt);
    for (ParsedLine& parsed : block.frames) {
        if (std::optional<std::string> cause = resolve(parsed, block, batch))
            return fail(std::move(*cause), lines_ + parsed.line);
        batch.frames.push_back(std::move(parsed.frame));
    }
    if (block.error_is_a_cut) {
        cut_ = {std::move(block.error->cause), lines_ + block.error->line};
    } else if (block.error) {
        fail(std::move(block.error->cause), lines_ + block.error->line);
    }
    lines_ += block.line_ends;
}

// False for an id that no shape has had.
bool CaptureReader::renumber(ShapeNumber& shape, const ParsedBlock& block) {
    std::optional<ShapeNumber>& number = numbers_of_block_[shape];
    if (!number) {
        const auto known = numbers_.find(block.ids[shape].text);
        if (known == numbers_.end()) return false;
        number = known->second;
    }
    shape = *number;
    return true;
}

std::optional<std::string> CaptureReader::resolve(ParsedLine& parsed, const ParsedBlock& block,
                                                  CaptureBatch& batch) {
    CaptureFrame& frame = parsed.frame;
    if (last_frame_ && frame.number <= *last_frame_)
        return fmt::format("frame {} follows frame {}, but the numbers must rise", frame.number,
                           *last_frame_);
    if (frames_ == max_capture_frames)
        return fmt::format("there are more than the limit of {} frames", frames_);
    last_frame_ = frame.number;
    ++frames_;

    // A shape that came and went between two frames was never listed.
    std::vector<ShapeNumber> removed;
    for (ShapeNumber shape : frame.removed) {
        if (!renumber(shape, block) || scene_.find(shape) == nullptr) continue;
        scene_.remove(shape);
        removed.push_back(shape);
    }
    frame.removed = std::move(removed);
    std::optional<std::string> cause = resolve_shapes(parsed, block, batch);
    const auto known = [&](std::string_view user, ShapeNumber& shape) {
        if (!cause && !renumber(shape, block))
            cause =
                fmt::format(R"({} names "{}", but no shape has had that id)", user, block.ids[shape].text);
    };
    for (GameContact& contact : frame.contacts ? std::span(*frame.contacts) : std::span<GameContact>()) {
        known("a contact", contact.a);
        known("a contact", contact.b);
    }
    for (GameRay& ray : frame.rays) {
        if (ray.hit) known("a ray", *ray.hit);
        for (ShapeNumber& shape : ray.ignored) known("a ray", shape);
    }
    for (ShapePair& pair : frame.ignored) {
        known(R"("ignored")", pair.low);
        known(R"("ignored")", pair.high);
        pair = {pair.low, pair.high};
    }
    return cause;
}

std::optional<std::string> CaptureReader::resolve_shapes(ParsedLine& parsed, const ParsedBlock& block,
                                                         CaptureBatch& batch) {
    auto keys = parsed.traits.begin();
    for (std::size_t i = 0; i < parsed.frame.moves.size(); ++i) {
        ShapeMove& move = parsed.frame.moves[i];
        const ShapeId& id = block.ids[move.shape];
        if (!renumber(move.shape, block)) {
            if (numbers_.size() == max_capture_ids)
                return fmt::format("there are more than the limit of {} different ids", max_capture_ids);
            move.shape = numbers_[id.text] = static_cast<ShapeNumber>(numbers_.size());
            batch.new_ids.push_back(id);
            last_listed_.push_back(0);
        }
        if (std::exchange(last_listed_[move.shape], frames_) == frames_)
            warn({fmt::format(R"(two shapes of one frame have the id "{}", and are taken as one)", id.text),
                  parsed.line});
        const RecordedShape* old = scene_.find(move.shape);
        const bool has_keys = keys != parsed.traits.end() && keys->move == i;
        if (old == nullptr && !(has_keys && keys->points))
            return fmt::format(R"(shape "{}" is new, so it needs "points")", id.text);
        const Transform was = old != nullptr ? old->transform : Transform{};
        if (header_->radians) move.transform.angle *= 180 / std::numbers::pi;
        if (!parsed.given[i].position) move.transform.position = was.position;
        if (!parsed.given[i].angle) move.transform.angle = was.angle;
        if (has_keys) {
            ShapeTraits traits = with_keys(old != nullptr ? *old->traits : ShapeTraits{}, std::move(*keys++));
            if (old == nullptr || traits != *old->traits) {
                parsed.frame.edits.push_back({move.shape, std::make_shared<ShapeTraits>(std::move(traits))});
                scene_.edit(parsed.frame.edits.back());
            }
        }
        scene_.move(move);
    }
    return std::nullopt;
}

// `warning.line` counts from the start of the present block.
void CaptureReader::warn(FileError warning) {
    if (notes_.warnings.size() == max_capture_warnings ||
        std::ranges::find(notes_.warnings, warning.cause, &FileError::cause) != notes_.warnings.end())
        return;
    notes_.warnings.push_back({std::move(warning.cause), lines_ + warning.line, {}, source_});
}

void CaptureReader::fail(std::string cause, std::uint32_t line) {
    if (!notes_.error) notes_.error = {std::move(cause), line, {}, source_};
}

ParsedCapture parse_capture(std::string_view bytes, std::string source) {
    CaptureReader reader(std::move(source));
    const tl::expected<std::string, FileError> text =
        is_wide_text(bytes) ? decode_text(std::string(bytes)) : std::string(bytes);
    if (!text) reader.fail(text.error().cause, text.error().line);
    ParsedCapture parsed;
    parsed.capture.append(std::make_shared<CaptureBatch>(reader.take(text.value_or(""), true)));
    if (!reader.header()) reader.fail("the capture has no whole header line");
    parsed.capture.header = reader.header().value_or(CaptureHeader{});
    parsed.notes = reader.notes();
    return parsed;
}

}  // namespace moonbeam
