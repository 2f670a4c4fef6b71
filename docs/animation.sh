#!/usr/bin/env bash
# Films a real edit for the README, a frame after each step of the pointer. Start it with `./run screenshots`.
set -euo pipefail
source "$(dirname "$0")/virtual_screen.sh"

frames=()
x=640 y=560

# film HUNDREDTHS: how long the frame stays. A picture of the screen has no pointer in it, so one is drawn.
film() {
  sleep 0.15
  local file=$scratch/frame-${#frames[@]}.miff
  import -window root miff:- |
    convert - -fill white -stroke black -draw "translate $x,$y polygon 0,0 0,22 6,17 10,26 14,24 10,16 17,16" -resize 75% "$file"
  frames+=(-delay "$1" "$file")
}
# glide X Y STEPS
glide() {
  local from_x=$x from_y=$y
  for ((step = 1; step <= $3; ++step)); do
    x=$((from_x + ($1 - from_x) * step / $3)) y=$((from_y + ($2 - from_y) * step / $3))
    xdotool mousemove "$x" "$y"
    film 6
  done
}
press() { xdotool click 1 && film 30; }

start "$root/levels/samples/1-over-the-ridge.json"
keys ctrl+w ctrl+n
xdotool mousemove "$x" "$y"
sleep 1
film 40

# A route is drawn, and the light follows the pointer.
glide 320 220 5
press
for bend in "860 260" "480 340" "740 500" "360 500"; do
  # shellcheck disable=SC2086
  glide $bend 9
  press
done
keys Return
film 80

# It becomes a puzzle, in which the solver finds shortcuts.
glide 840 74 7
press
keys Escape Escape
glide 690 74 4
press
glide 600 130 3
sleep 5
film 220

# A repair closes them, and the puzzle is proved.
keys shift+u
sleep 15
film 220
keys Return
sleep 1
keys Escape Tab
sleep 5
film 350

convert "${frames[@]}" +dither -colors 255 -layers optimize -loop 0 "$root/docs/images/editing.gif"
