"""Runs a course's pytest or unittest tests, and keeps their journal."""

import os
import sys

from markwell_tests.gradescope import provide_gradescope
from markwell_tests.journal import flush
from markwell_tests.setting import FRAMEWORK, GIVEN

del sys.argv[1:]
if not any("gradescope_utils/" in path for path in GIVEN):
    provide_gradescope()
if FRAMEWORK == "pytest":
    from markwell_tests.under_pytest import run_pytest

    run_pytest()
else:
    from markwell_tests.under_unittest import run_unittest

    run_unittest()
flush()
# A thread that the student left running must not hold up the end.
os._exit(0)
