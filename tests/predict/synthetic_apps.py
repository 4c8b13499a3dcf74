"""Invented samples, in which most launches are mentioned and a few mentions are no launch."""

import random

import msgspec

from atg.predict.sample import Activity, Launch, Sample

TOPICS = ["Main", "Settings", "About", "Edit", "Detail", "Search", "Login", "Help", "Backup"]


def synthetic_sample(seed, size=None):
    draw = random.Random(seed)
    size = size or draw.randint(4, 9)
    topics = [TOPICS[number % len(TOPICS)] for number in range(size)]
    activities = tuple(
        Activity(f"org.app.{topic}{number}Activity", f"The {topic} screen", is_launcher=not number)
        for number, topic in enumerate(topics)
    )
    edges = [(draw.randrange(target), target) for target in range(1, size)]
    rows = [["5"] * size for _ in range(size)]
    for source, target in [*edges, (draw.randrange(size), draw.randrange(size))]:
        rows[source][target] = draw.choice("0002")
    launches = tuple(Launch(*edge, "Button", f"The button for {topics[edge[1]]}") for edge in edges)
    return Sample(f"app{seed:03}", activities, launches, {"literal": tuple(map("".join, rows))})


def write_set(folder, apps=20):
    folder.mkdir()
    lines = [msgspec.json.encode(synthetic_sample(seed)) for seed in range(apps)]
    (folder / "graphs.jsonl").write_bytes(b"\n".join(lines))
    return folder
