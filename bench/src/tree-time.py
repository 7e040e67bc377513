"""Runs a command, and prints the processor time in ms of its whole process tree. It needs Linux.

A shell's `time` misses the processes that their parent never waits for, such as an agent's MCP servers. This process
adopts them, which Node has no way to do.
"""

import ctypes
import os
import resource
import subprocess
import sys

PR_SET_CHILD_SUBREAPER = 36

if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
    sys.exit("This process could not adopt the command's orphans.")
status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
try:
    while True:
        os.wait()
except ChildProcessError:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print((usage.ru_utime + usage.ru_stime) * 1000)
sys.exit(status)
