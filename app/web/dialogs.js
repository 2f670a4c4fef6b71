"use strict";
// What the browser does better than a canvas: typing, selecting text, and scrolling through the licences.
/* exported isDialogOpen, askForText, offerToCopy, noticesButton */

/** @param {string} id */
function dialogNamed(id) {
  return /** @type {HTMLDialogElement} */ (document.getElementById(id));
}

const noticesButton = /** @type {HTMLElement} */ (document.getElementById("show-notices"));
noticesButton.addEventListener("click", () => dialogNamed("notices").showModal());
// Enter and Space are the game's again.
dialogNamed("notices").addEventListener("close", () => noticesButton.blur());

function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

// A tap ends with a click, which would land on whatever the tap has just put under the finger.
/** @type {HTMLElement} */ (document.querySelector("canvas"))
  .addEventListener("touchend", (tap) => tap.preventDefault());

// A sandboxed frame may refuse to submit a form, so the buttons close their dialogs themselves.
document.querySelectorAll("dialog button").forEach((button) =>
  button.addEventListener("click", (event) => {
    event.preventDefault();
    const dialog = button.closest("dialog");
    if (dialog) dialog.close(/** @type {HTMLButtonElement} */ (button).value);
  })
);

/**
 * @param {{ title: string, text: string, longest: number }} question
 * @param {(answer: string | null) => void} answered With null if the player has cancelled.
 */
function askForText({ title, text, longest }, answered) {
  const dialog = dialogNamed("question");
  const field = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  /** @type {HTMLElement} */ (dialog.querySelector("span")).textContent = title;
  Object.assign(field, { value: text, maxLength: longest });
  dialog.returnValue = "";
  dialog.addEventListener("close", () => answered(dialog.returnValue ? field.value : null), { once: true });
  dialog.showModal();
  field.select();
}

/** @param {string} text */
function offerToCopy(text) {
  const dialog = dialogNamed("copy");
  const field = /** @type {HTMLTextAreaElement} */ (dialog.querySelector("textarea"));
  field.value = text;
  dialog.showModal();
  field.select();
}
