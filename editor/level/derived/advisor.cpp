#include "editor/level/derived/advisor.hpp"

#include "core/solve/steps/still_levels.hpp"

namespace moonbeam::editor {
namespace {

// A level that no proof is in sight for is searched for about a minute.
constexpr std::size_t work_without_proof = 60 * usual_analysis_work;

// Where it makes no difference, the replay moves one piece after the other.
RouteCard make_route_card(const Puzzle& puzzle, const Shortcut& win) {
    constexpr Tick pause = ticks_per_second * 2 / 3;
    RouteCard card{win, shortcut_remarks(puzzle, win), puzzle.level()};
    card.posed.solution = win.moves;
    card.posed = posed_at(solved_state(card.posed), win.arrangement.moment);
    Trial trial(puzzle);
    trial.arrange(win.arrangement);
    card.trace = trial.light();
    card.posed = posed_at(card.posed, 0, signals_of(puzzle, trial.switches_on()));

    card.replay = {puzzle.level(), win.moves, win.won_at + pause};
    if (!win.steps.empty() || has_motion(puzzle.level()) || has_bodies(puzzle.level())) return card;
    std::vector<Move> one_by_one = win.moves;
    for (Tick tick = 0; Move & move : one_by_one) move.tick = tick += pause;
    if (const std::optional<Tick> won_at = play_out(puzzle.level(), one_by_one).value_or(Outcome{}).won_at)
        card.replay = {puzzle.level(), std::move(one_by_one), *won_at + pause};
    return card;
}

Advice advice_from(const Analysis& analysis) {
    Advice advice{analysis};
    if (analysis.stage == Analysis::Stage::done || !analysis.shortcuts.empty()) {
        advice.health = health_of(analysis);
        advice.problems = deep_problems(analysis);
    }
    if (analysis.has_open_choice())
        advice.cards.push_back(make_route_card(*analysis.puzzle, *analysis.intended));
    for (const Shortcut& shortcut : analysis.shortcuts)
        advice.cards.push_back(make_route_card(*analysis.puzzle, shortcut));
    return advice;
}

std::vector<WinMap> regions_of(const Analysis& advice, const Level& level, Meter meter) {
    std::vector<WinMap> regions;
    if (!advice.intended->steps.empty()) return regions;
    Trial trial(*advice.puzzle);
    const std::vector<Leeway>& leeways = advice.intended->leeways;
    for (std::size_t i = 1; i < leeways.size(); ++i) {
        if (leeways[i].freedom.way == Freedom::Way::y)
            regions.push_back(map_wins(trial, advice.intended->arrangement,
                                       {leeways[i - 1].freedom, leeways[i].freedom}, level.size / 3, meter));
    }
    if (meter.cancelled()) regions.clear();
    return regions;
}

void advise(Job<Advice>::Link& link, const Level& level, std::size_t work, const AnalysisExtras& extras) {
    std::size_t goal = work;
    const Effort effort{
        .work = work, .keep_going = [&](std::size_t done) {
            report_progress(std::min(1.0, static_cast<double>(done) / static_cast<double>(goal)));
            return !link.cancelled();
        }};
    const Meter meter(effort_for(link, 0));
    std::optional<std::vector<WinMap>> regions;
    const auto publish = [&](const Analysis& analysis) {
        Advice advice = advice_from(analysis);
        if (analysis.intended && analysis.stage == Analysis::Stage::done) {
            if (!regions) regions = regions_of(analysis, level, meter);
            advice.regions = *regions;
        }
        if (analysis.goes_on)
            goal = analysis.has_proof_in_sight ? extras.work_for_a_proof : work_without_proof;
        link.publish(std::move(advice));
    };
    publish(analyse(level, effort, extras, publish));
}

}  // namespace

void Advisor::search(const EditedLevel& edited, std::size_t work) {
    version_ = version_of(edited);
    work_ = work;
    was_stopped_ = false;
    chosen_card = 0;
    map_.forget();
    mapped_.reset();
    shown_solution.reset();
    if (work == 0) return advice_.forget();
    const AnalysisExtras extras{suspects_[edited.number()], std::max(work, usual_proof_work),
                                work_without_proof, true, true};
    advice_.start_portable([](auto& link, const auto&... inputs) { advise(link, inputs...); },
                           edited.document().committed(), work, extras);
}

bool Advisor::remember(std::uint64_t level_number, const std::vector<Move>& moves) {
    constexpr std::size_t most_suspects = 64;
    std::vector<std::vector<Move>>& known = suspects_[level_number];
    if (std::ranges::count(known, moves) > 0) return false;
    known.insert(known.begin(), moves);
    known.resize(std::min(known.size(), most_suspects));
    return true;
}

void Advisor::suspect(const EditedLevel& edited, const std::vector<Move>& moves) {
    const Advice* advice = advice_for(edited);
    if (remember(edited.number(), moves) && (advice == nullptr || !advice->is_proved)) search(edited, work_);
}

void Advisor::search_longer(const EditedLevel& edited) {
    search(edited, std::clamp(10 * work_, usual_analysis_work, 1000 * usual_analysis_work));
}

void Advisor::update_map() {
    const std::optional<Advice>& advice = advice_.result();
    if (!advice || !advice->intended || !has_win_map(*advice->intended) || mapped_ == map_choice) return;
    const std::vector<Leeway>& leeways = advice->intended->leeways;
    if (std::ranges::max(map_choice.freedoms) >= leeways.size()) map_choice.freedoms = {0, 1};
    mapped_ = map_choice;
    const Leeway& first = leeways[map_choice.freedoms[0]];
    const Leeway& second = leeways[map_choice.freedoms[1]];
    constexpr Vec2 least_extent{1e-6, 1e-6};
    map_.start_portable(
        [](auto& link, const std::shared_ptr<const Puzzle>& puzzle, const Arrangement& win,
           const std::array<Freedom, 2>& freedoms, Vec2 extent) {
            Trial trial(*puzzle);
            Meter meter(effort_for(link, 0));
            link.publish(map_wins(trial, win, freedoms, extent, meter));
        },
        advice->puzzle, advice->intended->arrangement, std::array{first.freedom, second.freedom},
        Vec2{first.width(), second.width()} * map_choice.leeways_shown + least_extent);
}

// There may be a thousand, so only the one that is shown gets a card.
bool Advisor::update_solution() {
    // Enough that the canvas does not blink between two.
    constexpr Grace quick_card{10};
    const std::optional<Advice>& advice = advice_.result();
    if (!advice || !advice->solutions || shown_solution >= advice->solutions->found.size())
        shown_solution.reset();
    const bool is_new = std::exchange(carded_solution_, shown_solution) != shown_solution;
    if (is_new) solution_.forget();
    if (is_new && shown_solution)
        solution_.start_portable(
            [](auto& link, const std::shared_ptr<const Puzzle>& puzzle, const Arrangement& solution) {
                Trial trial(*puzzle);
                Meter meter(effort_for(link, 0));
                if (const std::optional<Tick> won_at = trial.confirm(solution, meter))
                    link.publish(make_route_card(*puzzle, win_without_leeways(trial, solution, *won_at)));
            },
            advice->puzzle, advice->solutions->found[*shown_solution]);
    return poll_and_warn(solution_, warnings, "The solution could not be shown",
                         is_new ? quick_card : Grace{});
}

bool Advisor::update_pack(std::span<const PackEntry> pack) {
    const bool news =
        poll_and_warn(pack_job_, warnings, "The solver failed on " + judged_.first.filename().string());
    if (news && !pack_job_.running()) health_[judged_] = pack_job_.result();
    if (pack_job_.running() || (advice_.running() && !goes_on())) return news;
    // Every level gets a quick look before any gets a long proof.
    auto next = std::ranges::find_if(pack, [&](const PackEntry& entry) {
        return entry.stage == PackEntry::Stage::done && entry.level &&
               entry.level->objects.size() <= most_objects_unasked &&
               !health_.contains({entry.path, entry.read_at});
    });
    const bool is_second_look = next == pack.end();
    if (is_second_look) {
        next = std::ranges::find_if(pack, [&](const PackEntry& entry) {
            const Health* health = health_of(entry);
            return health != nullptr && entry.level &&
                   !looked_at_twice_.contains({entry.path, entry.read_at}) &&
                   (health->verdict == ShortcutVerdict::unproved ||
                    health->result == SolveResult::none_found);
        });
    }
    if (next == pack.end()) return news;
    judged_ = {next->path, next->read_at};
    if (is_second_look) looked_at_twice_.insert(judged_);
    pack_job_.start_portable(
        [](auto& link, const Level& level, const AnalysisExtras& extras) {
            link.publish(
                moonbeam::health_of(analyse(level, effort_for(link, usual_analysis_work), extras, {})));
        },
        *next->level,
        AnalysisExtras{.work_for_a_proof = is_second_look ? usual_proof_work : 0, .thinks = true});
    return news;
}

bool Advisor::update(const EditedLevel* edited, std::span<const PackEntry> pack) {
    const bool changed = edited != nullptr && version_ != version_of(*edited);
    if (changed) {
        const Level& level = edited->document().committed();
        search(*edited,
               level.objects.size() > most_objects_unasked || is_sandbox(level) ? 0 : usual_analysis_work);
    }
    const bool advised = poll_and_warn(advice_, warnings, "The solver failed");
    if (advised && advice_.result()) {
        for (const Shortcut& shortcut : advice_.result()->shortcuts) remember(version_.first, shortcut.moves);
    }
    update_map();
    const bool mapped = poll_and_warn(map_, warnings, "The map of wins could not be made");
    const bool carded = update_solution();
    return update_pack(pack) || carded || advised || mapped || changed;
}

const Advice* Advisor::advice_for(const EditedLevel& edited) const {
    return is_about(edited) && advice_.result() ? &*advice_.result() : nullptr;
}

const WinMap* Advisor::map_for(const EditedLevel& edited) const {
    return is_about(edited) && mapped_ == map_choice && map_.result() ? &*map_.result() : nullptr;
}

const RouteCard* Advisor::solution_for(const EditedLevel& edited) const {
    return is_about(edited) && carded_solution_ == shown_solution && solution_.result() ? &*solution_.result()
                                                                                        : nullptr;
}

std::optional<double> Advisor::progress_for(const EditedLevel& edited) const {
    if (!is_about(edited) || !advice_.running()) return std::nullopt;
    return advice_.progress();
}

const Health* Advisor::health_of(const PackEntry& entry) const {
    const auto found = health_.find({entry.path, entry.read_at});
    return found != health_.end() && found->second ? &*found->second : nullptr;
}

std::optional<std::string> Advisor::failure_for(const EditedLevel& edited) const {
    return is_about(edited) ? advice_.failure() : std::nullopt;
}

}  // namespace moonbeam::editor
