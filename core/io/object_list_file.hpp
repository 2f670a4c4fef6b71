#pragma once

#include "core/io/map_reader.hpp"
#include "core/level/prefabs.hpp"

// Lists of objects and prefabs as files hold them: a copy of a prefab is one entry, with its overrides.
namespace moonbeam {

/// How large a list of objects is once its copies are expanded.
struct Extent {
    std::size_t objects = 0;
    std::size_t bytes = 0;  ///< As if the objects were written out.
};

/// Adds up what a file's copies would expand to before any is made, so that a small file can claim neither
/// much memory nor much time.
class Expansion {
public:
    void define(const std::string& prefab, Extent extent) { extents_[prefab] = extent; }
    /// Adds a copy to `list`, and to `within`, which has the limit on objects. Fails with the reason.
    tl::expected<void, std::string> take(const Copy& copy, const Data& overrides, Extent& list,
                                         std::size_t& within);

private:
    std::map<std::string, Extent> extents_;
    std::size_t bytes_ = 0;
};

/// Takes a list's entries one at a time, as they arrive while the file is still being parsed. What is wrong
/// with them is held back, because a fault in the syntax or the header says more.
class ObjectListReader {
public:
    void add(const Data& entry);
    bool has_copies() const { return !copies_.empty(); }
    /// The prefabs that its copies name.
    std::vector<std::string> prefabs_used() const;
    /// Without its copies.
    Extent plain_extent() const;
    std::size_t plain_count() const { return objects_.size(); }
    /// Adds its copies, as `Expansion::take` does. Gives the first that does not fit.
    std::optional<FileError> measure_copies(Expansion& expansion, Extent& list, std::size_t& within) const;
    /// Its copies must have been measured. The entries take their comments out of those of a level's `page`.
    ObjectList finish(std::span<const Prefab> prefabs, Findings& findings, PageComments* page = nullptr);

private:
    struct WaitingCopy {
        std::size_t place = 0;  ///< How many plain objects come before it.
        Copy copy;
        Object filing;
        Data overrides;
        std::uint32_t line = 0;
    };

    void add_copy(const Data& entry);
    void take_comments(std::vector<Comment> comments);
    void claim(const std::string& id, std::uint32_t line);
    void expand(WaitingCopy& waiting, const Stamp& stamp, ObjectList& list);
    void expand_copies(std::span<const Prefab> prefabs);

    ObjectList objects_;
    std::vector<WaitingCopy> copies_;
    std::vector<std::uint32_t> lines_;
    std::vector<std::size_t> unnamed_;
    Comment left_over_;  ///< Of copies that do without all of their parts, and so are gone.
    IdMaker ids_;
    Findings findings_;
};

/// The key "prefabs" of a level or a pack. It also measures the copies among the level's `objects`. Unless
/// the prefabs are `needed`, a value that is no list of them stays an unknown key.
std::vector<Prefab> read_prefabs(MapReader& reader, bool needed, Findings& findings,
                                 const ObjectListReader& objects = {});

/// A list's entries, made one at a time.
class ObjectListWriter {
public:
    /// Both must outlive it.
    ObjectListWriter(const ObjectList& objects, std::span<const Prefab> prefabs);

    std::size_t size() const { return runs_.empty() ? objects_.size() : runs_.size(); }
    Data entry(std::size_t number);
    Data::List all();
    /// By entry, up to the last that has one.
    std::vector<Comment> comments() const;

private:
    struct Entry {
        CopyRun run;
        const Stamp* stamp = nullptr;  ///< Null for a plain object.
    };

    const ObjectList& objects_;
    Stamps stamps_;
    std::vector<Entry> runs_;  ///< Empty in a list without copies.
};

Data prefabs_data(std::span<const Prefab> prefabs);
/// The id of a prefab whose file gives it none. It is the same for equal prefabs of one name, wherever they
/// are kept. `prefabs` has those within it.
std::string implied_id(const Prefab& prefab, std::span<const Prefab> prefabs);

/// The keys in which a copy's parts differ from its prefab, by part. Null for a part that it does without.
Data::Map overrides_of(const ObjectList& objects, CopyRun run, const Stamp& stamp);

/// A copy's id, prefab and placement.
Data::Map copy_entries(const Copy& copy);

/// What an entry says of a copy. Its unknown overrides are still among the others.
struct CopyEntry {
    Copy copy;
    Object filing;
    Data overrides;
};
CopyEntry read_copy(const Data& entry, Findings& findings);

/// The object at `index`, as no part of a copy. The first part takes over the copy's comment and its unknown
/// keys and overrides.
Object detached(const ObjectList& objects, std::size_t index);

}  // namespace moonbeam
