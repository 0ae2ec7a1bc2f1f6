#!/usr/bin/env bash
# Installs a build, moves it, and uses it from there: the programs, their man pages, and the core through the example.
#   install.sh BUILD_FOLDER CMAKE [OPTION...]
set -euo pipefail
build=$1 cmake=$2
here=$(dirname "$(readlink -f "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
fail() {
    echo "FAILED: $*"
    exit 1
}

"$cmake" --install "$build" --prefix "$scratch/first" >/dev/null
prefix="$scratch/moved here"
mv first "$prefix"
cli=$prefix/bin/neurarium-cli

#   in_man_page PROGRAM [COMMAND]
in_man_page() {
    local option page
    page=$(sed 's/\\-/-/g; s/\\f[BR]/ /g' "$prefix/share/man/man1/$1.1")
    [[ $# == 1 ]] || page=$(sed -n "/^\.SH ${2^^}$/,/^\.SH/p" <<<"$page")
    for option in $("$prefix/bin/$1" "${@:2}" --help | grep -oE '^ +--[a-z0-9-]+'); do
        [[ $page == *$'.TP\n '"$option"[\ ,]* ]] || fail "the man page lacks $* $option"
    done
}
in_man_page neurarium-cli
in_man_page neurarium-cli train
in_man_page neurarium-cli cnn-compare
[[ ! -f $prefix/bin/neurarium ]] || in_man_page neurarium

"$cmake" -S "$here/../../examples/train" -B example -DNeurarium_ROOT="$prefix" "${@:3}" --log-level=WARNING >/dev/null
"$cmake" --build example

# The last two need the installed helper programs.
for device in simd mpi:2 opencl; do
    if ! "$cli" train adaline --data builtin:and --device $device >said 2>&1; then
        grep -qE 'This build has no|No OpenCL|allow-open-ports' said || fail "$device: $(cat said)"
        echo "Skipped the example on $device: $(cat said)"
        continue
    fi
    example/train $device | tee said
    awk '$3 == 200 && $5 < 0.1 { learnt = 1 } END { exit !learnt }' said || fail "the example did not learn on $device"
done
