"""Times strkernels on a file of words, and compares its matrix with the one in a .npy file.

Usage: string_kernels.py KERNEL WORDS MATRIX.npy
Prints the least seconds of two calls after a first, and the greatest relative difference.
"""

import sys
import timeit
from pathlib import Path

import numpy as np
from strkernels import SubsequenceStringKernel, WeightedDegreeStringKernel

KERNELS = {
    "gap-weighted": SubsequenceStringKernel(maxlen=5, ssk_lambda=0.5),
    "weighted-degree": WeightedDegreeStringKernel(degree=5),
}


def main(name: str, words_path: str, matrix_path: str) -> None:
    words = Path(words_path).read_text(encoding="utf-8").split()
    kernel = KERNELS[name]
    theirs = kernel(words, words)
    seconds = min(timeit.repeat(lambda: kernel(words, words), number=1, repeat=2))
    print(seconds, np.max(np.abs(np.load(matrix_path) - theirs) / np.maximum(theirs, 1e-300)))


if __name__ == "__main__":
    main(*sys.argv[1:])
