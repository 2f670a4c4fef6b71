"use strict";
// The browser's storage, as browser_storage.cpp uses it.
//
// Tabs cannot lock the storage, so reading, merging and writing one item could lose another tab's win.
// Instead each result is an item of its own, named by what it says, and no item is ever changed.
/* exported storedResults, namedSave, storeResult, storedPreferences, storePreferences */
/* exported othersRecording, hasOwnRecording, storeRecording, eraseRecording */

const resultPrefix = "moonbeam result: ";
const namedSavePrefix = "moonbeam progress: ";
const preferencesKey = "moonbeam preferences";
const recordingPrefix = "moonbeam recording: ";

/**
 * A private window or a sandboxed frame may refuse storage, and storage may be full.
 * @template T
 * @param {(storage: Storage) => T} use
 * @param {T} ifRefused
 */
function withStorage(use, ifRefused) {
  try {
    return use(localStorage);
  } catch (error) {
    if (error instanceof DOMException) return ifRefused;
    throw error;
  }
}

/** The results of every game on this site, each as a progress file. */
function storedResults() {
  return withStorage(
    (storage) =>
      Object.keys(storage)
        .filter((key) => key.startsWith(resultPrefix))
        .map((key) => storage.getItem(key) || ""),
    []
  );
}

/**
 * What a page of version 0.1.0 has saved, or nothing.
 * @param {string} name
 */
function namedSave(name) {
  return withStorage((storage) => storage.getItem(namedSavePrefix + name) || "", "");
}

/**
 * @param {string} text A progress file with one result.
 * @returns {boolean} Whether it was stored.
 */
function storeResult(text) {
  const key = resultPrefix + JSON.stringify(JSON.parse(text).levels);
  return withStorage((storage) => {
    storage.setItem(key, text);
    return true;
  }, false);
}

function storedPreferences() {
  return withStorage((storage) => storage.getItem(preferencesKey) || "", "");
}

/** @param {string} text */
function storePreferences(text) {
  withStorage((storage) => storage.setItem(preferencesKey, text), undefined);
}

// A recording is kept in parts, and each load of the page writes only its own. Their names sort by time.
const thisLoad = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
let partNumber = 0;
let part = "";

/** @param {string} game */
function prefixOfRecording(game) {
  return `${recordingPrefix}${JSON.stringify(game)} `;
}

/**
 * @param {Storage} storage
 * @param {string} prefix
 */
function keysStartingWith(storage, prefix) {
  return Object.keys(storage)
    .filter((key) => key.startsWith(prefix))
    .sort();
}

/**
 * What earlier loads of this game, and other tabs, have recorded.
 * @param {string} game
 */
function othersRecording(game) {
  return withStorage(
    (storage) =>
      keysStartingWith(storage, prefixOfRecording(game))
        .filter((key) => !key.includes(thisLoad))
        .map((key) => storage.getItem(key))
        .join(""),
    ""
  );
}

/** @param {string} game */
function keyOfPart(game, number = partNumber) {
  return `${prefixOfRecording(game)}${thisLoad} ${String(number).padStart(5, "0")}`;
}

/**
 * False before the first part is stored, and once another tab has erased the recording.
 * @param {string} game
 */
function hasOwnRecording(game) {
  return withStorage((storage) => storage.getItem(keyOfPart(game)) !== null, false);
}

/**
 * @param {string} game
 * @param {string} lines
 * @param {boolean} areTheFirst
 * @returns {boolean} Whether they were stored.
 */
function storeRecording(game, lines, areTheFirst) {
  const longestPart = 32000;
  // Browsers give a site about five million characters, and progress must always find room.
  const mostForAllRecordings = 3000000;
  return withStorage((storage) => {
    if (areTheFirst || part.length > longestPart) {
      const used = keysStartingWith(storage, recordingPrefix).map((key) => (storage.getItem(key) || "").length);
      if (used.reduce((sum, length) => sum + length, lines.length) > mostForAllRecordings) return false;
      storage.setItem(keyOfPart(game, partNumber + 1), lines);
      partNumber++;
      part = lines;
    } else {
      storage.setItem(keyOfPart(game), part + lines);
      part += lines;
    }
    return true;
  }, false);
}

/** @param {string} game */
function eraseRecording(game) {
  withStorage(
    (storage) => keysStartingWith(storage, prefixOfRecording(game)).forEach((key) => storage.removeItem(key)),
    undefined
  );
}
