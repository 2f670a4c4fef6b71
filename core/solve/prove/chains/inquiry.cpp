#include "core/solve/prove/chains/inquiry.hpp"

#include "core/solve/prove/chains/lengthening.hpp"

namespace moonbeam::chains {
namespace {

// After so many, a chain is taken to have real light.
constexpr std::size_t most_looks = 40;

void add_parts(Halves& halves, Turn& turn) {
    for (Chain& half : halves) turn.inquiry.parts.push_back(std::move(half));
}

}  // namespace

void Inquirer::take(Turn& turn, Trial& trial) {
    constexpr std::size_t work_of_a_turn = 60;
    std::vector<Chain>& parts = turn.inquiry.parts;
    while (!parts.empty() && turn.work < work_of_a_turn && !turn.win && !turn.doubt) {
        stop_if_asked();
        Chain chain = std::move(parts.back());
        parts.pop_back();
        ++turn.cases;
        ++turn.inquiry.looks;
        if (may_hold_a_win(chain, turn) && !judge_.is_surely_illegal(chain.box) &&
            narrowing_.system().solve()) {
            sample_.take(chain, trial);
            turn.work += chain.links.size() / 4;
            if (chain.is_complete(survey_)) {
                play(chain, turn, trial);
            } else {
                go_on(chain, turn, trial);
            }
        }
        turn.work += narrowing_.take_work() + trial.take_work();
    }
}

bool Inquirer::may_hold_a_win(Chain& chain, Turn& turn) {
    if (!chain.fit(wanted_, survey_)) return false;
    const std::optional<std::size_t> hops = hops_left(chain, survey_, turn.work);
    chain.hops = hops.value_or(0);
    return hops && narrowing_.narrow(chain);
}

// A chain is only split to learn whether it has real light. It goes on whole, so splits do not multiply.
void Inquirer::go_on(Chain& chain, Turn& turn, Trial& trial) {
    constexpr std::size_t most_links = 80;
    if (turn.inquiry.looks < most_looks && !chain.links.empty()) {
        if (std::optional<Halves> halves = sample_.split(trial)) return add_parts(*halves, turn);
    }
    if (chain.links.size() >= most_links) {
        turn.doubt = {Obstacle::Cause::long_light};
        return;
    }
    for (Link& link : chain.links) {
        if (!link.is_trusted()) link.trusted_at = link.shaded_at;
    }
    for (const Chain& part : std::exchange(turn.inquiry.parts, {})) chain.join(part);
    if (turn.inquiry.may_echo && circles(chain)) {
        if (!turn.inquiry.fallback) turn.inquiry.fallback = std::make_shared<Fallback>(Fallback{chain});
        turn.longer.push_back(with_echo(std::move(chain)));
        return;
    }
    for (Chain& longer : lengthened(chain, survey_)) {
        if (may_hold_a_win(longer, turn)) turn.longer.push_back(std::move(longer));
        turn.work += narrowing_.take_work();
    }
}

void Inquirer::play(const Chain& chain, Turn& turn, Trial& trial) {
    const Puzzle& puzzle = survey_.puzzle;
    const Arrangement& arrangement = sample_.arrangement();
    const bool wins = trial.wins(arrangement);
    const Route route = route_of(puzzle, trial.light());
    if (wins && wanted_.includes(puzzle, arrangement, route)) {
        turn.win = arrangement;
        return;
    }
    std::optional<Halves> halves = sample_.split_by_moves(wanted_);
    if (!halves && !is_real(chain, route, trial)) halves = sample_.split(trial);
    if (turn.inquiry.fallback && (!halves || turn.inquiry.looks >= most_looks)) {
        turn.falls_back = true;
        turn.inquiry.parts.clear();
    } else if (halves) {
        add_parts(*halves, turn);
    } else {
        turn.doubt = {Obstacle::Cause::too_close};
    }
}

// Whether the trial's light takes all of the chain's ways, so that only other light keeps it from being a
// wanted win. No split can rule that out.
bool Inquirer::is_real(const Chain& chain, const Route& route, Trial& trial) const {
    for (std::size_t piece = 0; piece < chain.box.pieces.size(); ++piece) {
        if (!trial.is_legal(piece)) return false;
    }
    const Trace& light = trial.light();
    const auto is_lit = [&](const Station* goal) { return light.light_on(goal->object)->lit; };
    const auto is_taken = [&](const Way& way) { return std::ranges::count(route, way) > 0; };
    return std::ranges::all_of(survey_.needed(), is_lit) &&
           std::ranges::all_of(chain.route(survey_), is_taken);
}

}  // namespace moonbeam::chains
