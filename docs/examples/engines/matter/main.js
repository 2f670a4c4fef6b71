"use strict";
// Two real collision bugs on Matter.js, and a minute of healthy play, recorded for Moonbeam.
//
//     npm install --prefix docs/examples/engines/matter
//     node docs/examples/engines/matter/main.js seam|tunnel|healthy [FILE]
//
// It prints what happened, and a sum of the final poses that is the same with and without a FILE.

const Matter = require("matter-js");
const MoonbeamCapture = require("../../../../app/recorders/moonbeam_capture.js");

const { Bodies, Body, Composite, Constraint, Engine, Events, Query, Sleeping, Vector } = Matter;
const framesPerSecond = 60;

const [scenario, path] = process.argv.slice(2);
const engine = Engine.create();
let capture = null;
let onFrame = () => {};

function add(body) {
  Composite.add(engine.world, body);
  return body;
}

const step = () => Engine.update(engine, 1000 / framesPerSecond);

// A box slides along a level floor without friction, so nothing should slow it.
function seam() {
  const tiles = 6, tileSize = 32, frames = 70, speed = 2.2;
  for (let i = 1; i <= tiles; i++) {
    const options = { label: `tile-${i}`, isStatic: true };
    add(Bodies.rectangle((i - 0.5) * tileSize, tileSize / 2, tileSize, tileSize, options));
  }
  const slippery = { inertia: Infinity, friction: 0, frictionAir: 0 };
  const hero = add(Bodies.rectangle(16, -19, 24, 32, { label: "hero", ...slippery }));
  Body.setVelocity(hero, { x: speed, y: 0 });
  for (let frame = 0; frame < frames; frame++) {
    const before = hero.velocity.x;
    step();
    const after = hero.velocity.x;
    if (before > speed / 2 && after < speed / 2) {
      console.log(`seam on frame ${frame}: the hero's speed fell from ${before.toFixed(3)} to ${after.toFixed(3)}`);
    }
  }
}

// Matter.js looks only at where a body is after each step, and not at its way there.
function tunnel() {
  const frames = 20;
  const wall = add(Bodies.rectangle(262, 0, 4, 160, { label: "wall", isStatic: true }));
  const bullet = add(Bodies.rectangle(0, -24, 10, 4, { label: "bullet", frictionAir: 0 }));
  Body.setVelocity(bullet, { x: 25, y: 0 });
  for (let frame = 0; frame < frames; frame++) {
    const wasBefore = bullet.position.x < wall.position.x;
    step();
    if (wasBefore && bullet.position.x > wall.position.x) {
      console.log(`tunnel on frame ${frame}: the bullet is behind the wall at a speed of ${bullet.velocity.x}`);
    }
  }
}

const roomCategory = 2, ghostCategory = 4;

function buildRoom() {
  const scenery = (label, more) => ({ label, isStatic: true, collisionFilter: { category: roomCategory }, ...more });
  add(Bodies.rectangle(0, 50, 1100, 100, scenery("floor")));
  add(Bodies.rectangle(-500, -250, 100, 500, scenery("left-wall")));
  add(Bodies.rectangle(500, -250, 100, 500, scenery("right-wall")));
  add(Bodies.rectangle(-96, -160, 192, 32, scenery("ramp", { angle: 0.3 })));
  add(Bodies.circle(48, -90, 20, scenery("peg")));
  add(Bodies.rectangle(0, -32, 64, 64, { label: "gate", isStatic: true, isSensor: true }));
}

function addFilteredToys() {
  const onlyRoom = { category: ghostCategory, mask: roomCategory };
  add(Bodies.circle(100, -32, 19, { label: "ghost", collisionFilter: onlyRoom }));
  for (const x of [288, 296]) add(Bodies.rectangle(x, -32, 24, 24, { label: "twin", collisionFilter: { group: -1 } }));
  const bob = add(Bodies.polygon(380, -320, 6, 16, { label: "bob", frictionAir: 0 }));
  add(Constraint.create({ pointA: { x: 300, y: -320 }, bodyB: bob }));
}

function spawn(number) {
  const x = ((number * 37) % 90) * 3.2 - 144, y = -256, kind = number % 4;
  const options = { label: `toy-${number}`, restitution: 0.3 };
  let toy;
  if (kind === 0) toy = Bodies.circle(x, y, 14, options);
  else if (kind > 1) toy = Bodies.polygon(x, y, 3 + (number % 5), 18, options);
  else toy = Body.create({ parts: [Bodies.rectangle(x, y, 40, 20, options), Bodies.rectangle(x + 20, y, 20, 36)] });
  Body.setAngularVelocity(toy, ((number % 7) - 3) / framesPerSecond);
  return add(toy);
}

// Query.ray tells what a ray meets but not where, so this shortens the ray until it barely meets something.
function cast(from, to) {
  const halvings = 24;
  const at = (fraction) => Vector.add(from, Vector.mult(Vector.sub(to, from), fraction));
  const bodies = Query.ray(Composite.allBodies(engine.world).filter((body) => !body.isSensor), from, to)
    .map((collision) => collision.body.parent);
  if (bodies.length === 0) return null;
  let free = 0, blocked = 1;
  for (let i = 0; i < halvings; i++) {
    const middle = (free + blocked) / 2;
    if (Query.ray(bodies, from, at(middle)).length > 0) blocked = middle;
    else free = middle;
  }
  return { part: Query.ray(bodies, from, at(blocked))[0].body, point: at(blocked) };
}

// A room in which things fall, roll, stack, sleep, swing, come and go.
function healthy() {
  const framesPerSpawn = 45, mostSpawned = 14;
  let rayHits = 0, sensorEntries = 0, sleepingFrames = 0;
  engine.enableSleeping = true;
  buildRoom();
  addFilteredToys();
  const crates = [0, 1, 2, 3].map((i) => add(Bodies.rectangle(384, -18 - 34 * i, 32, 32, { label: "crate" })));
  const traveller = add(Bodies.circle(-160, -224, 14, { label: "traveller" }));
  Events.on(engine, "collisionStart", ({ pairs }) => (sensorEntries += pairs.filter((pair) => pair.isSensor).length));
  onFrame = (idOf) => {
    const from = { x: 0, y: -352 }, to = Vector.add(from, Vector.rotate({ x: 480, y: 0 }, capture.frame / 50));
    const hit = cast(from, to);
    if (hit) rayHits++;
    capture.ray(hit ? { from, to, hit: idOf(hit.part), point: hit.point } : { from, to });
  };

  const spawned = [];
  for (let frame = 0; frame < 60 * framesPerSecond; frame++) {
    if (frame % framesPerSpawn === 0) {
      if (spawned.length === mostSpawned) Composite.remove(engine.world, spawned.shift());
      // Matter.js would leave asleep in the air what lay on the removed toy.
      for (const toy of spawned) Sleeping.set(toy, false);
      spawned.push(spawn(frame / framesPerSpawn));
    }
    if (frame % (5 * framesPerSecond) === 0) {
      Sleeping.set(traveller, false);
      Body.setPosition(traveller, { x: -176, y: -224 });
      Body.setVelocity(traveller, { x: 0, y: 0 });
      if (capture) capture.teleported(traveller);
    }
    step();
    if (crates.every((crate) => crate.isSleeping)) sleepingFrames++;
  }
  console.log(`healthy: ${rayHits} ray hits, ${sensorEntries} sensor entries, ${sleepingFrames} frames of sleep`);
}

const play = new Map(Object.entries({ seam, tunnel, healthy })).get(scenario);
if (!play) {
  console.error("usage: node main.js seam|tunnel|healthy [FILE]");
  process.exit(2);
}
if (path) {
  capture = MoonbeamCapture.stream(path, MoonbeamCapture.matterOptions());
  capture.watchMatter(Matter, engine, (idOf) => onFrame(idOf));
}
play();
const sum = Composite.allBodies(engine.world)
  .reduce((total, { position, angle }) => total + position.x + position.y + angle, 0);
console.log(`sum of the final poses: ${sum}`);
if (capture && !capture.close()) {
  console.error(capture.error);
  process.exit(1);
}
