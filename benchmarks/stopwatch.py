"""Runs a command and prints its seconds and megabytes as errors. Arguments: LIMIT COMMAND...

It is a process of its own because a child's peak memory starts at its parent's.
"""

import resource
import subprocess
import sys
from threading import Timer
from time import perf_counter

limit, started = float(sys.argv[1]), perf_counter()
process = subprocess.Popen(sys.argv[2:], stderr=subprocess.DEVNULL)
timer = Timer(limit, process.kill)  # `wait` with a timeout polls, which would blur short times
timer.start()
process.wait()
seconds = min(limit, perf_counter() - started)
timer.cancel()
print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, file=sys.stderr)
