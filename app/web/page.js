"use strict";
// Starts the game, passes events on to it, and runs its frames.
/* global createGame, canvas, keyName, isBrowsersKey, scrollingKeys, repeatingKeys, loadPictures */
/* global openRecording */
/* global noticesButton, isDialogOpen, askForText, wakeSound, canFillScreen, followDepth, passOnBack */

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
async function loadPack(game) {
  const holder = /** @type {HTMLScriptElement} */ (document.getElementById("pack"));
  /** @type {ExportedPack} */
  const pack = JSON.parse(holder.text);
  const sizes = await loadPictures(pack.pictures.map((picture) => picture.source));
  sizes.forEach(({ width, height }, number) =>
    callWithTexts(game, [pack.pictures[number].name], (name) => game._add_picture(name, width, height)),
  );
  for (const level of pack.levels) {
    const texts = [level.text, level.title, level.id, level.game, level.likeness, level.earlierGame];
    callWithTexts(game, texts, game._add_level);
  }
  openRecording(pack);
  const isTouched = matchMedia("(pointer: coarse)").matches;
  callWithTexts(game, [pack.name], (name) => game._start_game(name, isTouched, canFillScreen()));
}

/**
 * @param {Engine} game
 * @param {() => void} afterInput
 */
function passOnPointer(game, afterInput) {
  /**
   * @param {"pointerdown" | "pointermove" | "pointerup" | "pointercancel"} type
   * @param {(finger: number, x: number, y: number, event: PointerEvent) => void} handle
   */
  function on(type, handle) {
    canvas.addEventListener(type, (event) => {
      const finger = event.pointerType === "mouse" ? theMouse : event.pointerId & 0x7fffffff;
      handle(finger, event.clientX * devicePixelRatio, event.clientY * devicePixelRatio, event);
      afterInput();
    });
  }
  const theMouse = -1;
  on("pointerdown", (finger, x, y, event) => {
    if (finger === theMouse) wakeSound();
    canvas.setPointerCapture(event.pointerId);
    if (event.button === 0) game._press_pointer(finger, x, y, event.shiftKey);
  });
  on("pointermove", (finger, x, y, event) => game._move_pointer(finger, x, y, event.shiftKey));
  on("pointerup", (finger) => {
    wakeSound();
    // A frame takes the keyboard only when it is told to, since a tap's own click is held back.
    window.focus();
    game._release_pointer(finger);
  });
  on("pointercancel", (finger) => game._cancel_pointer(finger));
  // A finger that rests would bring up the browser's menu.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * @param {Engine} game
 * @param {() => void} afterInput
 */
function passOnKeys(game, afterInput) {
  window.addEventListener("keydown", (event) => {
    const name = keyName(event);
    const isForButton = event.target === noticesButton && ["ENTER", " ", "TAB"].includes(name);
    if (isDialogOpen() || isForButton || isBrowsersKey(event)) return;
    if (scrollingKeys.includes(name)) event.preventDefault();
    if (event.repeat && !repeatingKeys.includes(name) && name !== "TAB") return;
    wakeSound();
    callWithTexts(game, [name], (key) => {
      if (game._press_key(key, event.shiftKey)) event.preventDefault();
    });
    afterInput();
  });
}

/** @param {Engine} game */
async function run(game) {
  await loadPack(game);
  let changed = true;
  let isAsking = false;
  const redraw = () => {
    changed = true;
  };
  // A phone shows its keyboard, and the history takes an entry, only while an event is handled.
  const afterInput = () => {
    redraw();
    followDepth(game);
    if (isAsking || !game._longest_answer()) return;
    isAsking = true;
    const title = game.UTF8ToString(game._question_title());
    const text = game.UTF8ToString(game._question_text());
    askForText({ title, text, longest: game._longest_answer() }, (answer) => {
      callWithTexts(game, [answer ?? ""], (typed) => game._answer_question(typed, answer !== null));
      isAsking = false;
      redraw();
    });
  };
  passOnPointer(game, afterInput);
  passOnKeys(game, afterInput);
  passOnBack(game, redraw);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) game._pause_game();
    redraw();
  });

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
      noticesButton.hidden = !game._shows_title();
    }
    changed = false;
    before = now;
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
  window.solutionHash = (level, ticks) => game.UTF8ToString(game._solution_hash(level, ticks));
}

createGame()
  .then(run)
  .catch((error) => {
    console.error(error);
    document.body.textContent = "This game could not start. It needs a recent browser with WebAssembly switched on.";
  });
