"use strict";
// Paints the game's display list on a canvas, passes events on, and keeps the progress in the browser.

const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const pack = JSON.parse(document.getElementById("pack").textContent);
const progressKey = "moonbeam progress: " + pack.name;
const progressFile = "/data/progress.json";

// These two follow `Primitive` and `glow_falloff` in core/draw/display_list.hpp.
const primitives = ["line", "outline", "convex", "polygon", "disc", "glow", "gradient", "text", "clip"];
const glowFalloff = [1, 0.5, 0.2, 0.05, 0];

function paint(primitive, colors, size, points, text) {
  const color = (first, opacity = 1) =>
    `rgba(${colors[first]},${colors[first + 1]},${colors[first + 2]},${(colors[first + 3] / 255) * opacity})`;
  const [x, y, right, bottom] = points;
  const name = primitives[primitive];
  pen.fillStyle = pen.strokeStyle = color(0);
  pen.beginPath();
  if (name === "text") {
    pen.font = `${size * 0.826}px Inter, system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.fillText(text, x, y + size * 0.3);
  } else if (name === "clip") {
    if (points.length === 0) return pen.restore();
    pen.save();
    pen.rect(x, y, right - x, bottom - y);
    pen.clip();
  } else if (name === "gradient") {
    const fade = (pen.fillStyle = pen.createLinearGradient(0, y, 0, bottom));
    fade.addColorStop(0, color(0));
    fade.addColorStop(1, color(4));
    pen.fillRect(x, y, right - x, bottom - y);
  } else if (name === "disc" || name === "glow") {
    if (name === "glow") {
      const fade = (pen.fillStyle = pen.createRadialGradient(x, y, 0, x, y, size));
      glowFalloff.forEach((opacity, i) => fade.addColorStop(i / (glowFalloff.length - 1), color(0, opacity)));
    }
    pen.arc(x, y, size, 0, 2 * Math.PI);
    pen.fill();
  } else {
    for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
    if (name === "outline") pen.closePath();
    pen.lineWidth = size;
    name === "line" || name === "outline" ? pen.stroke() : pen.fill("evenodd");
  }
}

function downloadReplay(text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = "replay.json";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// A private window may refuse storage; the game then just forgets.
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    console.warn("The progress is not kept.", error);
  }
}

function run(game) {
  // On the heap, since a level can be larger than the stack.
  function callWithText(call, text, ...more) {
    const bytes = game.allocateUTF8(text);
    call(bytes, ...more);
    game._free(bytes);
  }

  game.FS.mkdir("/data");
  withStorage((storage) => storage.getItem(progressKey) && game.FS.writeFile(progressFile, storage.getItem(progressKey)));
  for (const level of pack.levels) callWithText(game._add_level, level);
  callWithText(game._start_game, pack.name);

  let changed = true;
  function on(target, type, handle) {
    target.addEventListener(type, (event) => {
      if (event.isPrimary === false) return;
      handle(event);
      changed = true;
    });
  }
  const place = (event) => [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio, event.shiftKey];
  on(canvas, "pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.button === 0) game._press_pointer(...place(event));
  });
  on(canvas, "pointermove", (event) => game._move_pointer(...place(event)));
  for (const type of ["pointerup", "pointercancel"]) on(canvas, type, () => game._release_pointer());
  on(window, "keydown", (event) => {
    const key = event.key.toUpperCase();
    const isBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "Z");
    if (!isBrowsers) callWithText(game._press_key, key, event.shiftKey);
  });
  on(document, "visibilitychange", () => document.hidden && game._pause_game());

  let before = null;
  function frame(now) {
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (before === null || width !== canvas.width || height !== canvas.height) {
      Object.assign(canvas, { width, height });
      game._resize_game(width, height, devicePixelRatio);
      changed = true;
    }
    if (game._advance_game((now - (before ?? now)) / 1000) || changed) {
      game._draw_game();
      const title = game.UTF8ToString(game._game_title());
      // A win changes the title, and only a win changes the progress.
      if (title !== document.title && game.FS.analyzePath(progressFile).exists) {
        withStorage((storage) => storage.setItem(progressKey, game.FS.readFile(progressFile, { encoding: "utf8" })));
      }
      document.title = title;
    }
    changed = false;
    before = now;
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
  window.solutionHash = (level, ticks) => game.UTF8ToString(game._solution_hash(level, ticks));
}

createGame().then(run, (error) => (document.body.textContent = "This game needs WebAssembly. " + error));
