#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "core/level/object.hpp"

namespace moonbeam {

/// A level's objects in file order. It behaves as a value, but it is a shallow tree whose copies share
/// whatever neither has changed. A copy, an edit and finding what an edit touched cost the same at any size.
class ObjectList {
public:
    using Shared = std::shared_ptr<const Object>;

    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Object;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const ObjectList& list, std::size_t index) : list_(&list), index_(index) {}

        const Object& operator*() const { return (*list_)[index_]; }
        const Object* operator->() const { return &**this; }
        Iterator& operator++() {
            ++index_;
            return *this;
        }
        Iterator operator++(int) { return {*list_, index_++}; }
        bool operator==(const Iterator&) const = default;

    private:
        const ObjectList* list_ = nullptr;
        std::size_t index_ = 0;
    };

    /// How many objects there are of some rare sorts, which spares a search for them.
    struct Census {
        std::size_t moving = 0;
        std::size_t gates = 0;
        std::size_t bodies = 0;
        std::size_t locked_or_hidden = 0;
        std::size_t scenery = 0;
        std::size_t in_layers = 0;  ///< Other than the base layer.
        std::size_t in_groups = 0;
        std::size_t in_copies = 0;
        std::size_t with_pictures = 0;

        bool operator==(const Census&) const = default;
    };

    ObjectList() = default;
    explicit ObjectList(std::vector<Shared> objects);
    // Without move operations, no list is left with a size but no objects.
    ObjectList(const ObjectList&) = default;
    ObjectList& operator=(const ObjectList&) = default;
    ~ObjectList() = default;

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Object& operator[](std::size_t index) const { return *shared_at(index); }
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size_}; }
    const Shared& shared_at(std::size_t index) const { return leaf_of(index)[index % width]; }
    std::vector<Shared> shared() const;
    const Census& census() const { return census_; }

    std::optional<std::size_t> index_of(std::string_view id) const;
    const Object* find(std::string_view id) const {
        const std::optional<std::size_t> index = index_of(id);
        return index ? &(*this)[*index] : nullptr;
    }

    /// Calls `visit(index)`, in order, wherever both lists have an object and do not share it.
    template <class Visit>
    void for_each_difference(const ObjectList& other, const Visit& visit) const {
        const std::size_t common = root_ == other.root_ ? 0 : std::min(size_, other.size_);
        for (std::size_t i = 0; i < common;) {
            if (&branch_of(i) == &other.branch_of(i)) {
                i += width * width;
            } else if (&leaf_of(i) == &other.leaf_of(i)) {
                i += width;
            } else {
                for (const std::size_t end = std::min(common, i + width); i < end; ++i) {
                    if (shared_at(i) != other.shared_at(i)) visit(i);
                }
            }
        }
    }

    void add(Object object) { append(std::make_shared<const Object>(std::move(object))); }
    void append(Shared object);
    /// Keeps the first `size` objects.
    void truncate(std::size_t size);
    void set(std::size_t index, Object object);
    void set(std::size_t index, Shared object);
    /// For the same object in another pose or at another speed, which spares reading either of them.
    void set_posed(std::size_t index, Shared object) {
        own_leaf_of(index)[index % width] = std::move(object);
    }
    template <class Change>
    void edit(std::size_t index, const Change& change) {
        Object object = (*this)[index];
        change(object);
        set(index, std::move(object));
    }
    template <class Predicate>
    void remove_if(const Predicate& doomed) {
        std::vector<Shared> kept = shared();
        std::erase_if(kept, [&](const Shared& object) { return doomed(*object); });
        *this = ObjectList(std::move(kept));
    }

    bool operator==(const ObjectList& other) const;

private:
    static constexpr std::size_t width = 64;
    using Leaf = std::vector<Shared>;
    using Branch = std::vector<std::shared_ptr<Leaf>>;
    using Root = std::vector<std::shared_ptr<Branch>>;

    const Branch& branch_of(std::size_t index) const { return *(*root_)[index / width / width]; }
    const Leaf& leaf_of(std::size_t index) const { return *branch_of(index)[index / width % width]; }
    Leaf& own_leaf_of(std::size_t index);
    void count(const Object& object, bool added);

    std::shared_ptr<Root> root_;
    std::size_t size_ = 0;
    Census census_;
};

}  // namespace moonbeam
