"use strict";
// Starts the game, passes events on to it, and runs its frames.
/* global createGame, canvas, keyName, isBrowsersKey, scrollingKeys */
/* exported downloadReplay */

const notices = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
const noticesButton = /** @type {HTMLElement} */ (document.getElementById("show-notices"));

/** @param {string} text */
function downloadReplay(text) {
  const millisecondsToDownload = 60000;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = "replay.json";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), millisecondsToDownload);
}

/**
 * The texts go on the heap, since a level can be larger than the stack.
 * @param {Engine} game
 * @param {string[]} texts
 * @param {(...addresses: Address[]) => void} call
 */
function callWithTexts(game, texts, call) {
  const addresses = texts.map((text) => game.allocateUTF8(text));
  call(...addresses);
  for (const address of addresses) game._free(address);
}

/** @param {Engine} game */
function loadPack(game) {
  const holder = /** @type {HTMLScriptElement} */ (document.getElementById("pack"));
  /** @type {ExportedPack} */
  const pack = JSON.parse(holder.text);
  for (const level of pack.levels) {
    const texts = [level.text, level.title, level.id, level.game, level.likeness, level.earlierGame];
    callWithTexts(game, texts, game._add_level);
  }
  callWithTexts(game, [pack.name], game._start_game);
}

/**
 * @param {Engine} game
 * @param {() => void} redraw
 */
function passOnPointer(game, redraw) {
  /**
   * @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel"} type
   * @param {(x: number, y: number, event: PointerEvent) => void} handle
   */
  function on(type, handle) {
    canvas.addEventListener(type, (event) => {
      if (!event.isPrimary) return;
      handle(event.clientX * devicePixelRatio, event.clientY * devicePixelRatio, event);
      redraw();
    });
  }
  on("pointerdown", (x, y, event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.button === 0) game._press_pointer(x, y, event.shiftKey);
  });
  on("pointermove", (x, y, event) => game._move_pointer(x, y, event.shiftKey));
  on("pointerup", () => game._release_pointer());
  on("pointercancel", () => game._release_pointer());
}

/**
 * @param {Engine} game
 * @param {() => void} redraw
 */
function passOnKeys(game, redraw) {
  window.addEventListener("keydown", (event) => {
    const name = keyName(event);
    const pressesButton = event.target === noticesButton && (name === "ENTER" || name === " ");
    if (notices.open || pressesButton || isBrowsersKey(event)) return;
    if (scrollingKeys.includes(name)) event.preventDefault();
    callWithTexts(game, [name], (key) => game._press_key(key, event.shiftKey));
    redraw();
  });
}

/** @param {Engine} game */
function run(game) {
  loadPack(game);
  let changed = true;
  const redraw = () => {
    changed = true;
  };
  passOnPointer(game, redraw);
  passOnKeys(game, redraw);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) game._pause_game();
    redraw();
  });
  noticesButton.addEventListener("click", () => notices.showModal());
  // Enter and Space are the game's again.
  notices.addEventListener("close", () => noticesButton.blur());

  /** @type {number | null} */
  let before = null;
  /** @param {number} now In milliseconds. */
  function frame(now) {
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (before === null || width !== canvas.width || height !== canvas.height) {
      Object.assign(canvas, { width, height });
      game._resize_game(width, height, devicePixelRatio);
      redraw();
    }
    if (game._advance_game(before === null ? 0 : (now - before) / 1000) || changed) {
      game._draw_game();
      document.title = game.UTF8ToString(game._game_title());
      // In play, the game has its own buttons in that corner.
      noticesButton.hidden = Boolean(game._is_playing());
    }
    changed = false;
    before = now;
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
  window.solutionHash = (level, ticks) => game.UTF8ToString(game._solution_hash(level, ticks));
}

createGame().then(run, (error) => {
  document.body.textContent = "This game needs WebAssembly. " + error;
});
