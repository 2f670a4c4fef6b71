#include <doctest/doctest.h>

#include <set>

#include "tests/support/levels.hpp"

namespace moonbeam::test {

TEST_CASE("a long list of objects keeps its copies apart and names what differs") {
    const Level original = large_level(9000);
    Level edited = original;
    const std::vector<std::size_t> touched{0, 63, 64, 4095, 4096, 8999};
    for (const std::size_t i : touched)
        edited.objects.edit(i, [](Object& object) { object.motion.spin = 1; });
    edited.objects.add(light("new", {}));
    std::vector<std::size_t> found;
    original.objects.for_each_difference(edited.objects, [&](std::size_t i) { found.push_back(i); });
    CHECK(found == touched);
    CHECK(edited.objects.census().moving == touched.size());
    CHECK(original == large_level(9000));
}

TEST_CASE("ids are told apart as by a plain set") {
    Random random(15);
    IdMaker ids;
    std::set<std::string> taken;
    for (int i = 0; i < 5000; ++i) {
        const std::string id = "m" + std::to_string(random.below(4000));
        REQUIRE(ids.claim(id) == taken.insert(id).second);
        if (i % 10 == 0) REQUIRE(taken.insert(ids.make(id)).second);
    }
}

TEST_CASE("a list of objects that is cut short can grow again and its copies stay whole") {
    Level level = large_level(9000);
    level.objects.edit(5000, [](Object& object) { object.motion.spin = 1; });
    const std::vector<ObjectList::Shared> whole = level.objects.shared();
    for (const std::size_t size : {0U, 1U, 64U, 4095U, 4096U, 5001U, 9000U}) {
        ObjectList list = level.objects;
        list.truncate(size);
        CHECK(std::ranges::equal(list.shared(), std::span(whole).first(size)));
        CHECK(list.census().moving == (size > 5000 ? 1 : 0));
        while (list.size() < whole.size()) list.append(whole[list.size()]);
        CHECK(std::ranges::equal(list.shared(), whole));
    }
    CHECK(std::ranges::equal(level.objects.shared(), whole));
}

}  // namespace moonbeam::test
