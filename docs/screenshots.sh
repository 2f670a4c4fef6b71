#!/usr/bin/env bash
# Makes the pictures in docs/images by driving the real program on a virtual screen. Start it with
# `./run screenshots`. Places are pixels in the default layout.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "$0")")")
scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch/config XDG_STATE_HOME=$scratch/state XDG_DATA_HOME=$scratch/data

Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x800x24 >"$scratch/display" 2>/dev/null &
screen=$!
program=
trap 'kill $program && wait $program; kill $screen; wait; rm -rf "$scratch"' EXIT
until [[ -s $scratch/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$scratch/display")
export DISPLAY

start() {
  if [[ $program ]]; then kill "$program" && wait "$program"; fi
  rm -rf "$XDG_CONFIG_HOME" "$XDG_STATE_HOME"
  "$root/build/moonbeam" "$@" &
  program=$!
  xdotool search --sync --onlyvisible --name ' - Moonbeam' windowfocus
}
click() { xdotool mousemove "$1" "$2" click 1; }
keys() { xdotool key --delay 60 "$@"; }
shoot() {
  sleep 1
  import -window root -strip -define png:compression-level=9 "$root/docs/images/$1.png"
}
mkdir -p "$root/docs/images"

start "$root/levels/samples/5-switchback.json"
keys Tab
click 915 339
xdotool mousemove 640 600
shoot editor

keys ctrl+n
click 320 220
click 860 260
click 740 500
click 480 340
xdotool mousemove 360 500
shoot route

click 360 500
keys Return
click 840 74
keys Escape Escape Tab u
xdotool mousemove 640 110
sleep 4
shoot solver

start "$root/levels/samples/1-over-the-ridge.json"
keys Tab w
click 790 410
click 790 530
keys Return s
click 698 500
shoot problems

start "$root/levels/samples/4-two-neighbours.json"
keys Tab period period period
for button in 630 695 760; do click "$button" 634; done
xdotool mousemove 640 110
shoot debugger

start "$root/levels/campaign/3-night-watch/pack.json" "$root/levels/campaign/3-night-watch/the-ferry.json"
keys Tab
click 580 598
click 880 215
xdotool mousemove 640 110
shoot pack

start play
shoot select

start play "$root/levels/campaign/2-colours/three-from-one.json"
xdotool mousemove 544 730 mousedown 1 mousemove 428 175 mouseup 1
keys h h
shoot play

start lab 5
shoot lab-axes

start lab 9
shoot lab-own

start "$root/levels/sandboxes/tumble.json"
click 385 634
click 465 598
shoot bodies
