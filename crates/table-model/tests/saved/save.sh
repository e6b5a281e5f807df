#!/usr/bin/env bash
# Saves a model of each kind, and its predictions of new.csv, into a new folder: save.sh HALFQUAD FOLDER
# Run it when the format changes. Every later release must open every folder, so none that was released is remade.
# training.csv is made up: price = 10 + 2·size, +5 in Bergen and −3 in Alta, with noise and two wrong rows.
set -euo pipefail
halfquad=$(realpath "$1") folder=$2
cd "$(dirname "$0")"
mkdir "$folder"

save() {
    local file=$folder/$1
    shift
    "$halfquad" fit - --missing -999 -o "$file.json" "$@" >/dev/null
    "$halfquad" predict "$file.json" new.csv --interval 0.9 -o "$file.csv"
}

save linear <training.csv
save precision --precision size --target price --loss huber <training.csv
save adaptive-elm --model elm --nodes 8 <training.csv
save uniform-elm --model elm --layer uniform --nodes 8 --activation relu --l2 0.001 <training.csv
save l1-acelm --model l1-acelm --nodes 8 <training.csv
save online-linear --online <training.csv
save online-elm --online --model elm --nodes 8 <training.csv

# A stream that is long enough to have left its first block behind.
long() { awk 'BEGIN { print "size,price"; for (i = 0; i < 8300; i++) print i % 10 "," 10 + 2 * (i % 10) + (i * 37 % 7 - 3) / 10 }'; }
long | save long-online-linear --online
long | save long-online-elm --online --model elm --nodes 8
