"use strict";
// Makes the browser's Back button go back within the game. Each step into the game has an entry in the history.
/* exported followDepth, passOnBack */

/** @returns {number} */
function depthInHistory() {
  return history.state?.moonbeamDepth ?? 0;
}

let hasHistory = true;

/** @param {Engine} game */
function followDepth(game) {
  try {
    while (hasHistory && depthInHistory() < game._game_depth()) {
      history.pushState({ moonbeamDepth: depthInHistory() + 1 }, "");
    }
  } catch (error) {
    // A sandboxed frame may have no history of its own.
    if (!(error instanceof DOMException)) throw error;
    hasHistory = false;
  }
}

/**
 * @param {Engine} game
 * @param {() => void} redraw
 */
function passOnBack(game, redraw) {
  let before = depthInHistory();
  window.addEventListener("popstate", () => {
    const wentBack = depthInHistory() < Math.max(before, game._game_depth());
    before = depthInHistory();
    if (!wentBack) return;
    // The game's own buttons, or a reload, have left this entry behind.
    if (game._game_depth() <= before) history.back();
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    while (game._game_depth() > before) game._go_back();
    redraw();
  });
  for (const type of ["pointerup", "keyup"]) window.addEventListener(type, () => (before = depthInHistory()));
}
