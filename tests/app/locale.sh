#!/usr/bin/env bash
# Does the same jobs under the C locale and under a German one, with its decimal comma, and requires the same bytes.
#   locale.sh BIN_FOLDER
set -euo pipefail
bin=$(readlink -f "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
if [[ ! -f /usr/share/i18n/locales/de_DE ]]; then
    echo "Skipped: the decimal-comma locale, since the package locales is not installed."
    exit 0
fi
localedef -i de_DE -f UTF-8 ./de_DE.UTF-8
export PATH=$bin:$PATH LOCPATH=$scratch QT_QPA_PLATFORM=offscreen XDG_DATA_HOME=$scratch/data
[[ $(LC_ALL=de_DE.UTF-8 locale decimal_point) == , ]]

LC_ALL=C awk 'BEGIN { print "Länge,Breite,Art"
    for (i = 0; i < 60; ++i) printf "%.2f,%.3f,%s\n", 1000 + i % 2 + i / 99, i % 7 / 9, i % 2 ? "groß" : "klein" }' >points.csv
tr ,. ';,' <points.csv >commas.csv
echo '{"lab": "boundary", "data": "builtin:moons", "settings": {"rate": 0.05, "steps": 200}}' >moons.neurarium

# Times differ from run to run.
cli() { neurarium-cli "$@" | sed -E 's/"seconds": *[0-9.e-]+//; s/[0-9.,]+ (ns|µs|ms|s|microseconds)\b//'; }

do_jobs() {
    for table in points commas; do
        cli inspect ../$table.csv
        cli train adaline --data ../$table.csv --rate 0.01 --epochs 5 --device simd --out $table.json
        cli classify $table.json ../$table.csv --json
    done
    cmp points.json commas.json
    cli gas online --data ../commas.csv --neurons 5 --steps 200 --pull 0.5,0.01 --device simd --out neurons.csv
    cli cnn-generate cnn.csv in.csv --images 1
    cli cnn simd cnn.csv in.csv out.csv
    cli run ../moons.neurarium --device simd --curves curves.csv --out moons.neurarium --json
    [[ -x $bin/neurarium ]] || return 0
    # Unlike the command line, the window has Qt hand the locale to the C library.
    neurarium ../commas.csv --device simd --lab boundary --screenshot boundary.png
    neurarium ../points.csv --device simd --lab gas --screenshot gas.png
    neurarium builtin:digits-5x7 --device simd --screenshot characters.png
    neurarium moons.neurarium --device simd --card Network --screenshot network.svg
}

for locale in C.UTF-8 de_DE.UTF-8; do
    mkdir "in-$locale"
    (
        cd "in-$locale"
        export LC_ALL=$locale
        do_jobs >printed.txt
    )
done
diff -r in-C.UTF-8 in-de_DE.UTF-8

# This test switches to the German locale by itself, which it can only do where there is one.
files_tests --gtest_brief=1 --gtest_filter='*UnderAnyLocale'
