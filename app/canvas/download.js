"use strict";
/* exported saveBlob */

/**
 * Has the browser download it.
 * @param {string} name
 * @param {Blob} blob
 */
function saveBlob(name, blob) {
  const millisecondsToDownload = 60000;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), millisecondsToDownload);
}
