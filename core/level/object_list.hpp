#pragma once

#include <iterator>
#include <memory>
#include <optional>
#include <vector>

#include "core/level/object.hpp"

namespace moonbeam {

/// A level's objects in file order. It behaves as a value, but copies share the objects that neither has
/// changed. That makes a copy cheap, and shows what an edit touched without comparing contents.
class ObjectList {
public:
    using Shared = std::shared_ptr<const Object>;

    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Object;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        explicit Iterator(std::vector<Shared>::const_iterator slot) : slot_(slot) {}
        const Object& operator*() const { return **slot_; }
        const Object* operator->() const { return slot_->get(); }
        Iterator& operator++() {
            ++slot_;
            return *this;
        }
        Iterator operator++(int) { return Iterator(slot_++); }
        bool operator==(const Iterator&) const = default;

    private:
        std::vector<Shared>::const_iterator slot_;
    };

    ObjectList() = default;
    explicit ObjectList(std::vector<Shared> objects) : objects_(std::move(objects)) {}

    std::size_t size() const { return objects_.size(); }
    bool empty() const { return objects_.empty(); }
    const Object& operator[](std::size_t index) const { return *objects_[index]; }
    Iterator begin() const { return Iterator(objects_.begin()); }
    Iterator end() const { return Iterator(objects_.end()); }
    const std::vector<Shared>& shared() const { return objects_; }

    std::optional<std::size_t> index_of(std::string_view id) const {
        for (std::size_t i = 0; i < size(); ++i) {
            if (objects_[i]->id == id) return i;
        }
        return std::nullopt;
    }
    const Object* find(std::string_view id) const {
        const std::optional<std::size_t> index = index_of(id);
        return index ? objects_[*index].get() : nullptr;
    }

    void add(Object object) { objects_.push_back(std::make_shared<const Object>(std::move(object))); }

    void set(std::size_t index, Object object) {
        if (object != *objects_[index]) objects_[index] = std::make_shared<const Object>(std::move(object));
    }

    template <class Change>
    void edit(std::size_t index, const Change& change) {
        Object object = *objects_[index];
        change(object);
        set(index, std::move(object));
    }

    template <class Predicate>
    void remove_if(const Predicate& doomed) {
        std::erase_if(objects_, [&](const Shared& object) { return doomed(*object); });
    }

    bool operator==(const ObjectList& other) const {
        return std::ranges::equal(objects_, other.objects_,
                                  [](const Shared& a, const Shared& b) { return a == b || *a == *b; });
    }

private:
    std::vector<Shared> objects_;
};

}  // namespace moonbeam
