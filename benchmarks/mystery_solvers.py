"""python -m benchmarks.mystery_solvers [COUNT]: both solvers against plain enumeration, on cases with counting clues.

One case in fifty has five rows, and the rest have four. It exits with 1 at the first disagreement.
"""

import sys
from collections import Counter

from tests.mystery import plain
from tests.mystery.test_counting_solvers import agreed_steps


def main(count: int) -> None:
    forms = Counter[str]()
    for seed in range(count):
        steps = agreed_steps(plain.perturbed(seed, 5 if seed % 50 == 49 else 4))
        forms.update(f"{each.technique} {each.why}".strip() for step in steps for each in (step, *step.trail))
    print(f"The solvers agree with plain enumeration on {count} cases. The deducer's steps:")
    for form, times in sorted(forms.items()):
        print(f"{times:8}  {form}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
