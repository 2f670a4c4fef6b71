#pragma once

#include "core/io/map_reader.hpp"
#include "core/level/prefabs.hpp"

// Lists of objects and prefabs as files hold them: a copy of a prefab is one entry, with its overrides.
namespace moonbeam {

/// What a file's copies may still expand to, so that a small file cannot claim much memory.
class Expansion {
public:
    /// False once the copies are larger than a file could be if they were written out.
    bool take(const Prefab& prefab);

private:
    std::map<std::string, std::size_t> bytes_of_prefab_;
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
    ObjectList finish(std::span<const Prefab> prefabs, Expansion& expansion, Findings& findings);

private:
    struct WaitingCopy {
        std::size_t place = 0;  ///< How many plain objects come before it.
        Copy copy;
        Object filing;
        Data overrides;
        std::uint32_t line = 0;
    };

    void add_copy(const Data& entry);
    void claim(const std::string& id, std::uint32_t line);
    void expand(WaitingCopy& waiting, const Stamp& stamp, ObjectList& list);
    void expand_copies(std::span<const Prefab> prefabs, Expansion& expansion);

    ObjectList objects_;
    std::vector<WaitingCopy> copies_;
    std::vector<std::uint32_t> lines_;
    std::vector<std::size_t> unnamed_;
    IdMaker ids_;
    Findings findings_;
};

/// The key "prefabs" of a level or a pack. Unless they are `needed`, a value that is no list of prefabs
/// stays an unknown key.
std::vector<Prefab> read_prefabs(MapReader& reader, bool needed, Expansion& expansion, Findings& findings);

/// A list's entries, made one at a time.
class ObjectListWriter {
public:
    /// Both must outlive it.
    ObjectListWriter(const ObjectList& objects, std::span<const Prefab> prefabs);

    std::size_t size() const { return runs_.empty() ? objects_.size() : runs_.size(); }
    Data entry(std::size_t number);
    Data::List all();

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

/// The keys in which a copy's parts differ from its prefab, by part. Null for a part that it does without.
Data::Map overrides_of(const ObjectList& objects, CopyRun run, const Stamp& stamp);

/// A copy's id, prefab and placement.
Data::Map copy_entries(const Copy& copy);
Copy read_copy(MapReader& reader);

}  // namespace moonbeam
