"use strict";
// The browser's storage, as player.cpp uses it.
//
// Tabs cannot lock the storage, so reading, merging and writing one item could lose another tab's win.
// Instead each result is an item of its own, named by what it says, and no item is ever changed.
/* exported storedResults, namedSave, storeResult, storedPreferences, storePreferences */
/* exported askToKeepStorage */

const resultPrefix = "moonbeam result: ";
const namedSavePrefix = "moonbeam progress: ";
const preferencesKey = "moonbeam preferences";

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

/**
 * @param {Storage} storage
 * @param {string} prefix
 */
function keysStartingWith(storage, prefix) {
  return Object.keys(storage).filter((key) => key.startsWith(prefix));
}

let hasAskedToKeep = false;

/** A browser may otherwise clear a site's storage when it needs room. Only a secure site can ask. */
function askToKeepStorage() {
  if (!hasAskedToKeep && navigator.storage) navigator.storage.persist().catch(console.warn);
  hasAskedToKeep = true;
}

/** The results of every game on this site, each as a progress file. */
function storedResults() {
  return withStorage((storage) => keysStartingWith(storage, resultPrefix).map((key) => storage.getItem(key) || ""), []);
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
