#!/bin/sh
# Installs tkg into .venv, reads the example news into tkg.db, and prints a timeline.
set -eu
cd "$(dirname "$0")/.."

"${PYTHON:-python3}" -m venv .venv
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable .
.venv/bin/tkg ingest examples/news.jsonl --db tkg.db
.venv/bin/tkg timeline 青岚县地震 --db tkg.db
