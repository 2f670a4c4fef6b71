"use strict";
// Reads captures with JSON.parse, which shares nothing with Moonbeam or the recorders.
//
//     verify.js script FOLDER            the captures in it say exactly what the script below gave
//     verify.js busy CAPTURE             a minute of play really has contacts, rays and the rest to judge
//     verify.js findings AUDIT [KIND FRAME ID]   the audit found that and nothing else, or nothing at all
const assert = require("assert");
const fs = require("fs");

// What script.c, script.lua and script.js give their recorders.
function expectedFrames() {
  const frames = 40, movers = 30;
  // C and Lua give the last letter as one byte, which is not UTF-8.
  const oddText = 'q"b\\n\n\x01 é 🌙 ÿ';
  let seed = 1;
  function nextNumber() {
    seed = (seed * 48271) % 2147483647;
    return ((seed - 1073741824) / 1234567) * 2 ** ((seed % 160) - 90);
  }
  return Array.from({ length: frames }, (_, frame) => {
    const points = [[0, 0], [1.5, frame < 20 ? 0.25 : 0.75]];
    const keys = frame % 10 < 5 ? {} : { radius: 0.5, skin: 0.125, chain: true, one_sided: true, sensor: true,
      body: oddText, category: 4, mask: 6, group: -2, facing: [0, 1] };
    const shapes = [{ id: "floor", points, static: true }, { id: oddText, points, ...keys, teleport: frame === 37 }];
    for (let i = 0; i < movers; i++) {
      if ((frame + i) % 7 === 0) continue;
      shapes.push({ id: `mover-${i}`, points: [[0, 0]], position: [nextNumber(), nextNumber()], angle: nextNumber() });
    }
    if (frame % 3 !== 0) return { frame, shapes, contacts: [] };
    const ray = { from: [0.5, 1], to: [2, 3] };
    return {
      frame, shapes, ignored: [["floor", oddText]], note: `${oddText}\nmore`,
      contacts: [{ a: "floor", b: oddText, normal: [NaN, -Infinity], depth: Infinity }, { a: oddText, b: "floor" }],
      rays: [{ ...ray, hit: null }, { ...ray, hit: "floor", point: [-0, 0.1], mask: 5, ignore: [oddText] }],
    };
  });
}

const defaults = { radius: 0, skin: 0, chain: false, one_sided: false, static: false, sensor: false, body: null,
  category: 1, mask: 2 ** 64, group: 0, facing: null, position: [0, 0], angle: 0, teleport: false };

function readLines(path) {
  const text = new TextDecoder("utf-8", { fatal: true }).decode(fs.readFileSync(path));
  assert(text.endsWith("\n"));
  const revive = (_, value) => (["NaN", "Infinity", "-Infinity"].includes(value) ? Number(value) : value);
  return text.trimEnd().split("\n").map((line) => JSON.parse(line, revive));
}

function verifyCapture(path, expected) {
  const [header, ...lines] = readLines(path);
  assert.deepStrictEqual(header,
    { format: "moonbeam-capture", version: 1, y_up: true, radians: false, tolerance: 0.0001, margin: 0.5 });
  assert.strictEqual(lines.length, expected.length, path);
  const world = new Map();
  lines.forEach(({ removed = [], shapes = [], ...answers }, index) => {
    for (const id of removed) assert(world.delete(id), `${path} removes ${id}, which is not there`);
    for (const shape of world.values()) shape.teleport = false;
    for (const { id, ...keys } of shapes) {
      const before = world.get(id) || defaults;
      assert.notDeepStrictEqual(keys, {});
      for (const key of index > 0 ? Object.keys(keys) : []) {
        assert.notDeepStrictEqual(keys[key], before[key], `${path} repeats the ${key} of ${id}`);
      }
      world.set(id, { ...before, ...keys, id });
    }
    const { shapes: expectedShapes, ...expectedAnswers } = expected[index];
    assert.deepStrictEqual(answers, expectedAnswers);
    assert.deepStrictEqual(world, new Map(expectedShapes.map((shape) => [shape.id, { ...defaults, ...shape }])));
  });
}

const commands = {
  script(folder) {
    verifyCapture(`${folder}/stream.jsonl`, expectedFrames());
    for (const limit of [1, 7, 39, 40, 100]) {
      verifyCapture(`${folder}/last-${limit}.jsonl`, expectedFrames().slice(-limit));
    }
  },

  busy(path) {
    const frames = readLines(path).slice(1);
    const all = (key) => frames.flatMap((frame) => frame[key] || []);
    assert.strictEqual(frames.length, 3600);
    assert(all("contacts").filter((contact) => contact.normal).length > 3 * frames.length);
    assert(all("rays").some((ray) => ray.point) && all("rays").some((ray) => ray.hit === null));
    assert(all("removed").length > 0 && all("ignored").length > 0);
    for (const key of ["teleport", "sensor", "mask", "group", "body"]) {
      assert(all("shapes").some((shape) => shape[key]), `no shape has ${key}`);
    }
  },

  findings(path, kind, frame, id) {
    const { findings } = JSON.parse(fs.readFileSync(path, "utf8"));
    const found = findings.map((finding) => `${finding.kind} ${finding.frame}`);
    assert.deepStrictEqual(found, kind ? [`${kind} ${frame}`] : []);
    assert(findings.every((finding) => finding.shapes.includes(id)));
  },
};

module.exports = { expectedFrames };
if (require.main === module) commands[process.argv[2]](...process.argv.slice(3));
