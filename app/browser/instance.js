"use strict";
// Starts the compiled program, in the page or in a worker, and hands values to it.
/* global createEngine */
/* exported instanceOf, withBytes */

/**
 * @param {WebAssembly.Module} compiled
 * @returns {Promise<Engine>}
 */
function instanceOf(compiled) {
  return new Promise((resolve, reject) => {
    createEngine({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports).then(receive, reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

/**
 * @param {Engine} instance
 * @param {Uint8Array} bytes
 * @param {(address: Address, size: number) => void} call
 */
function withBytes(instance, bytes, call) {
  const address = instance._malloc(bytes.length + 1);
  if (address === 0) throw new RangeError("there is not enough memory");
  instance.HEAPU8.set(bytes, address);
  call(address, bytes.length);
  instance._free(address);
}
