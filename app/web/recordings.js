"use strict";
// The playtest file in the browser's storage.
//
// It is kept in parts, and each load of the page writes only its own. A part's key holds the label of its game and
// then the time. A game that was given an id or has moved finds its parts under an earlier label, and notes that in
// an item of its own, so that they outlast the next change too.
/* global withStorage, keysStartingWith, askToKeepStorage */
/* exported openRecording, othersRecording, hasOwnRecording, storeRecording, eraseRecording */

const recordingPrefix = "moonbeam recording: ";
const takeoverPrefix = "moonbeam recording taken over: ";
const thisLoad = `${Date.now()}-${Math.random().toString(36).slice(2)}`;

/** @typedef {{ id?: string, place?: string }} Owner As a `LevelKey` has them, without a level's folder. */

/** @type {Owner} */
let thisGame = {};
let ownLabel = "";
let partNumber = 0;
let part = "";

/** @param {string} game */
function withoutFolder(game) {
  return game.replace(/\/[0-9a-f]{16}$/, "");
}

/**
 * Null for what is damaged.
 * @param {string} text
 */
function parsedOrNull(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
}

/**
 * Of every game on this site, the oldest first.
 * @param {Storage} storage
 */
function storedParts(storage) {
  return keysStartingWith(storage, recordingPrefix)
    .map((key) => {
      const time = key.split(" ").slice(-2).join(" ");
      return { key, time, label: key.slice(recordingPrefix.length, -time.length - 1) };
    })
    .sort((a, b) => (a.time < b.time ? -1 : 1));
}

/**
 * @param {Storage} storage
 * @returns {{ key: string, by: string, label: string }[]}
 */
function takeovers(storage) {
  return keysStartingWith(storage, takeoverPrefix).map((key) => ({
    key,
    ...parsedOrNull(key.slice(takeoverPrefix.length)),
  }));
}

/**
 * A page of version 0.1.0 has the game's name and then its id or its place as a label, and does not say which.
 * @param {string} label
 * @param {string} name
 * @returns {Owner}
 */
function ownerOf(label, name) {
  const owner = parsedOrNull(label) ?? {};
  if (typeof owner !== "string") return owner;
  const id = withoutFolder(owner.slice(name.length + 1));
  return /^[0-9a-f]{16}$/.test(id) ? { id, place: id } : { id };
}

/**
 * Whether a recording is this game's, by the same signs as its stars.
 * @param {Storage} storage
 * @param {ExportedPack} pack
 * @param {string} label
 */
function isRecordingOf(storage, pack, label) {
  const texts = storedParts(storage)
    .filter((each) => each.label === label)
    .map((each) => storage.getItem(each.key) || "");
  const name = String(parsedOrNull(texts[0].split("\n", 1)[0])?.game);
  const owner = ownerOf(label, name);
  if (thisGame.id && owner.id === thisGame.id) return true;
  const takers = takeovers(storage)
    .filter((each) => each.label === label)
    .map((each) => ownerOf(each.by, ""));
  if (thisGame.id && takers.some((taker) => taker.id)) return takers.some((taker) => taker.id === thisGame.id);
  if (thisGame.id && !owner.place) return false;
  if ([owner, ...takers].some((each) => each.place === thisGame.place)) return true;
  if (name !== pack.name) return false;
  const played = texts.join("").split("\n").map(parsedOrNull).filter((line) => line?.record === "level");
  return played.some(({ id, title }) => pack.levels.some((level) => level.id === id && level.title === title));
}

/** The labels that this game's parts have. */
const ownLabels = new Set();

/** @param {ExportedPack} pack */
function openRecording(pack) {
  const [game, place] = [pack.levels[0].game, pack.levels[0].earlierGame].map(withoutFolder);
  thisGame = game === place ? { place } : { id: game, place };
  ownLabel = JSON.stringify(game === place ? { place } : { id: game });
  withStorage((storage) => {
    const labels = new Set(storedParts(storage).map((each) => each.label));
    const earlier = [...labels].filter((label) => label !== ownLabel && isRecordingOf(storage, pack, label));
    earlier.forEach((label) => ownLabels.add(label));
    earlier.forEach((label) => storage.setItem(takeoverPrefix + JSON.stringify({ by: ownLabel, label }), ""));
  }, undefined);
  ownLabels.add(ownLabel);
}

/** @param {Storage} storage */
function keysOfRecording(storage) {
  return storedParts(storage)
    .filter((each) => ownLabels.has(each.label))
    .map((each) => each.key);
}

/** What earlier loads of this game, and other tabs, have recorded. */
function othersRecording() {
  return withStorage(
    (storage) =>
      keysOfRecording(storage)
        .filter((key) => !key.includes(thisLoad))
        .map((key) => storage.getItem(key))
        .join(""),
    ""
  );
}

/** @param {number} number */
function keyOfPart(number) {
  return `${recordingPrefix}${ownLabel} ${thisLoad} ${String(number).padStart(5, "0")}`;
}

/** False before the first part is stored, and once another tab has erased the recording. */
function hasOwnRecording() {
  return withStorage((storage) => storage.getItem(keyOfPart(partNumber)) !== null, false);
}

/**
 * @param {string} lines
 * @param {boolean} areTheFirst
 * @returns {boolean} Whether they were stored.
 */
function storeRecording(lines, areTheFirst) {
  const longestPart = 32000;
  // Browsers give a site about five million characters, and progress must always find room.
  const mostForAllRecordings = 3000000;
  return withStorage((storage) => {
    if (areTheFirst || (lines !== "" && part.length > longestPart)) {
      const used = keysStartingWith(storage, recordingPrefix).map((key) => (storage.getItem(key) || "").length);
      if (used.reduce((sum, length) => sum + length, lines.length) > mostForAllRecordings) return false;
      storage.setItem(keyOfPart(partNumber + 1), lines);
      partNumber++;
      part = lines;
    } else {
      storage.setItem(keyOfPart(partNumber), part + lines);
      part += lines;
    }
    askToKeepStorage();
    return true;
  }, false);
}

function eraseRecording() {
  withStorage((storage) => {
    keysOfRecording(storage).forEach((key) => storage.removeItem(key));
    for (const { key, label } of takeovers(storage)) {
      if (ownLabels.has(label)) storage.removeItem(key);
    }
  }, undefined);
}
