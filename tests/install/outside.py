"""Installs the build, and builds programs outside the checkout."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
CC, CMAKE = os.environ["CC"], os.environ["CMAKE"]


def sh(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


class Outside(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def build_consumer(self, *settings, **options):
        """Builds consumer/ with CMake, and returns what its C and C++ programs print."""
        source, build = self.folder / "consumer", self.folder / "build"
        shutil.copytree(Path(__file__).parent / "consumer", source)
        sh(CMAKE, "-S", source, "-B", build, "-G", "Ninja", *settings, **options)
        sh(CMAKE, "--build", build, **options)
        return sh(build / "in-c"), sh(build / "in-cxx")


class Installed(Outside):
    """Has the build installed in one place and moved to another, `prefix`."""

    @classmethod
    def setUpClass(cls):
        stage = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, stage)
        sh(CMAKE, "--install", os.environ["BUILD"], "--prefix", stage / "first")
        cls.prefix = (stage / "first").rename(stage / "moved")
        cls.libdir = next(cls.prefix.rglob("pkgconfig")).parent
        cls.is_static = (cls.libdir / "libencword-core.a").exists()
        cls.environment = {**os.environ, "PKG_CONFIG_PATH": str(cls.libdir / "pkgconfig"), "PATH": f"{cls.prefix}/bin:{os.environ['PATH']}"}

    def compile(self, compiler, source, modules, *flags):
        """Builds a program through pkg-config."""
        found = sh("pkg-config", "--cflags", "--libs", *["--static"] * ("-static" in flags), *modules, env=self.environment)
        program = self.folder / "program"
        sh(compiler, "-Wall", "-Wextra", "-Werror", *flags, source, "-o", program, *found.split(), f"-Wl,-rpath,{self.libdir}")
        return program
