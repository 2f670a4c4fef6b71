"use strict";
// The page's own instance of the program, and the turns that it gets.
/* global instanceOf */
/* exported engine, program, startEngine, withText, wake, takeTurn, reportTrouble, stopWith, hasStopped, editorCanvas */

const editorCanvas = /** @type {HTMLCanvasElement} */ (document.getElementById("editor"));

/** @type {Engine} */
let engine;
/** @type {WebAssembly.Module} */
let program;
let hasStopped = false;
let isFrameDue = false;

/** @param {Uint8Array} code */
async function startEngine(code) {
  program = await WebAssembly.compile(code);
  engine = await instanceOf(program);
}

/**
 * The text goes on the heap, since a paste can be larger than the stack.
 * @template T
 * @param {string} text
 * @param {(address: Address) => T} call
 */
function withText(text, call) {
  const address = engine.allocateUTF8(text);
  const result = call(address);
  engine._free(address);
  return result;
}

/**
 * Covers the editor for good. What it had stored stays, and is offered after a reload.
 * @param {string} text
 */
function stopWith(text) {
  if (hasStopped) return;
  hasStopped = true;
  const message = /** @type {HTMLElement} */ (document.getElementById("message"));
  message.textContent = text;
  message.hidden = false;
}

function takeTurn() {
  if (hasStopped) return;
  const width = Math.max(1, Math.round(editorCanvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(editorCanvas.clientHeight * devicePixelRatio));
  if (editorCanvas.width !== width || editorCanvas.height !== height) {
    [editorCanvas.width, editorCanvas.height] = [width, height];
    engine._redraw_editor();
  }
  try {
    if (engine._step_editor(width, height, devicePixelRatio, document.hidden)) wake();
  } catch (error) {
    stopWith(`Moonbeam has stopped (${error}). Reload the page, and it will offer the work that it had stored.`);
    throw error;
  }
}

/** Something has happened, so the editor gets a turn in the next frame. */
function wake() {
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame(() => {
    isFrameDue = false;
    takeTurn();
  });
}

/**
 * @param {string} title
 * @param {string} text
 */
function reportTrouble(title, text) {
  withText(title, (heading) => withText(text, (body) => engine._report_trouble(heading, body)));
  wake();
}
