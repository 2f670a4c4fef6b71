"use strict";
// Keeps the editor's folder, which is in memory, in step with the browser's storage. Each file is stored by itself
// under a new stamp, so a tab writes only what it has changed, and takes in what other tabs have.
/* global engine, reportTrouble, wake, hasStopped */
/* exported openStorage, storeChanges, storeAndTell, storageWorks, loadChanges, hasUnstoredFiles */
/* exported lockFolder, unlockFolder, writeFile */

// As in core/system/browser/user_folders.cpp.
const keptFolder = "/browser";
const editorsOwnFolder = `${keptFolder}/.moonbeam/`;
// As in editor/level/files/browser_files.cpp.
const downloadLog = `${editorsOwnFolder}downloads.json`;
// A long capture would crowd out the designer's own work, and it is on the disk anyway.
const largestKeptCapture = 8 << 20;
const millisecondsBeforeRetry = 10000;

/** @type {IDBDatabase | null} */
let database = null;
/**
 * Each file as this tab last stored or loaded it: the storage's stamp, and how it looked in memory.
 * @type {Map<string, {stamp: string, look: string}>}
 */
const inStep = new Map();
/**
 * The files that the storage has refused, and when to try them again.
 * @type {Map<string, {look: string, retryAt: number}>}
 */
const refused = new Map();
/** @type {Map<IDBTransaction, string>} */
const writesUnderWay = new Map();
let writesBegun = 0;
let hasAskedToPersist = false;
let looksLastTold = "";

/** @type {Set<string>} */
const lockedElsewhere = new Set();
/** @type {Map<string, () => void>} */
const unlockers = new Map();

/**
 * Without Web Locks, as on a host without HTTPS, a new tab takes every draft for abandoned. That harms nobody,
 * because the draft's own tab stores it again if it is discarded.
 * @param {string} folder
 */
function lockFolder(folder) {
  if (lockedElsewhere.has(folder) || unlockers.has(folder)) return false;
  /** @type {Promise<void>} */
  const unlocked = new Promise((resolve) => unlockers.set(folder, resolve));
  if (navigator.locks) navigator.locks.request(folder, () => unlocked).catch(console.warn);
  return true;
}

/** @param {string} folder */
function unlockFolder(folder) {
  const unlock = unlockers.get(folder);
  if (unlock) unlock();
  unlockers.delete(folder);
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function writeFile(path, bytes) {
  engine.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  engine.FS.writeFile(path, bytes, { canOwn: true });
}

/**
 * Saving puts a new file in the old one's place, so its number changes even if its size and time do not.
 * @param {string} path
 */
function lookOf(path) {
  const { ino, size, mtime } = engine.FS.stat(path);
  return `${ino} ${size} ${mtime.getTime()}`;
}

/**
 * @param {string} folder
 * @param {Map<string, string>} looks
 */
function looksUnder(folder, looks = new Map()) {
  for (const name of engine.FS.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    const { mode, size } = engine.FS.stat(path);
    if (engine.FS.isDir(mode)) looksUnder(path, looks);
    else if (!name.endsWith(".jsonl") || size <= largestKeptCapture) looks.set(path, lookOf(path));
  }
  return looks;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} path */
function isUsersFile(path) {
  return !path.startsWith(editorsOwnFolder);
}

/** A browser that agrees will not clear the storage to make room. Firefox asks the user, so this waits for a file. */
function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  if (navigator.storage) navigator.storage.persist().catch(console.warn);
}

/**
 * @param {string} path
 * @param {string} look
 * @param {unknown} error
 */
function noteRefusal(path, look, error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  if (refused.size === 0) {
    reportTrouble(
      isFull ? "The browser's storage is full" : "The browser's storage has failed",
      `${isUsersFile(path) ? path : "A draft or a setting"} could not be kept, so it would be gone after a reload. ` +
        "Each level that you save is now downloaded. " +
        (isFull ? "File > Files in this browser lets you delete what you no longer need." : `The cause: ${error}`),
    );
  }
  refused.set(path, { look, retryAt: performance.now() + millisecondsBeforeRetry });
}

/**
 * One transaction a file, so that a large one that does not fit takes no draft with it.
 * @param {IDBDatabase} open
 * @param {string} path
 * @param {string} look Empty if the file is gone.
 */
function storeFile(open, path, look) {
  const stamp = crypto.getRandomValues(new Uint32Array(2)).join();
  const before = inStep.get(path);
  /** @param {unknown} error */
  const fail = (error) => {
    inStep.set(path, { stamp: before?.stamp ?? "", look: "refused" });
    noteRefusal(path, look, error);
  };
  if (isUsersFile(path)) askToPersist();
  if (look) inStep.set(path, { stamp, look });
  else inStep.delete(path);
  try {
    const transaction = open.transaction(["files", "stamps"], "readwrite");
    const [files, stamps] = [transaction.objectStore("files"), transaction.objectStore("stamps")];
    if (look) {
      files.put(engine.FS.readFile(path), path);
      stamps.put(stamp, path);
    } else {
      files.delete(path);
      stamps.delete(path);
    }
    transaction.oncomplete = () => {
      writesUnderWay.delete(transaction);
      refused.delete(path);
    };
    transaction.onabort = () => {
      writesUnderWay.delete(transaction);
      fail(transaction.error);
    };
    writesUnderWay.set(transaction, path);
    ++writesBegun;
    // The page may be closing, and then it would not get to do this by itself.
    transaction.commit();
  } catch (error) {
    fail(error);
  }
}

/**
 * The editor then sees again which files have not been downloaded.
 * @param {Map<string, string>} looks
 */
function tellOfChanges(looks) {
  const text = [...looks].filter(([path]) => isUsersFile(path) || path === downloadLog).join();
  if (text === looksLastTold) return;
  looksLastTold = text;
  engine._note_changed_files();
  wake();
}

function storeChanges() {
  const looks = looksUnder(keptFolder);
  if (!hasStopped) tellOfChanges(looks);
  if (!database) return;
  for (const path of new Set([...inStep.keys(), ...looks.keys()])) {
    const look = looks.get(path) ?? "";
    const refusal = refused.get(path);
    const mustWait = refusal?.look === look && performance.now() < refusal.retryAt;
    if (look !== inStep.get(path)?.look && !mustWait) storeFile(database, path, look);
  }
}

function storageWorks() {
  return database !== null && refused.size === 0;
}

/** Answers the editor once the storage has taken or refused all that has changed. */
async function storeAndTell() {
  // The editor's turn ends first.
  await Promise.resolve();
  storeChanges();
  /** @param {IDBTransaction} write */
  const endOf = (write) =>
    new Promise((resolve) => ["complete", "abort"].forEach((end) => write.addEventListener(end, resolve)));
  await Promise.all([...writesUnderWay.keys()].map(endOf));
  engine._take_storage_answer();
  wake();
}

/** The levels of a pack are saved without a download, so the storage may have their only copy. */
function hasUnstoredFiles() {
  const paths = database ? [...refused.keys(), ...writesUnderWay.values()] : [...looksUnder(keptFolder).keys()];
  return paths.some(isUsersFile);
}

/** @param {IDBDatabase} open */
async function readChanges(open) {
  const transaction = open.transaction(["files", "stamps"]);
  const stamps = transaction.objectStore("stamps");
  const [keys, values] = await Promise.all([answerTo(stamps.getAllKeys()), answerTo(stamps.getAll())]);
  /** @type {Map<string, string>} */
  const stored = new Map(keys.map((key, i) => [String(key), values[i]]));
  const changed = await Promise.all(
    [...stored]
      .filter(([path, stamp]) => stamp !== inStep.get(path)?.stamp)
      .map(async ([path, stamp]) => {
        /** @type {Uint8Array} */
        const bytes = await answerTo(transaction.objectStore("files").get(path));
        return { path, stamp, bytes };
      }),
  );
  return { changed, gone: [...inStep.keys()].filter((path) => !stored.has(path)) };
}

async function loadChanges() {
  if (!database || writesUnderWay.size > 0) return;
  const begunBefore = writesBegun;
  const { changed, gone } = await readChanges(database);
  if (writesBegun !== begunBefore || changed.length + gone.length === 0) return;
  const looks = looksUnder(keptFolder);
  /** @param {string} path */
  const isUntouched = (path) => looks.get(path) === inStep.get(path)?.look;
  for (const path of gone.filter(isUntouched)) {
    // A draft of this tab's own stays, and so is stored again.
    if (![...unlockers.keys()].some((folder) => path.startsWith(`${folder}/`))) engine.FS.unlink(path);
    inStep.delete(path);
  }
  for (const { path, stamp, bytes } of changed.filter((file) => isUntouched(file.path))) {
    try {
      writeFile(path, bytes);
      inStep.set(path, { stamp, look: lookOf(path) });
    } catch (error) {
      // Two tabs have given one name to a file and to a folder. The other's stays in the storage.
      if (!(error instanceof engine.FS.ErrnoError)) throw error;
    }
  }
}

/** Gives why there is no storage, or nothing. */
async function openStorage() {
  engine.FS.mkdirTree(keptFolder);
  try {
    const request = indexedDB.open("moonbeam-editor", 1);
    request.onupgradeneeded = () => ["files", "stamps"].forEach((name) => request.result.createObjectStore(name));
    database = await answerTo(request);
    await loadChanges();
  } catch (error) {
    database = null;
    return String(error);
  }
  const locks = await navigator.locks?.query().catch(console.warn);
  for (const lock of locks?.held ?? []) lockedElsewhere.add(lock.name ?? "");
  return "";
}
