"use strict";
// Files on their way in, by the browser's dialog or by a drop, and on their way out as downloads.
/* global engine, withText, wake, reportTrouble, writeFile, canvas, saveBlob */
/* exported pickFiles, bringFiles, downloadBytes, downloadFile, listenForDrops, startPicture, pictureAsBase64 */

// A page holds all of its files in memory.
const mostBroughtFiles = 10000;
const mostBroughtMebibytes = 1024;

let arrivals = 0;

/**
 * A whole history in .git is no part of a game, and would count against the limits. As in core/system/file_names.hpp.
 * @param {string} name
 */
function isHiddenFolder(name) {
  return name.startsWith(".") && !name.startsWith("..");
}

/**
 * @param {Promise<BroughtFile[]>} listing
 * @param {"picked" | "dropped"} way
 */
async function bringFiles(listing, way) {
  const doorstep = `/tmp/arrival-${++arrivals}`;
  try {
    const files = (await listing).filter(({ path }) => !path.split("/").slice(0, -1).some(isHiddenFolder));
    const mebibytes = files.reduce((sum, { file }) => sum + file.size, 0) / 2 ** 20;
    if (files.length > mostBroughtFiles || mebibytes > mostBroughtMebibytes)
      throw new RangeError(`a page takes up to ${mostBroughtFiles} files and ${mostBroughtMebibytes} MiB at a time`);
    engine.FS.mkdirTree(doorstep);
    for (const { path, file } of files) writeFile(`${doorstep}/${path}`, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    reportTrouble("The files cannot be opened", `The cause: ${error instanceof Error ? error.message : error}`);
    return;
  }
  withText(doorstep, (path) => engine._take_files(path, way === "picked"));
  wake();
}

/**
 * @param {boolean} takesFolder
 * @param {string} endings With commas between. Empty for any file.
 */
function pickFiles(takesFolder, endings) {
  const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
  picker.webkitdirectory = Boolean(takesFolder);
  picker.accept = endings;
  picker.value = "";
  picker.onchange = () => {
    const files = Array.from(picker.files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file }));
    bringFiles(Promise.resolve(files), "picked");
  };
  picker.click();
}

/**
 * @param {FileSystemEntry} entry
 * @param {BroughtFile[]} files
 */
async function addFilesOf(entry, files) {
  if ((entry.isDirectory && isHiddenFolder(entry.name)) || files.length > mostBroughtFiles) return;
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    files.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  // A folder gives its entries a hundred at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return;
    for (const inner of some) await addFilesOf(inner, files);
  }
}

/** @param {DataTransfer} dropped */
async function filesOf(dropped) {
  // They can be asked for only while the event lasts.
  const items = Array.from(dropped.items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {BroughtFile[]} */
  const files = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) {
      await addFilesOf(entry, files).catch(() => {
        throw new Error(`the browser would not read the dropped folder ${entry.name}. Use File > Open a folder.`);
      });
    } else if (file) {
      files.push({ path: file.name, file });
    }
  }
  return files;
}

function listenForDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.types.includes("Files")) bringFiles(filesOf(event.dataTransfer), "dropped");
  });
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function downloadBytes(name, bytes) {
  saveBlob(name, new Blob([bytes], { type: "application/octet-stream" }));
}

/** @param {string} path */
function downloadFile(path) {
  downloadBytes(path.slice(path.lastIndexOf("/") + 1), engine.FS.readFile(path));
}

/**
 * Clears the canvas that paint.js paints on.
 * @param {number} width
 * @param {number} height
 */
function startPicture(width, height) {
  [canvas.width, canvas.height] = [width, height];
}

function pictureAsBase64() {
  return canvas.toDataURL("image/png").split(",")[1];
}
