#!/usr/bin/env bash
# Makes the pictures in docs/images by driving the real program on a virtual screen. Start it with
# `./run screenshots`. Places are pixels in the default layout.
set -euo pipefail
source "$(dirname "$0")/virtual_screen.sh"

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
for button in 670 730 795; do click "$button" 634; done
xdotool mousemove 640 110
shoot debugger

start "$root/levels/campaign/3-night-watch/pack.json" "$root/levels/campaign/3-night-watch/the-ferry.json"
keys Tab
click 580 598
click 880 215
xdotool mousemove 640 110
shoot pack

start "$root/levels/showcase/pack.json" "$root/levels/showcase/the-silk-screen.json"
keys Tab
xdotool mousemove 640 110
sleep 3
shoot showcase

for theme in night dusk frost forest deep blueprint; do
  sed "s/^  \"size\"/  \"theme\": \"$theme\",\n&/" "$root/levels/samples/2-bank-shot.json" |
    "$root/build/moonbeam" render - --solved --width 420 -o "$scratch/theme-$theme.png"
done
montage "$scratch"/theme-{night,dusk,frost,forest,deep,blueprint}.png -font DejaVu-Sans -tile 3x -geometry +2+2 -background black \
  -strip -depth 8 "$root/docs/images/themes.png"

start "$root/levels/samples/5-switchback.json"
keys ctrl+n
click 320 220
click 860 260
click 480 340
click 740 500
click 360 500
click 360 500
keys Return
click 840 74
keys Escape Escape shift+u
sleep 8
shoot repair

keys Escape
click 314 14
click 350 367
sleep 14
shoot generate

# Three sittings give the Plays panel something to show: a win, and two that give up.
pack=$root/levels/campaign/4-second-thoughts
note() { keys n && xdotool type --delay 40 "$1" && keys Return && sleep 0.5 && click "$2" "$3"; }
skip() { keys Escape Right Right Return; }
sit() {
  start play "$pack/pack.json"
  keys Return
  sleep 1
}
hand_in() {
  keys Escape
  stop
  mv "$HOME/Moonbeam playtests" "$scratch/inbox/$1"
  rm -rf "$XDG_DATA_HOME"
}
mkdir "$scratch/inbox"
sit
keys Tab e q q q q Tab q q q q Tab e e e e Tab e e
sleep 5
keys 4 Return Tab e e Tab q q h Tab e
skip
keys Tab q q Tab e
hand_in 1
sit
keys Tab Tab Tab Tab q q q e Tab e e e q h
note "Can the light get past this rock?" 640 470
skip
keys Tab e Tab q q q
hand_in 2
sit
keys Tab Tab e e Tab q Tab e e e e e Tab q q q
sleep 3
hand_in 3
start "$pack/pack.json" "$pack/far-shore.json" "$scratch/inbox"
xdotool mousemove 640 110
sleep 2
shoot plays

start play
click 755 391
shoot select

start play "$root/levels/campaign/2-colours/three-from-one.json"
xdotool mousemove 544 730 mousedown 1 mousemove 428 175 mouseup 1
keys h
shoot play

start lab 5
shoot lab-axes

start lab 9
click 150 290
keys ctrl+a
xdotool type --delay 20 "CAPSULE 0.9 0 1.2 0.1 0.05"
click 981 358
click 534 74
xdotool mousemove 800 74
shoot lab-own

start "$root/levels/captures/box2d-seam.jsonl"
keys n
xdotool mousemove 700 74
shoot capture

start "$root/levels/sandboxes/tumble.json"
click 377 634
click 465 598
shoot bodies
