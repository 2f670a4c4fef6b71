"use strict";
// Unpacks the program, starts the editor, and looks after it while the page lives.
/* global engine, startEngine, editorCanvas, withText, wake, takeTurn, reportTrouble, stopWith, hasStopped, typing */
/* global openStorage, storeChanges, loadChanges, hasUnstoredFiles, writeFile */
/* global listenForInput, listenForDrops, listenForPastes, linkToFollow, DecompressionStream */
/* exported showState, showLicences */

// As in core/system/browser/user_folders.cpp.
const programFolder = "/program";
const millisecondsBetweenRests = 250;
const millisecondsBetweenLooks = 1000;

/**
 * @param {string} title
 * @param {string} cursor
 * @param {boolean} takesText
 */
function showState(title, cursor, takesText) {
  if (document.title !== title) document.title = title;
  editorCanvas.style.cursor = cursor;
  // Outside a field, an input method would swallow the keys of the tools.
  typing.readOnly = !takesText;
}

function showLicences() {
  /** @type {HTMLDialogElement} */ (document.getElementById("notices")).showModal();
}

/**
 * ImGui asks for this state in every frame, only to put it back afterwards, and the browser answers each question
 * by waiting until the last frame has been drawn. Nothing else draws here, so WebGL's first values serve.
 */
function answerWithoutWaiting() {
  const gl = /** @type {WebGL2RenderingContext} */ (editorCanvas.getContext("webgl2"));
  /** @type {Record<number, number | Int32Array>} */
  const answers = {
    [gl.SCISSOR_BOX]: new Int32Array(4),
    [gl.BLEND_SRC_RGB]: gl.ONE,
    [gl.BLEND_SRC_ALPHA]: gl.ONE,
    [gl.BLEND_DST_RGB]: gl.ZERO,
    [gl.BLEND_DST_ALPHA]: gl.ZERO,
    [gl.BLEND_EQUATION_RGB]: gl.FUNC_ADD,
    [gl.BLEND_EQUATION_ALPHA]: gl.FUNC_ADD,
  };
  const ask = gl.getParameter.bind(gl);
  gl.getParameter = (name) => answers[name] ?? ask(name);
}

/** @param {HTMLScriptElement} holder */
async function unpack(holder) {
  const text = atob(holder.text);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) packed[i] = text.charCodeAt(i);
  holder.remove();
  const stream = /** @type {ReadableStream} */ (new Response(packed).body).pipeThrough(new DecompressionStream("gzip"));
  return { name: holder.dataset.file, bytes: new Uint8Array(await new Response(stream).arrayBuffer()) };
}

/** True if closing the page now would lose something, or leave it only as a draft. */
function storeNow() {
  const hasUnsavedLevels = !hasStopped && engine._store_everything() === 1;
  storeChanges();
  return hasUnsavedLevels || hasUnstoredFiles();
}

function lookAfterEditor() {
  // A hidden page gets no frames, and a resting one asks for none.
  setInterval(() => {
    if (document.hidden) takeTurn();
    else wake();
    storeChanges();
  }, millisecondsBetweenRests);
  setInterval(() => document.hidden || loadChanges().catch(console.warn), millisecondsBetweenLooks);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) storeNow();
    else loadChanges().catch(console.warn);
  });
  addEventListener("beforeunload", (event) => storeNow() && event.preventDefault());
  addEventListener("resize", wake);
  addEventListener("hashchange", () => {
    withText(linkToFollow(), engine._take_link);
    wake();
  });
  editorCanvas.addEventListener("webglcontextlost", () => {
    storeNow();
    stopWith("The browser has taken the graphics away. Reload the page, and Moonbeam will offer your unsaved work.");
  });
}

async function start() {
  const holders = /** @type {NodeListOf<HTMLScriptElement>} */ (document.querySelectorAll("script[data-file]"));
  // The first is the program, which is compiled while the rest are unpacked.
  const [code, ...files] = Array.from(holders, unpack);
  await startEngine((await code).bytes);
  for (const { name, bytes } of await Promise.all(files)) writeFile(`${programFolder}/${name}`, bytes);
  const storageFault = await openStorage();
  if (!withText(linkToFollow(), engine._start_editor)) throw new Error("the browser gives this page no WebGL 2");
  answerWithoutWaiting();
  // Whoever has come to play has nothing to store.
  if (storageFault && !linkToFollow().startsWith("#play")) {
    reportTrouble(
      "The browser's storage is blocked",
      "Nothing will be left after a reload or a crash. Each level that you save is downloaded, so save often. " +
        `To use the storage, allow site data for this page.\n\nThe cause: ${storageFault}`,
    );
  }
  /** @type {HTMLElement} */ (document.getElementById("message")).hidden = true;
  listenForInput();
  listenForDrops();
  listenForPastes();
  lookAfterEditor();
  takeTurn();
}

start().catch((error) => stopWith(`Moonbeam cannot start: ${error instanceof Error ? error.message : error}.`));
