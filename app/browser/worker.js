"use strict";
// A worker, which runs one job after the other in an instance of its own. workers.js is the page's side.
/* global instanceOf, withBytes */
/* exported sendResult, sendProgress, isTerminated */

/** @type {Promise<Engine> | undefined} */
let ownInstance;

/**
 * @param {JobNews} news
 * @param {Transferable[]} transfer
 */
function send(news, transfer = []) {
  postMessage(news, { transfer });
}

/** @param {Uint8Array} bytes */
function sendResult(bytes) {
  send({ kind: "result", bytes }, [bytes.buffer]);
}

/** @param {number} share */
function sendProgress(share) {
  send({ kind: "progress", share });
}

/** @param {string} failure */
function sendEnd(failure) {
  send({ kind: "end", failure });
}

/** @param {string} address */
function canRead(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
    return request.status === 200;
  } catch (error) {
    return false;
  }
}

// Chromium lets a busy worker run on for two seconds after the page has ended it, and quick edits would pile up
// dozens of them. It does stop serving the worker's requests at once, and that shows.
const probe = URL.createObjectURL(new Blob());
const canProbe = canRead(probe);

function isTerminated() {
  return canProbe && !canRead(probe);
}

/** @param {MessageEvent<JobOrder>} event */
onmessage = async ({ data }) => {
  try {
    ownInstance = ownInstance ?? instanceOf(data.program);
    const instance = await ownInstance;
    withBytes(instance, data.inputs, (inputs, size) => instance._run_job(data.run, inputs, size));
  } catch (error) {
    sendEnd(String(error));
  }
};
