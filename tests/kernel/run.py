"""`make kernel-test`. With ARGS=--record, the edges that the kernel gave replace the fixture of `make test`."""

import shutil
import sys

from tests.kernel.qemu import PROJECT, run_in_guest

out = PROJECT / ".cache/kernel-test"
if not run_in_guest("tests.kernel.checks", out, seconds=1800):
    sys.exit("The kernel test failed.")
if "--record" in sys.argv:
    shutil.copy(out / "kernel-edges.json", PROJECT / "tests/fixtures")
print("The kernel test passed.")
