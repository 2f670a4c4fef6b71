"use strict";
// The link in the address.
/* exported linkToFollow, putInAddress, leaveGameOfLink */

// A reload should bring back the designer's work, and not a link that they have only copied, or a game that they
// have left. The mark stays with this entry of this tab's history, so the same address works anywhere else.
const doneWith = "done with";

/** From the "#" on, or nothing. */
function linkToFollow() {
  return history.state === doneWith ? "" : location.hash;
}

/** @param {string} address */
function markAddress(address) {
  try {
    history.replaceState(doneWith, "", address);
  } catch (error) {
    // A sandboxed frame may not.
    console.warn(error);
  }
}

/** @param {string} fragment */
function putInAddress(fragment) {
  const address = location.href.split("#")[0] + fragment;
  markAddress(address);
  return address;
}

function leaveGameOfLink() {
  if (linkToFollow().startsWith("#play")) markAddress(location.href);
}
