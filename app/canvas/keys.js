"use strict";
// Which key the player means, on any keyboard layout.
/* exported keyName, isBrowsersKey, scrollingKeys, repeatingKeys */

// Left to the browser, these would scroll a page that has the game in a frame.
const scrollingKeys = ["ARROWLEFT", "ARROWRIGHT", "ARROWUP", "ARROWDOWN", " ", "PAGEUP", "PAGEDOWN", "HOME", "END"];
// Any other key acts once, however long it is held.
const repeatingKeys = ["ARROWLEFT", "ARROWRIGHT", "ARROWUP", "ARROWDOWN", "Q", "E", "Z", "Y"];

/**
 * The key as the system maps it, in capitals. A layout of another script, such as Russian, has no Z to press,
 * and an input method hides the letter; there the place of the key counts.
 * @param {KeyboardEvent} event
 */
function keyName(event) {
  const isOtherScript = /^[^\p{ASCII}\p{Script=Latin}]+$/u.test(event.key);
  const place = /^Key([A-Z])$/.exec(event.code);
  if (place && (isOtherScript || event.key === "Process")) return place[1];
  return event.key.toUpperCase();
}

/**
 * Shortcuts stay the browser's, except for undo and redo.
 * @param {KeyboardEvent} event
 */
function isBrowsersKey(event) {
  return event.altKey || ((event.ctrlKey || event.metaKey) && !["Z", "Y"].includes(keyName(event)));
}
