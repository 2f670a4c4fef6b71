#include <deque>
#include <map>

#include "core/game/freedom.hpp"
#include "core/light/rules.hpp"
#include "core/solve/prove/methods.hpp"
#include "core/solve/prove/roaming/case_judge.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam {
namespace {

// Each further house only rules out more, so some may be left out.
constexpr std::size_t most_watched_houses = 6;
constexpr std::size_t most_first_cases = 4000;

class RoamingProof : public Proof {
public:
    RoamingProof(const Puzzle& puzzle, WantedWins wanted, RoamingSetting setting);

    std::optional<Arrangement> advance(Trials& trials, Meter& meter) override;
    bool suits_free_pieces() const override { return true; }
    bool needs_help() const override { return leaves_rules_out_; }

private:
    /// The work on one case of a batch.
    struct Task {
        std::vector<RoamingCase> left;
        std::optional<Arrangement> win;
        bool is_in_doubt = false;
        std::size_t cases = 0;
        std::size_t work = 0;
    };

    std::vector<WatchedHouse> houses_to_watch(const WinPattern& pattern);
    void add_first_cases(PoseBox box);
    void add_orders(const RoamingCase& begun, const std::vector<std::size_t>& unused);
    void work_on(Task& task, CaseJudge& judge, Trial& trial) const;
    std::optional<Arrangement> middle_of(const RoamingCase& open, const std::vector<bool>& is_near_light,
                                         Trial& trial) const;
    void give_up_on_a_case(const Obstacle& why);

    const Puzzle& puzzle_;
    WantedWins wanted_;
    RoamingSetting setting_;
    PoseBoxes boxes_;
    std::vector<std::vector<WatchedHouse>> houses_;  ///< By pattern.
    std::map<ObjectIndex, std::vector<Region>> lead_there_;
    bool leaves_rules_out_ = false;
    std::deque<CaseJudge> judges_;  ///< One for each thread.
    std::deque<RoamingCase> waiting_;
    std::size_t given_up_ = 0;
};

RoamingProof::RoamingProof(const Puzzle& puzzle, WantedWins wanted, RoamingSetting setting)
    : puzzle_(puzzle), wanted_(std::move(wanted)), setting_(std::move(setting)), boxes_(puzzle) {
    leaves_rules_out_ = std::ranges::any_of(puzzle.level().objects, [](const Object& object) {
        return object.is<Sleeper>() || object.is<Checkpoint>() || object.is<Switch>() ||
               wanted_color(object.kind);
    });
    for (const WinPattern& pattern : wanted_.patterns) houses_.push_back(houses_to_watch(pattern));
    std::optional<std::vector<PoseBox>> boxes = boxes_.covering(wanted_);
    for (std::size_t i = 0; boxes && i < boxes->size(); ++i) add_first_cases(std::move((*boxes)[i]));
    if (boxes && waiting_.size() <= most_first_cases) return;
    waiting_.clear();
    leave_out({Obstacle::Cause::many_cases});
}

// The house whose way the pattern lacks comes first.
std::vector<WatchedHouse> RoamingProof::houses_to_watch(const WinPattern& pattern) {
    std::vector<ObjectIndex> houses;
    for (ObjectIndex i = 0; i < puzzle_.level().objects.size(); ++i) {
        if (!puzzle_.level().objects[i].is<House>()) continue;
        const bool is_first =
            pattern.missing_way && pattern.missing_way->back() == name_in_routes(puzzle_, i);
        houses.insert(is_first ? houses.begin() : houses.end(), i);
    }
    std::vector<WatchedHouse> watched;
    for (const ObjectIndex house : std::span(houses).first(std::min(houses.size(), most_watched_houses))) {
        const auto [lead_there, is_new] = lead_there_.try_emplace(house);
        if (is_new) lead_there->second = setting_.places_that_lead_to(puzzle_, house);
        watched.push_back({house, WayWatch(puzzle_, wanted_, pattern, house), lead_there->second});
    }
    return watched;
}

void RoamingProof::add_first_cases(PoseBox box) {
    std::vector<std::size_t> free;
    std::vector<bool> has_twin_in_tray(box.pieces.size());
    for (std::size_t piece = 0; piece < box.pieces.size(); ++piece) {
        const Object& object = puzzle_.authored(piece);
        if (!is_roamer(object)) continue;
        const std::size_t sort = puzzle_.pieces()[piece].first_twin;
        if (!may_roam(puzzle_, box, piece)) {
            has_twin_in_tray[sort] = !object.on_board();
            continue;
        }
        // Another box is the same, but for a swap of these two.
        if (has_twin_in_tray[sort]) return;
        free.push_back(piece);
        const Freedom& first = puzzle_.freedoms_of(piece).front();
        const Sides sides = sides_of(object).value();
        // Half a turn changes nothing.
        if (first.wraps() && first.step == 0 && sides.front == sides.back)
            box.pieces[piece].values[0].to = box.pieces[piece].values[0].from + 180;
    }
    add_orders({std::move(box), {}, {}, waiting_.size()}, free);
}

// Adds each order in which the ways could go on to meet some of the `unused` pieces.
void RoamingProof::add_orders(const RoamingCase& begun, const std::vector<std::size_t>& unused) {
    // A piece that no way meets might as well be in the tray, and another box has it there.
    if (std::ranges::all_of(unused, [&](std::size_t piece) { return puzzle_.authored(piece).on_board(); }))
        waiting_.push_back(begun);
    const auto sort_of = [&](std::size_t piece) { return puzzle_.pieces()[piece].first_twin; };
    for (const std::size_t piece : unused) {
        // Of twins, the first is met first.
        if (*std::ranges::find(unused, sort_of(piece), sort_of) != piece) continue;
        std::vector<std::size_t> rest = unused;
        std::erase(rest, piece);
        for (std::size_t house = begun.roamers.empty() ? 0 : begun.roamers.back().house;
             house < houses_[begun.box.pattern].size() && waiting_.size() <= most_first_cases; ++house) {
            RoamingCase longer = begun;
            longer.roamers.push_back({piece, house});
            add_orders(longer, rest);
        }
    }
}

// Puts each roamer where the real light comes nearest to its anchor. Nothing if one finds no room there.
std::optional<Arrangement> RoamingProof::middle_of(const RoamingCase& open,
                                                   const std::vector<bool>& is_near_light,
                                                   Trial& trial) const {
    constexpr int tries_for_room = 6;
    Dice dice(open.seed);
    Arrangement arrangement = puzzle_.start();
    for (std::size_t piece = 0; piece < open.box.pieces.size(); ++piece) {
        const PoseRange& range = open.box.pieces[piece];
        if (may_roam(puzzle_, open.box, piece)) {
            // One that no way meets may have to get out of the light.
            if (arrangement.poses[piece].on_board && dice.chance(0.5))
                arrangement.poses[piece].position =
                    nearest_legal_position(puzzle_.authored(piece), dice.within(puzzle_.level().bounds()));
        } else if (is_near_light[piece] || !boxes_.holds_start(piece, range)) {
            arrangement.poses[piece] = boxes_.middle(piece, range);
        }
    }
    for (const Roamer& roamer : open.roamers) arrangement.poses[roamer.piece].on_board = false;
    for (std::size_t i = 0; i < open.roamers.size(); ++i) {
        const std::size_t piece = open.roamers[i].piece;
        const Vec2 anchor = moonbeam::middle_of(open.anchors[i].place.region);
        Vec2 met = anchor;
        double least = infinity;
        for (const Leg& leg : trial.light_of(arrangement).legs) {
            const Vec2 nearest = nearest_point(Segment{leg.from, leg.to}, anchor);
            if (distance(nearest, anchor) >= least) continue;
            least = distance(nearest, anchor);
            met = nearest;
        }
        Pose& pose = arrangement.poses[piece] = boxes_.middle(piece, open.box.pieces[piece]);
        const Interval ahead = open.anchors[i].ahead;
        bool has_room = false;
        for (int tries = 0; tries < tries_for_room && !has_room; ++tries) {
            // Beside a wall or another beam, only its very end may fit.
            const double share = std::clamp(dice.between(-0.2, 1.2), 0.001, 0.999);
            const double offset =
                ahead.from + (ahead.to - ahead.from) * share - puzzle_.pieces()[piece].reach;
            pose.position = nearest_legal_position(puzzle_.authored(piece),
                                                   tidy(met + direction_of(pose.angle) * offset));
            trial.arrange(arrangement);
            has_room = trial.is_legal(piece);
        }
        if (!has_room) return std::nullopt;
    }
    return arrangement;
}

void RoamingProof::work_on(Task& task, CaseJudge& judge, Trial& trial) const {
    constexpr std::size_t work_of_a_task = 160;
    while (!task.left.empty() && task.work < work_of_a_task && !task.win && !task.is_in_doubt) {
        RoamingCase open = std::move(task.left.back());
        task.left.pop_back();
        ++task.cases;
        CaseJudge::Judgement judgement = judge.judge(open, houses_[open.box.pattern]);
        task.work += judge.take_work();
        if (judgement.has_whole_ways) {
            const std::optional<Arrangement> middle = middle_of(open, judgement.is_near_light, trial);
            if (middle && trial.wins(*middle)) task.win = wanted_.simplest_form_of(trial, *middle);
            task.work += trial.take_work();
        }
        task.is_in_doubt = judgement.may_win && judgement.parts.empty();
        std::ranges::move(judgement.parts, std::back_inserter(task.left));
    }
}

void RoamingProof::give_up_on_a_case(const Obstacle& why) {
    // There can be no proof now, but going on for a little may turn up a win.
    constexpr std::size_t most_given_up = 200;
    leave_out(why);
    if (++given_up_ > most_given_up) waiting_.clear();
}

std::optional<Arrangement> RoamingProof::advance(Trials& trials, Meter& meter) {
    constexpr std::size_t tasks_of_a_batch = 32;
    constexpr std::size_t most_waiting = 100'000;
    if (finished()) return std::nullopt;
    while (judges_.size() < std::min(trials.size(), tasks_of_a_batch))
        judges_.emplace_back(puzzle_, setting_, boxes_);
    // The oldest cases are the largest, and have the wide wins. The newest lead on to the narrow ones.
    std::vector<Task> tasks(std::min(tasks_of_a_batch, waiting_.size()));
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const bool takes_newest = i % 4 == 0 || waiting_.size() > most_waiting;
        tasks[i].left.push_back(std::move(takes_newest ? waiting_.back() : waiting_.front()));
        if (takes_newest) {
            waiting_.pop_back();
        } else {
            waiting_.pop_front();
        }
    }
    parallel_for(tasks.size(), judges_.size(), [&](std::size_t thread, std::size_t i) {
        work_on(tasks[i], judges_[thread], trials[thread]);
    });
    std::optional<Arrangement> found;
    for (Task& task : tasks) {
        meter.add(task.work);
        count_cases(task.cases);
        std::ranges::move(task.left, std::back_inserter(waiting_));
        if (task.is_in_doubt) give_up_on_a_case({Obstacle::Cause::too_close});
        if (!task.win || found) continue;
        if (trials.front().confirm(*task.win, meter)) {
            found = std::move(task.win);
        } else {
            give_up_on_a_case({Obstacle::Cause::timing});
        }
    }
    meter.add(1 + trials.front().take_work());
    if (waiting_.empty()) finish();
    return found;
}

}  // namespace

std::unique_ptr<Proof> proof_by_anchors(const Puzzle& puzzle, const WantedWins& wanted) {
    const ObjectList& objects = puzzle.level().objects;
    const auto roams_freely = [](const Object& object) { return is_roamer(object) && goes_anywhere(object); };
    const auto is_about_a_switch = [&](const WinPattern& pattern) {
        return pattern.missing_way && !objects[pattern.missing_way->back()].is<House>();
    };
    if (std::ranges::none_of(objects, roams_freely) ||
        std::ranges::any_of(wanted.patterns, is_about_a_switch))
        return nullptr;
    // An anchor holds only the poses that a move could reach.
    Placements placements(puzzle.level());
    for (const Puzzle::Piece& piece : puzzle.pieces()) {
        if (is_roamer(objects[piece.object]) && placements.fault_of(piece.object)) return nullptr;
    }
    std::optional<RoamingSetting> setting = RoamingSetting::of(puzzle);
    if (!setting) return nullptr;
    return std::make_unique<RoamingProof>(puzzle, wanted, std::move(*setting));
}

}  // namespace moonbeam
