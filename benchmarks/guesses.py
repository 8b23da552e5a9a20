"""How often Conform's guess is right on generated guns, from the bare shape and the length. No Blender."""

import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

from support.gun_scores import judged  # type: ignore[import-not-found]

SEEDS = range(20_000, 20_900)  # none of which was looked at while the guess was worked out


def main() -> int:
    results = [judged(seed) for seed in SEEDS]
    wrong = [(mistakes, doubts) for mistakes, doubts in results if mistakes]
    print(f"Right in every point: {len(results) - len(wrong)} of {len(results)}")
    print(f"Wrong, and in doubt: {sum(bool(doubts) for _, doubts in wrong)}")
    print(
        f"Wrong, with no doubt: {Counter(' '.join(sorted(found)) for found, doubts in wrong if not doubts)}"
    )
    print(f"Right, but in doubt: {sum(bool(doubts) for mistakes, doubts in results if not mistakes)}")
    return int(len(wrong) > 0.1 * len(results))


if __name__ == "__main__":
    sys.exit(main())
