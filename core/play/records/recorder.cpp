#include "core/play/records/recorder.hpp"

#include <random>

#include "core/io/replay_file.hpp"
#include "core/io/text.hpp"
#include "core/play/records/sitting_file.hpp"

namespace moonbeam {
namespace {

// The ranges hold the letters of most scripts, and no mark that is invisible or turns the text round.
bool belongs_in_a_file_name(char32_t character) {
    constexpr std::array<std::pair<char32_t, char32_t>, 7> ranges{{{'0', '9'},
                                                                   {'a', 'z'},
                                                                   {0xC0, 0x5EA},
                                                                   {0x620, 0x6D3},
                                                                   {0x900, 0xE5B},
                                                                   {0x1E00, 0x1FFC},
                                                                   {0x3041, 0xD7A3}}};
    return std::ranges::any_of(
        ranges, [=](const auto& range) { return character >= range.first && character <= range.second; });
}

}  // namespace

std::string sitting_name(std::string_view game, std::string_view tester) {
    constexpr std::size_t most_characters = 30;
    std::string name = "playtest";
    for (const std::string& words : {lower_case(game), lower_case(tester)}) {
        std::string_view rest = words;
        bool starts_word = true;
        for (std::size_t count = 0; !rest.empty() && count < most_characters; ++count) {
            const char32_t character = take_character(rest).value_or(' ');
            const bool belongs = belongs_in_a_file_name(character);
            if (belongs && starts_word) name += '-';
            if (belongs) append_character(name, character);
            starts_word = !belongs;
        }
    }
    return name;
}

std::string random_id() {
    std::random_device source;
    return hash_text(std::uniform_int_distribution<std::uint64_t>()(source));
}

Recorder::Recorder(std::string game, std::unique_ptr<SittingStore> store)
    : game_(std::move(game)), store_(std::move(store)), id_(random_id()) {
    join_earlier_sitting();
}

void Recorder::join_earlier_sitting() {
    std::string text = store_->earlier_text();
    has_joined_ = !text.empty();
    const auto earlier = parse_sittings(std::move(text), {});
    if (!earlier) return;
    id_ = earlier->sittings.back().id;
    tester_ = earlier->sittings.back().tester;
}

void Recorder::add(const std::string& line) {
    if (text_.empty()) {
        // Another tab may have begun the sitting since this one was opened.
        if (tester_.empty()) join_earlier_sitting();
        text_ = sitting_line(id_, game_);
    }
    text_ += line;
    keep_again();
}

void Recorder::keep_again() {
    if (text_.empty()) return join_earlier_sitting();
    has_failed_ = !store_->keep(text_, file_name());
}

void Recorder::enter(std::shared_ptr<const Edition> edition, std::optional<std::string> folder) {
    edition_ = std::move(edition);
    folder_ = std::move(folder);
    attempts_.clear();
}

Recorder::Written& Recorder::written_of(const Attempt& attempt) {
    const auto [written, is_new] = attempts_.try_emplace(attempt.number());
    if (!is_new) return written->second;
    written->second.id = random_id();
    add((editions_written_.insert(edition_->digest).second ? edition_line(*edition_) : "") +
        start_line(written->second.id, *edition_, folder_));
    return written->second;
}

void Recorder::follow(const Attempt& attempt) {
    constexpr Tick between_lines_while_idle = 10 * ticks_per_second;
    const auto found = attempts_.find(attempt.number());
    const Written nothing;
    const Written& written = found != attempts_.end() ? found->second : nothing;
    const bool has_moved = attempt.moves().size() > written.moves;
    if (attempt.hint_ticks().size() > written.hints ||
        attempt.game().tick() + attempt.waited() >=
            written.time + (has_moved ? ticks_per_second : between_lines_while_idle))
        write(attempt);
}

void Recorder::write(const Attempt& attempt, PlayEnd end) {
    // Looking at a level that has just been reset is no attempt yet.
    if (!attempts_.empty() && !attempts_.contains(attempt.number()) && !attempt.has_moved() &&
        attempt.hint_ticks().empty() && (end == PlayEnd::unfinished || end == PlayEnd::reset))
        return;
    Written& written = written_of(attempt);
    Play news{.id = written.id, .ticks = attempt.game().tick(), .waited = attempt.waited(), .end = end};
    // A move of the present tick may still be replaced by another.
    for (; written.moves < attempt.moves().size() && attempt.moves()[written.moves].tick < news.ticks;
         ++written.moves)
        news.moves.push_back(attempt.moves()[written.moves]);
    for (; written.hints < attempt.hint_ticks().size(); ++written.hints)
        news.hints.push_back(attempt.hint_ticks()[written.hints]);
    if (end != PlayEnd::unfinished) news.hash = attempt.game().state_hash();
    written.time = news.ticks + news.waited;
    add(progress_line(news));
}

void Recorder::add_note(const Attempt& attempt, std::string_view text, Vec2 at) {
    latest_note_ = {shortened(valid_utf8(text), longest_note), at, attempt.game().tick()};
    add(note_line(written_of(attempt).id, latest_note_));
}

void Recorder::move_note(const Attempt& attempt, Vec2 at) {
    if (std::exchange(latest_note_.at, at) != at)
        add(note_line(written_of(attempt).id, latest_note_, /*is_moved=*/true));
}

void Recorder::rate(const Attempt& attempt, std::int64_t rating) {
    add(rating_line(written_of(attempt).id, rating));
}

void Recorder::set_tester(std::string_view name) {
    tester_ = shortened(valid_utf8(name), longest_tester_name);
    add(tester_line(tester_));
}

void Recorder::start_afresh() {
    store_->start_afresh();
    id_ = random_id();
    tester_.clear();
    text_.clear();
    editions_written_.clear();
    attempts_.clear();
    has_joined_ = false;
    has_failed_ = false;
}

}  // namespace moonbeam
