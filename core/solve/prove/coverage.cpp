#include "core/solve/prove/coverage.hpp"

#include "core/system/members.hpp"

namespace moonbeam {
namespace coverage {
namespace {

/// What a member means, for as long as it does not have its default.
template <Coverage Of, class Owner, class Value>
struct Meaning {
    Value Owner::*member;
    std::string_view what;
};

template <class Owner, class Value>
constexpr auto look(Value Owner::*member) {
    return Meaning<Coverage::look, Owner, Value>{member};
}
template <class Owner, class Value>
constexpr auto modelled(Value Owner::*member) {
    return Meaning<Coverage::modelled, Owner, Value>{member};
}
template <class Owner, class Value>
constexpr auto traced(Value Owner::*member, std::string_view what) {
    return Meaning<Coverage::traced, Owner, Value>{member, what};
}
template <class Owner, class Value>
constexpr auto beyond(Value Owner::*member, std::string_view what) {
    return Meaning<Coverage::beyond, Owner, Value>{member, what};
}

/// What a kind, a shape or a record means by itself, and what each of its members does.
template <class... Meanings>
struct Declaration {
    Coverage cover;
    std::string_view what;
    std::tuple<Meanings...> members;
};

template <class... Meanings>
constexpr Declaration<Meanings...> modelled_with(Meanings... members) {
    return {Coverage::modelled, {}, {members...}};
}

struct Undeclared {};

template <class Record>
constexpr Undeclared declared;

// clang-format off
template <> constexpr auto declared<Light> = modelled_with(
    modelled(&Light::color), modelled(&Light::beams), modelled(&Light::spread), modelled(&Light::width));
template <> constexpr auto declared<Mirror> = modelled_with(modelled(&Mirror::two_sided), look(&Mirror::water));
template <> constexpr auto declared<Wall> = modelled_with(look(&Wall::cloud));
template <> constexpr auto declared<House> = modelled_with(modelled(&House::hold), modelled(&House::color));
template <> constexpr auto declared<Splitter> = modelled_with();
template <> constexpr auto declared<Filter> = modelled_with(
    modelled(&Filter::color), modelled(&Filter::one_way), modelled(&Filter::recolor));
template <> constexpr auto declared<Glass> = modelled_with(modelled(&Glass::index), modelled(&Glass::dispersion));
template <> constexpr auto declared<Sleeper> = modelled_with();
template <> constexpr auto declared<Checkpoint> = modelled_with(modelled(&Checkpoint::color));
template <> constexpr auto declared<Switch> = modelled_with(
    modelled(&Switch::channel), modelled(&Switch::color), modelled(&Switch::latch), modelled(&Switch::linger));
template <> constexpr auto declared<Gate> = modelled_with(
    modelled(&Gate::channel), modelled(&Gate::open), modelled(&Gate::needs_all));
template <> constexpr auto declared<Zone> = modelled_with();
template <> constexpr auto declared<Note> = modelled_with(
    look(&Note::text), look(&Note::text_size), look(&Note::ink), look(&Note::align));
// A body is modelled as being anywhere.
template <> constexpr auto declared<BodyTraits> = modelled_with(
    modelled(&BodyTraits::velocity), modelled(&BodyTraits::mass), modelled(&BodyTraits::restitution));

template <> constexpr auto declared<PointShape> = modelled_with();
template <> constexpr auto declared<SegmentShape> = modelled_with(modelled(&SegmentShape::length));
template <> constexpr auto declared<BoxShape> = modelled_with(modelled(&BoxShape::size));
template <> constexpr auto declared<CircleShape> = modelled_with(
    modelled(&CircleShape::radius), modelled(&CircleShape::arc));
template <> constexpr auto declared<PathShape> = modelled_with(
    modelled(&PathShape::points), modelled(&PathShape::closed), modelled(&PathShape::holes));

template <> constexpr auto declared<PlayerRights> = modelled_with(
    modelled(&PlayerRights::rotate), modelled(&PlayerRights::step), modelled(&PlayerRights::range),
    modelled(&PlayerRights::move), modelled(&PlayerRights::grid), modelled(&PlayerRights::rail),
    modelled(&PlayerRights::tray), look(&PlayerRights::unknown_keys));
template <> constexpr auto declared<Motion> = modelled_with(
    modelled(&Motion::path), modelled(&Motion::speed), modelled(&Motion::repeat), modelled(&Motion::spin),
    look(&Motion::unknown_keys));
template <> constexpr auto declared<Object> = modelled_with(
    modelled(&Object::id), modelled(&Object::kind), modelled(&Object::shape), modelled(&Object::position),
    modelled(&Object::angle), modelled(&Object::player), modelled(&Object::motion), look(&Object::locked),
    look(&Object::hidden), look(&Object::properties), look(&Object::unknown_keys),
    modelled(&Object::must_be_moved), modelled(&Object::must_be_passed), modelled(&Object::scenery),
    look(&Object::look), look(&Object::layer), look(&Object::group), look(&Object::copy),
    look(&Object::comment));
template <> constexpr auto declared<LevelHeader> = modelled_with(
    look(&LevelHeader::id), look(&LevelHeader::name), modelled(&LevelHeader::size),
    modelled(&LevelHeader::gravity), modelled(&LevelHeader::time_limit), look(&LevelHeader::star_pieces),
    look(&LevelHeader::star_seconds), modelled(&LevelHeader::solution), look(&LevelHeader::properties),
    look(&LevelHeader::unknown_keys), modelled(&LevelHeader::least_pieces),
    modelled(&LevelHeader::use_whole_tray), look(&LevelHeader::cell), look(&LevelHeader::backdrop),
    look(&LevelHeader::theme), look(&LevelHeader::layers), look(&LevelHeader::prefabs),
    look(&LevelHeader::comments));
// clang-format on

template <class First, class Second>
constexpr bool is_same_member(First first, Second second) {
    if constexpr (std::is_same_v<First, Second>) {
        return first == second;
    } else {
        return false;
    }
}

template <class Record, class... Meanings>
constexpr bool names_each_member_once(const Meanings&... meanings) {
    [[maybe_unused]] const auto mentions = [&]([[maybe_unused]] auto member) {
        return (0 + ... + (is_same_member(member, meanings.member) ? 1 : 0));
    };
    return sizeof...(meanings) == member_count<Record>() && ((mentions(meanings.member) == 1) && ...);
}

template <Coverage Of, class Record, class Value>
bool agree_on(const Record& a, const Record& b, const Meaning<Of, Record, Value>& meaning) {
    return Of == Coverage::look || a.*meaning.member == b.*meaning.member;
}

template <class Record>
bool agree_but_for_looks(const Record& a, const Record& b) {
    if constexpr (std::is_same_v<Record, Ball> || std::is_same_v<Record, Crate>) {
        return agree_but_for_looks<BodyTraits>(a, b);
    } else {
        return std::apply([&](const auto&... meaning) { return (agree_on(a, b, meaning) && ...); },
                          declared<Record>.members);
    }
}

template <class... Records>
bool agree_but_for_looks(const std::variant<Records...>& a, const std::variant<Records...>& b) {
    const auto agrees = [&]<class Record>(const Record& own) {
        return agree_but_for_looks(own, std::get<Record>(b));
    };
    return a.index() == b.index() && std::visit(agrees, a);
}

class Survey {
public:
    const std::optional<ProofGap>& worst() const { return worst_; }

    void look_at(const Object& object, ObjectIndex index) {
        index_ = index;
        look_at(object);
        look_at(object.player);
        look_at(object.motion);
        std::visit([this](const auto& kind) { this->look_at(kind); }, object.kind);
        std::visit([this](const auto& shape) { this->look_at(shape); }, object.shape);
    }

    template <class Record>
    void look_at(const Record& record) {
        if constexpr (std::is_same_v<Record, Ball> || std::is_same_v<Record, Crate>) {
            static_assert(sizeof(Record) == sizeof(BodyTraits), "say what the new member means for a proof");
            look_at<BodyTraits>(record);
        } else {
            static_assert(!std::is_same_v<decltype(declared<Record>), const Undeclared>,
                          "say what this kind or shape means for a proof");
            static_assert(
                std::apply([](const auto&... all) { return names_each_member_once<Record>(all...); },
                           declared<Record>.members),
                "say what each member means for a proof");
            note(declared<Record>.cover, declared<Record>.what);
            std::apply([&](const auto&... meaning) { (this->note_if_used(record, meaning), ...); },
                       declared<Record>.members);
        }
    }

private:
    template <Coverage Of, class Record, class Value>
    void note_if_used(const Record& record, const Meaning<Of, Record, Value>& meaning) {
        if constexpr (Of > Coverage::modelled) {
            if (record.*meaning.member != Record{}.*meaning.member) note(Of, meaning.what);
        }
    }

    void note(Coverage cover, std::string_view what) {
        if (cover > (worst_ ? worst_->cover : Coverage::modelled)) worst_ = {index_, cover, what};
    }

    std::optional<ObjectIndex> index_;
    std::optional<ProofGap> worst_;
};

}  // namespace
}  // namespace coverage

std::optional<ProofGap> gap_in_proofs(const Level& level) {
    coverage::Survey survey;
    survey.look_at<LevelHeader>(level);
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        if (!level.objects[i].scenery) survey.look_at(level.objects[i], i);
    }
    return survey.worst();
}

bool are_built_alike(const Object& a, const Object& b) {
    using coverage::agree_but_for_looks;
    return agree_but_for_looks(a.kind, b.kind) && agree_but_for_looks(a.shape, b.shape) &&
           agree_but_for_looks(a.player, b.player) && agree_but_for_looks(a.motion, b.motion);
}

}  // namespace moonbeam
