#!/bin/sh
# Installs tkg into .venv, reads the example news into tkg.db, and prints a timeline.
set -eu
cd "$(dirname "$0")/.."

"${PYTHON:-python3}" -m venv .venv
.venv/bin/python -m pip install --quiet --disable-pip-version-check --editable .
.venv/bin/tkg ingest examples/news.jsonl examples/newsroom.jsonl --db tkg.db
.venv/bin/tkg timeline 恒源化工厂爆炸 --top 8 --db tkg.db
