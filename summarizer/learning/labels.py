"""Greedy ROUGE-L labels: the sentences that together come closest to the authors' highlights."""

from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from papers.nlp.rouge import Alphabet, Score, stems


def greedy_labels(sentences: Sequence[str], highlights: Sequence[str], count: int) -> list[int]:
    """Positions of `count` sentences, in the order chosen.

    Each step adds the sentence that gives the set, read in the paper's order, the highest
    ROUGE-L F1, even if that is lower than before. The earliest sentence wins a tie.
    """
    alphabet = Alphabet()
    reference = alphabet.spell(stems(" ".join(highlights)))
    tokens = [stems(sentence) for sentence in sentences]
    # A word that the reference lacks cannot be in a common subsequence: only its count matters.
    shared = [alphabet.spell(filter(alphabet.letters.__contains__, each)) for each in tokens]
    chosen: list[int] = []
    for _ in range(min(count, len(sentences))):
        length = sum(len(tokens[position]) for position in chosen)
        before, after = "", "".join(shared[position] for position in sorted(chosen))
        scores = {}
        for position, spelling in enumerate(shared):
            if position in chosen:
                before, after = before + spelling, after[len(spelling) :]
                continue
            common = LCSseq.similarity(before + spelling + after, reference)
            scores[position] = Score.of(common, length + len(tokens[position]), len(reference)).f1
        chosen.append(max(scores, key=scores.__getitem__))
    return chosen
