"use strict";
// The clipboard.
/* global engine, withText, wake, reportTrouble, bringFiles, typing */
/* exported askForClipboard, writeClipboard, listenForPastes */

// The keys bring the text along. A menu or a button has to ask, and the browser may then ask the user.
/** @type {string | null} */
let pastedByKeys = null;

function askForClipboard() {
  const reading = pastedByKeys !== null ? Promise.resolve(pastedByKeys) : navigator.clipboard?.readText();
  (reading ?? Promise.reject(new Error("there is no clipboard without HTTPS")))
    .then(
      (text) => withText(text, (address) => engine._take_clipboard(address, true)),
      () => engine._miss_clipboard(),
    )
    .then(wake);
}

/** @param {string} text */
function writeClipboard(text) {
  // Unlike navigator.clipboard, this also works on a host without HTTPS.
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    if (event.clipboardData) event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  typing.value = " ";
  typing.select();
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  typing.value = "";
  if (isCopied) return;
  (navigator.clipboard?.writeText(text) ?? Promise.reject(new Error("there is no clipboard without HTTPS"))).catch(() =>
    reportTrouble("Nothing was copied", "The browser did not let this page write to the clipboard. Try again."),
  );
}

function listenForPastes() {
  addEventListener("pointerdown", () => (pastedByKeys = null));
  document.addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = Array.from(event.clipboardData?.files ?? [], (file) => ({ path: file.name, file }));
    if (files.length > 0) bringFiles(Promise.resolve(files), "dropped");
    pastedByKeys = text;
    withText(text, (address) => engine._take_clipboard(address, false));
  });
}
