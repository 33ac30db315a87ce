"""Build in an empty folder each time. The project itself is described in setup.cfg.

Left to itself, setuptools builds in `build/`, never empties it, and installs all that
it finds there. A file that has moved since an earlier build would be installed too.
"""

from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as empty_folder:
    setup(options={"build": {"build_base": empty_folder}})
