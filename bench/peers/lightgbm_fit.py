"""lightgbm_fit.py ROWS COLUMNS CLASSES: prints the milliseconds of a default fit on two threads.

The columns and then the target come on standard input, as doubles.
"""

import sys
import time

import lightgbm
import numpy

rows, columns, _ = map(int, sys.argv[1:])
cells = numpy.frombuffer(sys.stdin.buffer.read()).reshape(columns + 1, rows)
model = lightgbm.LGBMClassifier(n_jobs=2, verbose=-1)
start = time.perf_counter()
model.fit(cells[:-1].T, cells[-1])
print(1000 * (time.perf_counter() - start))
