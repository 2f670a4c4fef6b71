"use strict";
// Runs jobs in workers. Without shared memory, a busy worker hears no messages, so stopping a job ends its worker.
/* global engine, program, wake, withBytes, hasStopped */
/* exported startJob, stopJob */

const mostIdleWorkers = 3;

const workerScript = URL.createObjectURL(
  new Blob(
    ["engine", "worker"].map((id) => /** @type {HTMLScriptElement} */ (document.getElementById(id)).text),
    { type: "text/javascript" },
  ),
);

/** @type {Worker[]} */
const idleWorkers = [];
/** @type {Map<number, Worker>} */
const jobs = new Map();
let jobsStarted = 0;

/**
 * @param {number} number
 * @param {"keep" | "terminate"} fate What becomes of its worker.
 */
function releaseWorker(number, fate) {
  const worker = jobs.get(number);
  if (!worker) return;
  jobs.delete(number);
  worker.onmessage = worker.onerror = null;
  if (fate === "keep" && idleWorkers.length < mostIdleWorkers) idleWorkers.push(worker);
  else worker.terminate();
}

/**
 * @param {number} number
 * @param {string} failure Empty if there was none.
 */
function endJob(number, failure) {
  // After a failure, its memory may be full or broken.
  releaseWorker(number, failure ? "terminate" : "keep");
  withBytes(engine, new TextEncoder().encode(failure), (text, size) => engine._end_job(number, text, size));
  wake();
}

/**
 * @param {number} number
 * @param {JobNews} news
 */
function takeNews(number, news) {
  if (hasStopped) return;
  if (news.kind === "progress") {
    engine._take_job_progress(number, news.share);
  } else if (news.kind === "result") {
    withBytes(engine, news.bytes, (bytes, size) => engine._take_job_result(number, bytes, size));
    wake();
  } else {
    endJob(number, news.failure);
  }
}

/**
 * @param {Address} run
 * @param {Uint8Array} inputs
 */
function startJob(run, inputs) {
  const number = ++jobsStarted;
  const worker = idleWorkers.pop() ?? new Worker(workerScript);
  /** @type {JobOrder} */
  const order = { program, run, inputs };
  jobs.set(number, worker);
  worker.onmessage = (event) => takeNews(number, event.data);
  worker.onerror = (event) => endJob(number, event.message || "the browser would not start a worker");
  worker.postMessage(order, [inputs.buffer]);
  return number;
}

/** @param {number} number */
function stopJob(number) {
  releaseWorker(number, "terminate");
}
