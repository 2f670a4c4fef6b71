# shellcheck shell=bash
# For the scripts that make the pictures: a virtual screen, a scratch home, and the real program on both.
root=$(dirname "$(dirname "$(readlink -f "$0")")")
scratch=$(mktemp -d)
export HOME=$scratch XDG_CONFIG_HOME=$scratch/config XDG_STATE_HOME=$scratch/state XDG_DATA_HOME=$scratch/data

Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x800x24 >"$scratch/display" 2>/dev/null &
screen=$!
program=
trap 'kill $program && wait $program; kill $screen; wait; rm -rf "$scratch"' EXIT
until [[ -s $scratch/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$scratch/display")
export DISPLAY

stop() {
  if [[ $program ]]; then kill "$program" && wait "$program"; fi
  program=
}
start() {
  stop
  rm -rf "$XDG_CONFIG_HOME" "$XDG_STATE_HOME"
  "$root/build/moonbeam" "$@" &
  program=$!
  xdotool search --sync --onlyvisible --name ' - Moonbeam' windowfocus
}
click() { xdotool mousemove "$1" "$2" click 1; }
keys() { xdotool key --delay 60 "$@"; }
