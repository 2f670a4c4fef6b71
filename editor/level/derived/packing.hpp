#pragma once

#include "core/check/problem.hpp"
#include "core/solve/puzzle/shortcuts.hpp"
#include "core/system/parcel.hpp"

// How the types that are no plain records travel to a browser's worker and back.
namespace moonbeam {

template <>
struct Packing<ObjectList> {
    static void put(Parcel& parcel, const ObjectList& objects);
    static void take(Parcel& parcel, ObjectList& objects);
};

template <>
struct Packing<Level> : DerivedPacking<Level, LevelHeader, &Level::objects> {};
template <>
struct Packing<Ball> : DerivedPacking<Ball, BodyTraits> {};
template <>
struct Packing<Crate> : DerivedPacking<Crate, BodyTraits> {};

template <>
struct Packing<CopyLink> {
    static void put(Parcel& parcel, const CopyLink& link);
    static void take(Parcel& parcel, CopyLink& link);
};

/// A puzzle follows from its level.
template <>
struct Packing<std::shared_ptr<const Puzzle>> {
    static void put(Parcel& parcel, const std::shared_ptr<const Puzzle>& puzzle);
    static void take(Parcel& parcel, std::shared_ptr<const Puzzle>& puzzle);
};

/// A fix is code, which cannot travel. It arrives as a call that checks the level again to find itself.
template <>
struct Packing<std::vector<Problem>> {
    static void put(Parcel& parcel, const std::vector<Problem>& problems);
    static void take(Parcel& parcel, std::vector<Problem>& problems);
};

}  // namespace moonbeam
