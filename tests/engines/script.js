"use strict";
// Plays the script that verify.js describes into the current folder, and then provokes each failure.
const assert = require("assert");
const fs = require("fs");
const vm = require("vm");

const recorderPath = require.resolve("../../app/recorders/moonbeam_capture.js");
const MoonbeamCapture = require(recorderPath);
const { expectedFrames } = require("./verify.js");

function play(capture) {
  for (const { shapes, contacts, ignored, rays, note } of expectedFrames()) {
    for (const shape of shapes) capture.shape(shape);
    for (const { a, b, normal, depth } of contacts) capture.contact(a, b, normal, depth);
    for (const [a, b] of ignored || []) capture.ignore(a, b);
    for (const ray of rays || []) capture.ray(ray);
    for (const line of note ? note.split("\n") : []) capture.note(line);
    capture.endFrame();
  }
  return capture;
}

assert.strictEqual((0.5).toLocaleString(), "0,5");
const options = { y_up: true, margin: 0.5 };
const streamed = play(MoonbeamCapture.stream("stream.jsonl", options));
const sizeWhileOpen = fs.statSync("stream.jsonl").size;
assert(streamed.close());
assert.strictEqual(fs.statSync("stream.jsonl").size, sizeWhileOpen);

for (const limit of [1, 39, 40, 100]) {
  const capture = play(MoonbeamCapture.keepLast(limit, options));
  assert(!capture.save("no-folder/last.jsonl") && capture.error);
  assert(!capture.save("/dev/full") && capture.error);
  assert(capture.save(`last-${limit}.jsonl`));
}

// As a <script>, there is no `module`, and saving clicks a link. This page stands in for a browser's.
const link = { click: () => fs.writeFileSync(link.download, link.href) };
const page = vm.createContext({
  document: { createElement: () => link },
  Blob: Array,
  URL: { createObjectURL: ([[text]]) => text },
  setTimeout: () => {},
});
vm.runInContext(fs.readFileSync(recorderPath, "utf8"), page);
const inPage = vm.runInContext("MoonbeamCapture", page);
assert(play(inPage.keepLast(7, options)).save("last-7.jsonl"));

const failures = [MoonbeamCapture.stream("no-folder/a.jsonl"), MoonbeamCapture.stream("/dev/full"),
  MoonbeamCapture.keepLast(0), inPage.stream("a.jsonl")];
for (const failed of failures) assert(play(failed).error && !failed.close());
const twice = MoonbeamCapture.keepLast(1);
for (let i = 0; i < 2; i++) twice.shape({ id: "twice", points: [[0, 0]] });
assert(!twice.endFrame() && twice.error);

// A slip of the game's ends the recording, and is not thrown.
const slips = [
  (capture) => capture.shape(),
  (capture) => capture.shape({ id: "a", points: [0, 0, 1, 1] }),
  (capture) => capture.contact("a", "b", 1),
  (capture) => capture.ray({ from: [0, 0] }),
  (capture) => capture.teleported(),
  (capture) => {
    const collisions = [];
    const matter = { Detector: { collisions: () => collisions } };
    const engine = { detector: { bodies: [{}] } };
    capture.watchMatter(matter, engine);
    assert.strictEqual(matter.Detector.collisions(engine.detector), collisions);
  },
];
for (const slip of slips) {
  const capture = MoonbeamCapture.keepLast(1);
  slip(capture);
  assert(!capture.endFrame() && capture.error);
}
