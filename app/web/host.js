"use strict";
// The browser's part of `GameHost`: sound, downloads and the full screen.
/* global saveBlob */
/* exported playSound, wakeSound, download, canFillScreen, toggleFullScreen */

/** @type {AudioContext | null} */
let speaker = null;

/** A browser lets sound start only while it handles a press or a key. */
function wakeSound() {
  if (!speaker && window.AudioContext) speaker = new AudioContext();
  if (speaker?.state === "suspended") speaker.resume().catch(console.warn);
}

/**
 * @param {Float32Array} samples
 * @param {number} samplesPerSecond
 */
function playSound(samples, samplesPerSecond) {
  // Sounds that waited for a device would all come at once.
  if (speaker?.state !== "running") return;
  const source = speaker.createBufferSource();
  const buffer = speaker.createBuffer(1, samples.length, samplesPerSecond);
  buffer.getChannelData(0).set(samples);
  source.buffer = buffer;
  source.connect(speaker.destination);
  source.start();
}

/**
 * @param {string} name Without the date and the ending.
 * @param {string} text
 */
function download(name, text) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
  saveBlob(`${name}-${date.join("-")}.jsonl`, new Blob([text], { type: "application/jsonl" }));
}

/** An iPhone cannot, and a frame only if its page allows it. */
function canFillScreen() {
  return Boolean(document.fullscreenEnabled);
}

function toggleFullScreen() {
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    console.warn
  );
}
