"use strict";
// Passes the pointer and the keyboard on to the editor.
/* global engine, editorCanvas, withText, wake, keyName */
/* exported listenForInput, typing */

const typing = /** @type {HTMLTextAreaElement} */ (document.getElementById("typing"));
const isMac = /^(Mac|iP)/.test(navigator.platform);

// The editor names a key by what it types without Shift.
const shiftedSymbols = '~_+{}|:"<>?';
const plainSymbols = "`-=[]\\;',./";
const symbolPlaces =
  "Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash".split(" ");

let lastModifiers = "";
let buttonsDown = 0;

/**
 * Ctrl, Shift and Alt.
 * @param {KeyboardEvent | MouseEvent} event
 * @returns {[boolean, boolean, boolean]}
 */
function modifiersOf(event) {
  // Windows reports AltGr as Ctrl and Alt.
  if (!isMac && event.getModifierState("AltGraph")) return [false, event.shiftKey, false];
  return [event.ctrlKey || (isMac && event.metaKey), event.shiftKey, event.altKey];
}

/**
 * True if the editor has taken the key.
 * @param {string} name
 * @param {"down" | "repeat" | "up"} change
 * @param {[boolean, boolean, boolean]} modifiers
 */
function sendKey(name, change, modifiers) {
  lastModifiers = modifiers.join();
  wake();
  return withText(name, (text) => engine._change_key(text, change !== "up", change === "repeat", ...modifiers)) === 1;
}

/**
 * They may have changed while another window had the keyboard, and a pinch comes as Ctrl with the wheel.
 * @param {MouseEvent} event
 */
function followModifiers(event) {
  if (modifiersOf(event).join() !== lastModifiers) sendKey("", "up", modifiersOf(event));
}

/** @param {KeyboardEvent} event */
function editorsKeyName(event) {
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  // On a Mac, Option makes another character of each letter. A French keyboard has its digits on Shift.
  if (place && isMac && event.altKey) return place;
  if (place && event.code.startsWith("Digit") && !"+-".includes(event.key)) return place;
  const symbol = symbolPlaces.indexOf(event.code);
  const isShifted = event.shiftKey && event.key === shiftedSymbols[symbol];
  const isOtherScript = symbol >= 0 && /^[^\p{ASCII}\p{Script=Latin}]$/u.test(event.key);
  return isShifted || isOtherScript ? plainSymbols[symbol] : keyName(event);
}

/** @param {string} text */
function typeText(text) {
  for (const character of text) engine._type_character(character.codePointAt(0) ?? 0);
  wake();
}

function listenForKeys() {
  typing.addEventListener("keydown", (event) => {
    const belongsToInputMethod = event.isComposing || (event.key === "Process" && !typing.readOnly);
    if (belongsToInputMethod || (event.metaKey && !isMac)) return;
    const [ctrl, shift, alt] = modifiersOf(event);
    const name = editorsKeyName(event);
    const isTaken = sendKey(name, event.repeat ? "repeat" : "down", [ctrl, shift, alt]);
    const types = [...event.key].length === 1 && !ctrl && (!alt || (isMac && !isTaken));
    if (types) typeText(event.key);
    // The browser hands over the clipboard only if it gets to paste.
    if ((isTaken || types) && !(ctrl && name === "V")) event.preventDefault();
  });
  typing.addEventListener("keyup", (event) => {
    sendKey(editorsKeyName(event), "up", modifiersOf(event));
    // Alt is held during drags, and letting it go would give the keyboard to the browser's menu.
    if (event.key === "Alt") event.preventDefault();
  });
  // What an input method or a dead key has composed.
  const takeTyped = () => {
    typeText(typing.value);
    typing.value = "";
  };
  typing.addEventListener("compositionend", takeTyped);
  typing.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || takeTyped());
  addEventListener("blur", () => sendKey(" ", "up", [false, false, false]));
  addEventListener("focus", () => typing.focus());
}

/** @param {PointerEvent} event */
function followPointer(event) {
  if (!event.isPrimary) return;
  followModifiers(event);
  engine._move_pointer(event.clientX * devicePixelRatio, event.clientY * devicePixelRatio);
  // A second button comes as a move. The bits are left, right and middle, as the editor counts them.
  for (const button of [0, 1, 2]) {
    const bit = 1 << button;
    if ((event.buttons ^ buttonsDown) & bit)
      engine._change_button(button, (event.buttons & bit) !== 0, ...modifiersOf(event));
  }
  buttonsDown = event.buttons;
  wake();
}

function listenForPointer() {
  editorCanvas.addEventListener("pointerdown", (event) => editorCanvas.setPointerCapture(event.pointerId));
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]))
    editorCanvas.addEventListener(type, followPointer);
  editorCanvas.addEventListener("pointerleave", () => {
    if (buttonsDown === 0) engine._lose_pointer();
    wake();
  });
  // A press would take the keyboard from the field, and the middle button would scroll or paste.
  editorCanvas.onmousedown = editorCanvas.onmouseup = editorCanvas.oncontextmenu = (event) => {
    event.preventDefault();
    typing.focus();
  };
  editorCanvas.addEventListener(
    "wheel",
    (event) => {
      const pixelsPerNotch = 100;
      const linesPerNotch = 3;
      const notch = [pixelsPerNotch, linesPerNotch, 1][event.deltaMode];
      event.preventDefault();
      followModifiers(event);
      engine._scroll_by(-event.deltaX / notch, -event.deltaY / notch);
      wake();
    },
    { passive: false },
  );
}

function listenForInput() {
  listenForKeys();
  listenForPointer();
  typing.focus();
}
