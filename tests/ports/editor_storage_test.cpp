// What the editor's page keeps in the browser's storage, and what it does when that fails.

#include "core/io/compression/packed_bytes.hpp"
#include "core/io/compression/zip_file.hpp"
#include "core/io/json.hpp"
#include "core/io/to_data.hpp"
#include "tests/ports/editor_page.hpp"
#include "tests/released/files.hpp"
#include "tests/rigs/games.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/zips.hpp"

namespace moonbeam::test {
namespace {

void before_each_page(EditorPage& page, const std::string& script) {
    page.call("Page.enable", "");
    page.call("Page.addScriptToEvaluateOnNewDocument", R"("source": )" + json_text(to_data(script)));
}

// Pages on the disk share one storage in Chromium.
void fill_storage(EditorPage& page, const std::string& dump) {
    page.open(page.folder.write("fill.html", "<meta charset=utf-8><script>const dump = " + dump + R"(;
        const request = indexedDB.open(dump.name, dump.version);
        request.onupgradeneeded = () => {
            for (const [name, items] of Object.entries(dump.stores)) {
                const store = request.result.createObjectStore(name);
                for (const [key, item] of Object.entries(items))
                    store.put(item.base64 ? Uint8Array.from(atob(item.base64), (c) => c.charCodeAt(0)) : item, key);
            }
        };
        request.onsuccess = () => { request.result.close(); document.title = "Filled"; };
        </script>)"));
}

std::string file_in_dump(const std::string& dump, const std::string& name) {
    const Data root = parse_json(dump).value().root;
    const Data* found = &root;
    for (const std::string& key : std::vector<std::string>{"stores", "files", "/browser/" + name, "base64"})
        found = find_entry(*found->as<Data::Map>(), key);
    return from_base64(*found->as<std::string>()).value();
}

TEST_SUITE("page") {
    TEST_CASE_FIXTURE(EditorPage, "what the release stored in the browser opens whole") {
        const std::string dump = released_text("b4c7428/editor-storage.json");
        fill_storage(*this, dump);
        open(editor_page_file());
        REQUIRE(shows("Recover unsaved work?"));
        press_key("Enter", "Enter");
        REQUIRE(shows("...and then.json* - "));

        // The release did not note its downloads, so everything is offered.
        command("not downloaded yet");
        REQUIRE(shows("Not downloaded yet"));
        press_key("Enter", "Enter");
        const std::vector<ZipEntry> files = parse_zip(downloaded("Moonbeam files.zip"), {}).value();
        CHECK(files.size() == 5);
        for (const ZipEntry& file : files) CHECK(file.bytes == file_in_dump(dump, file.name));

        // The draft has a second house, and knows the file that it came from.
        press_letter('s', with_control);
        REQUIRE(shows("...and then.json - "));
        command("download the pack");
        const std::vector<ZipEntry> pack = parse_zip(downloaded("Night.zip"), {}).value();
        REQUIRE(pack.size() == 4);
        CHECK(level_in(pack.front().bytes).objects.size() == 2);

        // Saving has written the settings again.
        const std::string settings =
            evaluate("new TextDecoder().decode(engine.FS.readFile('/browser/.moonbeam/settings.json'))");
        CHECK(mentions(settings, R"("snap": false)"));
        CHECK(mentions(settings, "/browser/lone.json"));
    }

    TEST_CASE_FIXTURE(EditorPage, "without storage the page says so and downloads even a level of a pack") {
        std::string complaint = "storage is full";
        SUBCASE("blocked") {
            before_each_page(*this,
                             "indexedDB.open = () => { throw new DOMException('no', 'SecurityError'); };");
            complaint = "storage is blocked";
        }
        SUBCASE("full") {
            before_each_page(*this,
                             "IDBObjectStore.prototype.put = () => { throw new DOMException('no', "
                             "'QuotaExceededError'); };");
        }
        SUBCASE("failing only at the end of a write") {
            before_each_page(*this, "IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;");
            complaint = "storage has failed";
        }
        open(editor_page_file(), link_to_edit({}));
        if (!mentions(complaint, "blocked")) press_letter('g');
        REQUIRE(shows(complaint));
        press_key("Enter", "Enter");
        drop(foreign_zip("cp437.zip"));
        REQUIRE(shows("tür.json - "));
        place_house(*this);
        press_letter('s', with_control);
        const std::vector<ZipEntry> files = parse_zip(downloaded("tür.zip"), {}).value();
        REQUIRE(files.size() == 2);
        CHECK(level_in(files.back().bytes).objects.size() == 3);
        CHECK(warns_before_closing(*this));
    }

    TEST_CASE_FIXTURE(EditorPage, "a level from a link is saved for good and comes back at a reload") {
        before_each_page(*this, "navigator.storage.persist = async () => (window.wasAsked = true);");
        open(editor_page_file(), link_to_edit(easy_level("a", "Dawn")));
        place_house(*this);
        CHECK(evaluate("window.wasAsked === true") == "false");
        press_letter('s', with_control);
        enter("mine");
        REQUIRE(eventually([&] { return evaluate("location.hash").empty(); }));
        CHECK(evaluate("window.wasAsked") == "true");
        reload();
        CHECK(shows("mine.json - "));
    }

    TEST_CASE_FIXTURE(EditorPage, "a zip from another system opens as a whole pack") {
        open(editor_page_file());
        drop(foreign_zip("mac-nfd.zip"));
        REQUIRE(shows("r.json - "));
        command("download the pack");
        CHECK(parse_zip(downloaded("Trial.zip"), {}).value().size() == 4);
        drop(folder.write("...and then.json", level_text({})));
        CHECK(shows("...and then.json - "));
    }
}

}  // namespace
}  // namespace moonbeam::test
