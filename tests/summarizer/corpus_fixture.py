"""A folder of invented papers in which the sentences that open "We found" are the highlights."""

import random

WORDS = """soil moss river alloy enzyme glacier sensor pollen turbine membrane coral yeast magnet
fibre lichen crystal aerosol neuron barley copper estuary
polymer sediment vaccine""".split()  # noqa: SIM905
FINDING = "We found that"


def paper_text(number):
    draw = random.Random(number)

    def sentence(pattern):
        return pattern.format(*draw.sample(WORDS, 4))

    def filler(count):
        return [sentence("Samples of {} and {} were stored near {} with {}.") for _ in range(count)]

    claims = [sentence("{} strongly raises {} growth in {} {}.") for _ in range(4)]
    results = [f"{FINDING} {claim}" for claim in claims] + filler(6)
    draw.shuffle(results)
    parts = [
        f"Field notes on invented materials, volume {number}",
        "Highlights",
        "\n".join(f"• {claim.capitalize()}" for claim in claims),
        "Abstract",
        " ".join(filler(3)),
        "Methods",
        " ".join(filler(5)),
        "Results",
        " ".join(results),
    ]
    return "\n\n".join(parts)


def write_papers(folder, count):
    """Papers 0 to `count` - 1, in three folds."""
    folder.mkdir(parents=True)
    for number in range(count):
        (folder / f"{number}.txt").write_text(paper_text(number), encoding="utf-8")
    rows = "".join(f"{number}.txt\t{number % 3}\n" for number in range(count))
    (folder / "manifest.tsv").write_text("file\tfold\n" + rows)
    return folder
