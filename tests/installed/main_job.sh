#!/usr/bin/env bash
# Takes an installed or unpacked Neurarium through its main job: it trains, saves and classifies on each named device,
# and draws each lab. It needs nothing but the programs, so it can be copied to a machine that is to be tried.
#   main_job.sh BIN_FOLDER DEVICE...
set -euo pipefail
bin=$(readlink -f "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
fail() {
    echo "FAILED: $*"
    exit 1
}

"$bin/neurarium-cli" devices
printf '%s\n' '#######' '#######' ..###..{,,,,,,} '#######' '#######' >drawn.txt
for device in "${@:2}"; do
    "$bin/neurarium-cli" devices --check --device "$device"
    "$bin/neurarium-cli" train adaline --data builtin:letters-7x11 --steps 500 --device "$device" --out net.json
    read_as=$("$bin/neurarium-cli" classify net.json drawn.txt --device "$device" --json)
    [[ $read_as =~ \"best\":\ *\"I\" ]] || fail "$device did not read the I: $read_as"
done

for lab in characters boundary gas cnn; do
    "$bin/neurarium" --lab $lab --device "${!#}" --screenshot $lab.png
    (($(stat -c %s $lab.png) > 20000)) || fail "the $lab lab's picture is blank"
done
echo "Passed on ${*:2}."
