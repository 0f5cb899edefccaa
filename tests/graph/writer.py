"""A process that writes, for the tests to read beside, race, starve of disk and kill.

python -m tests.graph.writer ADDRESS ROUNDS [LARGEST_FILE]
"""

import resource
import sys

from tests.graph.samples import story
from tkg.errors import TkgError
from tkg.graph import connect, documents


def batch(round):
    """Every other batch also revises a document, so that both ways of writing are used."""
    names = [f"{round}-{number}" for number in range(5)] + ["revised"] * (round % 2)
    return [story(name, 8, round) for name in names]


def main(address, rounds, largest_file=None):
    if largest_file:
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(largest_file), int(largest_file)))
    print("ready", flush=True)
    with connect(address, create=True) as db:
        for round in range(int(rounds)):

            def work(tx, round=round):
                if not documents.states(tx, [f"{round}-0"]):
                    documents.store(tx, batch(round))

            if round % 2:
                db.write(work)
            else:
                db.write_in_bulk(work, lambda tx: None)
            print(round, flush=True)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except TkgError as error:
        sys.exit(f"refused: {error}")
